/** What both `io.f(...)` and `file:f(...)` do, given the file and where its arguments begin. */
import type { BuiltinNode } from "../../nodes/builtin";
import type { Builtin } from "../../runtime/functions";
import { type Arguments, NO_VALUES, type Result, type Value } from "../../runtime/values";
import { attempt, type Failure, failureOf } from "../system";
import { LuaFile } from "./file";
import type { OpenFiles } from "./open-files";

export function filesOf(args: Arguments): OpenFiles {
  return (args[0] as Builtin).upvalue as OpenFiles;
}

/** Argument 1, which must be an open file. */
export function fileArgument(node: BuiltinNode, args: Arguments): LuaFile {
  const file = args[1];
  if (!(file instanceof LuaFile)) node.wrongType(args, 1, "FILE*");
  if (!file.isOpen) node.fail("attempt to use a closed file");
  return file;
}

/** Opens the file that argument 1 names, or fails. */
export function openArgument(node: BuiltinNode, args: Arguments, mode: string): LuaFile {
  const file = filesOf(args).open(node.string(args, 1), mode);
  return file instanceof LuaFile ? file : node.badArgument(1, file[1]);
}

/** The file that argument 1 is or names, if there is one. */
export function chooseFile(node: BuiltinNode, args: Arguments, mode: string): LuaFile | undefined {
  if (args[1] === undefined) return undefined;
  const isName = typeof args[1] === "string" || typeof args[1] === "number";
  return isName ? openArgument(node, args, mode) : fileArgument(node, args);
}

export function stillOpen(node: BuiltinNode, file: LuaFile, role: "input" | "output"): LuaFile {
  if (!file.isOpen) node.fail(`standard ${role} file is closed`);
  return file;
}

/** @NeverInline */
export function writeTo(file: LuaFile, node: BuiltinNode, args: Arguments, start: number): Result {
  let outcome: true | Failure = true;
  for (let n = start; n < args.length; n++) {
    const text = node.string(args, n);
    if (outcome === true) outcome = file.write(text);
  }
  return outcome;
}

/** @NeverInline */
export function readFrom(file: LuaFile, node: BuiltinNode, args: Arguments, start: number): Result {
  try {
    if (args.length <= start) return file.readLine(node);
    const values: Value[] = [];
    for (let n = start; n < args.length; n++) {
      const value = readFormat(file, node, args, n);
      values.push(value);
      if (value === undefined) break;
    }
    return values.length === 1 ? values[0] : values;
  } catch (error) {
    return failureOf(error);
  }
}

function readFormat(file: LuaFile, node: BuiltinNode, args: Arguments, n: number): Value {
  const format = args[n];
  if (typeof format === "number") {
    const count = node.integer(args, n);
    return file.hasMore(node) ? file.readBytes(node, count < 0 ? Infinity : count) : undefined;
  }
  if (typeof format !== "string" || format[0] !== "*") node.badArgument(n, "invalid option");
  if (format[1] === "l") return file.readLine(node);
  if (format[1] === "n") return file.readNumber(node);
  if (format[1] === "a") return file.readBytes(node, Infinity);
  node.badArgument(n, "invalid format");
}

/** @NeverInline */
export function flushFile(file: LuaFile): Result {
  return attempt(() => (file.device.flush(), true));
}

/** The state of an iterator over lines. With `owner`, it closes the file at the end. */
export interface Lines {
  readonly file: LuaFile;
  readonly owner?: OpenFiles;
}

export function newLineIterator(node: BuiltinNode, lines: Lines): Result {
  return node.lua.newBuiltin("lines", iterateLines, lines);
}

export function iterateLines(node: BuiltinNode, args: Arguments): Result {
  return nextLine(node, (args[0] as Builtin).upvalue as Lines) ?? NO_VALUES;
}

/** @NeverInline */
export function nextLine(node: BuiltinNode, { file, owner }: Lines): string | undefined {
  if (!file.isOpen) node.fail("file is already closed");
  try {
    const line = file.readLine(node);
    if (line === undefined) owner?.close(file);
    return line;
  } catch (error) {
    node.fail(failureOf(error)[1]);
  }
}
