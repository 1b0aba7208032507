/** The `debug` library. Hooks are left to the framework's tools. */
import { NAMED_KEYS, type RootNode } from "perigord";
import type { LuaLanguage } from "../../language";
import type { BuiltinNode } from "../../nodes/builtin";
import type { FunctionRoot } from "../../nodes/roots";
import { Coroutine } from "../../runtime/coroutine";
import { type Builtin, Closure, LuaFunction } from "../../runtime/functions";
import { calleeNameAt, type Level, lineOf, traceback as describeLevels } from "../../runtime/stack";
import { LuaTable } from "../../runtime/table";
import {
  type Arguments,
  type Result,
  toNumber,
  typeName,
  Userdata,
  type Value,
} from "../../runtime/values";
import {
  getfenv as getFunctionEnvironment,
  setfenv as setFunctionEnvironment,
} from "../base/chunks";
import { ChosenThread } from "./threads";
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
  if (args[1 + new ChosenThread(node, args).shift] !== undefined) refuse(node, args);
}

function getfenv(node: BuiltinNode, args: Arguments): Value {
  return args[1] instanceof Coroutine ? args[1].environment : getFunctionEnvironment(node, args);
}

function setfenv(node: BuiltinNode, args: Arguments): Result {
  if (!(args[1] instanceof Coroutine)) return setFunctionEnvironment(node, args);
  args[1].environment = node.table(args, 2);
  return args[1];
}

function traceback(node: BuiltinNode, args: Arguments): Value {
  const thread = new ChosenThread(node, args);
  const at = 1 + thread.shift;
  const hasMessage = typeof args[at] === "string" || typeof args[at] === "number";
  if (!hasMessage && args.length > at) return args[at];
  const first = toNumber(args[at + 1]) ?? (thread.isRunning ? 1 : 0);
  const levels = thread.levels().slice(Math.max(0, first));
  node.getContext().safepoints.checkTime();
  return (hasMessage ? `${node.string(args, at)}\n` : "") + describeLevels(levels);
}

function getinfo(node: BuiltinNode, args: Arguments): Value {
  const thread = new ChosenThread(node, args);
  const at = 1 + thread.shift;
  const options = node.optionalString(args, at + 1, "flnSu");
  const subject = args[at];
  if (!(subject instanceof LuaFunction) && toNumber(subject) === undefined) {
    node.badArgument(at, "function or level expected");
  }
  const number = subject instanceof LuaFunction ? undefined : node.integer(args, at);
  const [level, caller] =
    number === undefined
      ? [levelOf(subject)]
      : number < 0
        ? []
        : thread.levels(number + 2).slice(number);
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
    const fields = groups[option] ?? node.badArgument(at + 1, "invalid option");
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
