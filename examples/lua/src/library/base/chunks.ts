/** Loading code, and the environments that it runs in. None of this is inlined. */
import { decodeText, Source } from "perigord";
import type { LuaLanguage, Origin } from "../../language";
import type { BuiltinNode } from "../../nodes/builtin";
import { setEnvironment } from "../../nodes/roots";
import { LuaError, valueOfError } from "../../runtime/errors";
import { Closure, LuaFunction } from "../../runtime/functions";
import { levelsAt } from "../../runtime/stack";
import { type Arguments, first, NO_VALUES, type Result, type Value } from "../../runtime/values";
import { LuaSyntaxError } from "../../syntax/parser";
import { failureOf, fs, hostPath } from "../system";
import { caught } from "./errors";

/** A function, or else nil and why there is none. */
export type Loaded = Closure | readonly [nothing: undefined, problem: Value];

/** How much of a chunk's text its name quotes. */
const QUOTED = 43;
const QUOTED_IN_SYNTAX_ERRORS = 63;

/** What messages call a chunk. */
function displayName(name: string, quoted: number): string {
  if (name.startsWith("=") || name.startsWith("@")) return name.slice(1);
  const start = name.slice(0, quoted).split(/[\r\n]/, 1)[0];
  return `[string "${start}${start === name ? "" : "..."}"]`;
}

export function tryToLoad(lua: LuaLanguage, source: Source, origin: Origin): Loaded {
  try {
    return lua.load(source, origin);
  } catch (error) {
    if (error instanceof LuaSyntaxError) return [undefined, error.message];
    throw error;
  }
}

/** @NeverInline */
export function loadText(node: BuiltinNode, text: string, name: string): Loaded {
  if (name.startsWith("\x1b")) name = "=binary string";
  const source = new Source(displayName(name, QUOTED), text, { encoding: "bytes" });
  const loaded = tryToLoad(node.lua, source, "text");
  node.getContext().safepoints.checkTime();
  if (loaded instanceof Closure) return loaded;
  // The text within a binary chunk has its own name.
  if (text.startsWith("\x1b")) return loaded;
  const problem = (loaded[1] as string).slice(source.name.length);
  return [undefined, displayName(name, QUOTED_IN_SYNTAX_ERRORS) + problem];
}

/** Without a path it loads standard input. */
export function loadFile(
  lua: LuaLanguage,
  path: string | undefined,
  origin: Origin = "file",
): Loaded {
  if (path === undefined) {
    let text = "";
    for (let piece; (piece = lua.context.io.read()) !== undefined;) text += piece;
    return tryToLoad(lua, new Source("stdin", text, { encoding: "bytes" }), origin);
  }
  lua.files?.flushAll();
  let bytes: Uint8Array;
  try {
    bytes = fs().readFileSync(hostPath(path));
  } catch (error) {
    return [undefined, `cannot open ${failureOf(error, path)[1]}`];
  }
  const absolute = process.getBuiltinModule("node:path").resolve(decodeText(path, "bytes"));
  return tryToLoad(
    lua,
    Source.fromBytes(path, bytes, { encoding: "bytes", path: absolute }),
    origin,
  );
}

/** @NeverInline */
export function loadstring(node: BuiltinNode, args: Arguments): Result {
  const text = node.string(args, 1);
  return loadText(node, text, node.optionalString(args, 2, text));
}

/** @Suspendable */
export function load(node: BuiltinNode, args: Arguments): Result {
  const reader = node.function(args, 1);
  const name = node.optionalString(args, 2, "=(load)");
  let text = "";
  try {
    for (let piece; (piece = first(node.call(reader))) !== undefined && piece !== "";) {
      if (typeof piece !== "string" && typeof piece !== "number")
        node.fail("reader function must return a string");
      text += node.string([reader, piece], 1);
    }
  } catch (error) {
    return [undefined, valueOfError(caught(node, error))];
  }
  return loadText(node, text, name);
}

/** @NeverInline */
export function loadfile(node: BuiltinNode, args: Arguments): Result {
  return loadFile(node.lua, args[1] === undefined ? undefined : node.string(args, 1));
}

/** @Suspendable */
export function dofile(node: BuiltinNode, args: Arguments): Result {
  const loaded = loadfile(node, args) as Loaded;
  if (loaded instanceof Closure) return node.call(loaded);
  throw new LuaError(loaded[1], node);
}

/** The closure that argument #1 is, or that runs at that level. For a builtin there is none. */
function chosenClosure(node: BuiltinNode, args: Arguments): Closure | undefined {
  if (args[1] instanceof LuaFunction) return args[1] instanceof Closure ? args[1] : undefined;
  const number = node.optionalInteger(args, 1, 1);
  if (number < 0) node.badArgument(1, "level must be non-negative");
  const level = levelsAt(node, number + 1)[number] ?? node.badArgument(1, "invalid level");
  if (level.kind === "tail") node.fail(`no function environment for tail call at level ${number}`);
  return level.closure;
}

/** @NeverInline */
export function getfenv(node: BuiltinNode, args: Arguments): Value {
  return chosenClosure(node, args)?.environment ?? node.lua.environment;
}

/** @NeverInline */
export function setfenv(node: BuiltinNode, args: Arguments): Result {
  const environment = node.table(args, 2);
  if (!(args[1] instanceof LuaFunction) && node.integer(args, 1) === 0) {
    node.lua.environment = environment;
    return NO_VALUES;
  }
  const closure =
    chosenClosure(node, args) ?? node.fail("'setfenv' cannot change environment of given object");
  setEnvironment(closure, environment);
  return closure;
}
