/** `require`, `module` and the `package` table. Each builtin here has that table as its upvalue. */
import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../language";
import type { BuiltinNode } from "../nodes/builtin";
import { setEnvironment } from "../nodes/roots";
import { type Builtin, Closure, LuaFunction } from "../runtime/functions";
import { levelsAt } from "../runtime/stack";
import { LuaTable } from "../runtime/table";
import {
  type Arguments,
  first,
  isTruthy,
  NO_VALUES,
  type Result,
  type Value,
} from "../runtime/values";
import { loadFile, tryToLoad } from "./base/chunks";
import { Loading } from "./loading";
import { environmentVariable, fs, hostPath } from "./system";

const SHARED_FOLDERS = ["/usr/local/share/lua/5.1", "/usr/local/lib/lua/5.1", "/usr/share/lua/5.1"];
const DEFAULT_PATH = [
  "./?.lua",
  ...SHARED_FOLDERS.map((at) => `${at}/?.lua;${at}/?/init.lua`),
].join(";");
const DEFAULT_C_PATH = "./?.so;/usr/local/lib/lua/5.1/?.so";
const NO_C_MODULES = "C modules are not supported";

export function openPackage(lua: LuaLanguage): LuaTable {
  const table = lua.newLibrary({ seeall, loadlib });
  const readsFiles = lua.context.isGranted("require");
  const searchers = [
    searchPreload,
    ...(lua.context.modules === undefined ? [] : [searchHost]),
    ...(readsFiles ? [searchPath, searchCPath] : []),
  ];
  const fields = {
    loaded: lua.loaded,
    preload: lua.newTable(),
    loaders: lua.newList(searchers.map((searcher) => lua.newBuiltin("loader", searcher, table))),
    path: readsFiles ? pathFrom("LUA_PATH", DEFAULT_PATH) : "",
    cpath: readsFiles ? pathFrom("LUA_CPATH", DEFAULT_C_PATH) : "",
    config: "/\n;\n?\n!\n-",
  };
  for (const [name, value] of Object.entries(fields)) table.set(name, value, NAMED_KEYS);
  lua.newLibrary({ require: requireModule, module: declareModule }, table, lua.globals);
  return table;
}

function pathFrom(variable: string, fallback: string): string {
  return environmentVariable(variable)?.replaceAll(";;", `;${fallback};`) ?? fallback;
}

function packageField(args: Arguments, name: string): Value {
  return ((args[0] as Builtin).upvalue as LuaTable).get(name);
}

/** @Suspendable */
export function requireModule(node: BuiltinNode, args: Arguments): Value {
  const name = node.string(args, 1);
  const { loaded } = node.lua;
  let known = loaded.get(name);
  for (; known instanceof Loading; known = loaded.get(name)) {
    if (!known.waitUntilEnded(node)) node.fail(`loop or previous error loading module '${name}'`);
  }
  if (isTruthy(known)) return known;

  const loader = findLoader(node, args, name);
  const loading = new Loading(node.getContext().runningTask());
  loaded.set(name, loading);
  try {
    const module = first(node.call(loader, name)) ?? loaded.get(name);
    loaded.set(name, module instanceof Loading ? true : module);
  } catch (error) {
    // A limit or an abort is no failure of the module, which a later run may well load.
    const isInterrupted = node.getContext().toGuestException(error) === undefined;
    if (isInterrupted) loaded.set(name, undefined);
    throw error;
  } finally {
    loading.end();
  }
  return loaded.get(name);
}

/** @Suspendable */
export function findLoader(node: BuiltinNode, args: Arguments, name: string): LuaFunction {
  const searchers = packageField(args, "loaders");
  if (!(searchers instanceof LuaTable)) node.fail("'package.loaders' must be a table");
  let misses = "";
  for (let i = 1; searchers.get(i) !== undefined; i++) {
    const found = first(node.call(searchers.get(i), name));
    if (found instanceof LuaFunction) return found;
    if (typeof found === "string") misses += found;
  }
  node.fail(`module '${name}' not found:${misses}`);
}

function searchPreload(node: BuiltinNode, args: Arguments): Value {
  const name = node.string(args, 1);
  const preload = packageField(args, "preload");
  if (!(preload instanceof LuaTable)) node.fail("'package.preload' must be a table");
  return preload.get(name) ?? `\n\tno field package.preload['${name}']`;
}

function searchHost(node: BuiltinNode, args: Arguments): Value {
  const name = node.string(args, 1);
  const source = node.getContext().modules!.find(name, node);
  if (source === undefined) return `\n\tno module '${name}' from the host`;
  const chunk = tryToLoad(node.lua, source, "module");
  if (chunk instanceof Closure) return chunk;
  node.fail(`error loading module '${name}':\n\t${chunk[1] as string}`);
}

function searchPath(node: BuiltinNode, args: Arguments): Value {
  return search(node, args, "path", (file) => {
    const chunk = loadFile(node.lua, file, "module");
    return chunk instanceof Closure ? chunk : (chunk[1] as string);
  });
}

function searchCPath(node: BuiltinNode, args: Arguments): Value {
  return search(node, args, "cpath", () => NO_C_MODULES);
}

/** Loads the first file that a path leads to, or lists those that are missing. `load` may say why not. */
function search(
  node: BuiltinNode,
  args: Arguments,
  field: string,
  load: (file: string) => Closure | string,
): Value {
  const name = node.string(args, 1);
  const path = packageField(args, field);
  if (typeof path !== "string") node.fail(`'package.${field}' must be a string`);
  const templates = path.split(";").filter((template) => template !== "");
  const files = templates.map((template) => template.split("?").join(name.replaceAll(".", "/")));
  const file = files.find((candidate) => fs().existsSync(hostPath(candidate)));
  if (file === undefined) return files.map((missing) => `\n\tno file '${missing}'`).join("");
  const outcome = load(file);
  if (outcome instanceof Closure) return outcome;
  node.fail(`error loading module '${name}' from file '${file}':\n\t${outcome}`);
}

function loadlib(): Result {
  return [undefined, NO_C_MODULES, "absent"];
}

/** @Suspendable */
export function declareModule(node: BuiltinNode, args: Arguments): Result {
  const name = node.string(args, 1);
  const known = node.lua.loaded.get(name);
  const module = known instanceof LuaTable ? known : globalTable(node, name);
  node.lua.loaded.set(name, module);
  if (module.get("_NAME") === undefined) {
    module.set("_M", module);
    module.set("_NAME", name);
    module.set("_PACKAGE", name.slice(0, name.lastIndexOf(".") + 1));
  }
  const caller = levelsAt(node, 2)[1]?.closure;
  if (caller === undefined) node.fail("'module' not called from a Lua function");
  setEnvironment(caller, module);
  for (const option of args.slice(2)) node.call(option, module);
  return NO_VALUES;
}

/** The table at a dotted name, made if need be. */
function globalTable(node: BuiltinNode, name: string): LuaTable {
  let table = node.lua.environment;
  for (const part of name.split(".")) {
    const inner = table.get(part) ?? node.lua.newTable();
    if (!(inner instanceof LuaTable)) node.fail(`name conflict for module '${name}'`);
    table.set(part, inner, NAMED_KEYS);
    table = inner;
  }
  return table;
}

function seeall(node: BuiltinNode, args: Arguments): Result {
  const module = node.table(args, 1);
  (module.metatable ??= node.lua.newTable()).set("__index", node.lua.environment, NAMED_KEYS);
  return NO_VALUES;
}
