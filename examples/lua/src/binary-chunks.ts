/**
 * What `string.dump` makes. There is no bytecode, so a binary chunk holds a program that gives the
 * function back, on its old lines and with upvalues of its own:
 *
 *     function(x) return x + a end      local a a = nil return function(x) return x + a end
 */
import { Source } from "perigord";
import type { LuaLanguage } from "./language";
import type { FunctionRoot } from "./nodes/roots";
import { Closure } from "./runtime/functions";
import { first, type Result } from "./runtime/values";
import { LuaSyntaxError } from "./syntax/parser";

/** PUC Lua has its version where the P is. */
const SIGNATURE = "\x1bLuaP";

/** The signature, whether the function is a main chunk, and the lengths of the name and the text. */
const HEADER = new RegExp(`^${SIGNATURE}([mf])(\\d+),(\\d+),`);

export function dumpFunction(root: FunctionRoot): string {
  const { source, line, end } = root.getSourceSection()!;
  const { layout, parameterCount, isVararg, upvalues, bodyStart } = root.plan;
  const isMain = root.name === "main chunk";
  const parameters = [...layout.names.slice(0, parameterCount), ...(isVararg ? ["..."] : [])];
  const names = upvalues.map(({ name }) => name);
  // An assignment gives each upvalue a cell, for `debug.setupvalue`.
  const declaration = names.length === 0 ? "" : `local ${names} ${names} = nil `;
  const head = isMain ? "" : `${declaration}return function(${parameters}) `;
  const gap = source.positionAt(bodyStart).line - line;
  const text = "\n".repeat(line - 1) + head + "\n".repeat(gap) + source.text.slice(bodyStart, end);
  return `${SIGNATURE}${isMain ? "m" : "f"}${source.name.length},${text.length},${source.name}${text}`;
}

/** Gives `undefined` for a source that is text. */
export function loadBinary(lua: LuaLanguage, source: Source, isFile: boolean): Closure | undefined {
  const start = isFile && source.text.startsWith("#") ? source.text.indexOf("\n") + 1 : 0;
  if (source.text[start] !== SIGNATURE[0]) return undefined;
  const fail = (problem: string): never => {
    const error = new LuaSyntaxError(problem, source.section(start, start + 1));
    error.message = `${source.name}: ${problem} in precompiled chunk`; // It has no line.
    throw error;
  };
  const [header, kind, nameLength, textLength] =
    HEADER.exec(source.text.slice(start)) ?? fail("bad header");
  const rest = source.text.slice(start + header.length);
  if (rest.length < +nameLength + +textLength) fail("unexpected end");
  const text = rest.slice(+nameLength, +nameLength + +textLength);
  if (text[0] === SIGNATURE[0]) fail("bad code");
  const program = lua.load(
    new Source(rest.slice(0, +nameLength), text, { encoding: "bytes" }),
    "text",
  );
  if (kind === "m") return program;
  const made = first(program.target.call([program]) as Result);
  return made instanceof Closure ? made : fail("bad code");
}
