/** The `debug` library. Hooks are left to the framework's tools. */
import { NAMED_KEYS, type RootNode } from "perigord";
import type { LuaLanguage } from "../../language";
import type { BuiltinNode } from "../../nodes/builtin";
import type { FunctionRoot } from "../../nodes/roots";
import { type Builtin, Closure, LuaFunction } from "../../runtime/functions";
import {
  calleeNameAt,
  type Level,
  levelsAt,
  lineOf,
  traceback as describeLevels,
} from "../../runtime/stack";
import { LuaTable } from "../../runtime/table";
import { type Arguments, toNumber, typeName, Userdata, type Value } from "../../runtime/values";
import { getfenv, setfenv } from "../base/chunks";
import { getlocal, getupvalue, setlocal, setupvalue } from "./variables";

export function openDebug(lua: LuaLanguage): LuaTable {
  return lua.newLibrary({
    traceback,
    getinfo,
    getmetatable,
    setmetatable,
    getfenv,
    setfenv,
    gethook,
    sethook,
    getlocal,
    setlocal,
    getupvalue,
    setupvalue,
    getregistry,
    debug: refuse,
  });
}

/** @NeverInline */
function getregistry({ lua }: BuiltinNode): LuaTable {
  if (lua.registry === undefined) (lua.registry = lua.newTable()).set("_LOADED", lua.loaded);
  return lua.registry;
}

function refuse(node: BuiltinNode, args: Arguments): never {
  node.fail(`'debug.${(args[0] as Builtin).name}' is not supported`);
}

function gethook(): undefined {
  return undefined;
}

/** There is never a hook, so removing it is allowed. */
function sethook(node: BuiltinNode, args: Arguments): undefined {
  if (args[1] !== undefined) refuse(node, args);
}

function traceback(node: BuiltinNode, args: Arguments): Value {
  const hasMessage = typeof args[1] === "string" || typeof args[1] === "number";
  if (!hasMessage && args.length > 1) return args[1];
  const levels = levelsAt(node).slice(Math.max(0, toNumber(args[2]) ?? 1));
  node.getContext().safepoints.checkTime();
  return (hasMessage ? `${node.string(args, 1)}\n` : "") + describeLevels(levels);
}

function getinfo(node: BuiltinNode, args: Arguments): Value {
  const options = node.optionalString(args, 2, "flnSu");
  const subject = args[1];
  if (!(subject instanceof LuaFunction) && toNumber(subject) === undefined) {
    node.badArgument(1, "function or level expected");
  }
  const number = subject instanceof LuaFunction ? undefined : node.integer(args, 1);
  const [level, caller] =
    number === undefined
      ? [levelOf(subject)]
      : number < 0
        ? []
        : levelsAt(node, number + 2).slice(number);
  if (level === undefined) return undefined;

  const root = level.root as FunctionRoot | undefined;
  const name = calleeNameAt(caller);
  const groups: Record<string, Record<string, Value>> = {
    S: root === undefined ? describeSourceless(level) : describeSource(root),
    l: { currentline: (number === undefined ? undefined : lineOf(level)) ?? -1 },
    n: { name: name?.text, namewhat: name?.kind ?? "" },
    u: { nups: root?.plan.upvalues.length ?? 0 },
    f: { func: number === undefined ? subject : level.closure },
  };
  const info = node.lua.newTable();
  for (const option of options) {
    const fields = groups[option] ?? node.badArgument(2, "invalid option");
    for (const [key, value] of Object.entries(fields)) info.set(key, value, NAMED_KEYS);
  }
  return info;
}

function levelOf(callable: Value): Level {
  if (!(callable instanceof Closure)) return { kind: "builtin" };
  return { kind: "lua", root: callable.target.root };
}

function describeSourceless({ kind }: Level): Record<string, Value> {
  const [what, name] = kind === "tail" ? ["tail", "(tail call)"] : ["C", "[C]"];
  return { what, source: `=${name}`, short_src: name, linedefined: -1, lastlinedefined: -1 };
}

function describeSource(root: RootNode): Record<string, Value> {
  const { source, line, end } = root.getSourceSection()!;
  const isMain = root.name === "main chunk";
  const isString = source.name.startsWith('[string "');
  return {
    what: isMain ? "main" : "Lua",
    source: isString ? source.text : (source.path === undefined ? "=" : "@") + source.name,
    short_src: source.name,
    linedefined: isMain ? 0 : line,
    lastlinedefined: isMain ? 0 : source.positionAt(end).line,
  };
}

function getmetatable(node: BuiltinNode, args: Arguments): Value {
  return node.lua.metatableOf(node.any(args, 1));
}

function setmetatable(node: BuiltinNode, args: Arguments): Value {
  const [, object, metatable] = args;
  if (args.length < 3 || !(metatable === undefined || metatable instanceof LuaTable)) {
    node.badArgument(2, "nil or table expected");
  }
  if (object instanceof LuaTable || object instanceof Userdata)
    node.lua.setMetatable(object, metatable);
  else node.lua.setTypeMetatable(typeName(object), metatable);
  return true;
}
