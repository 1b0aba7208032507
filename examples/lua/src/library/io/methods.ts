/** The methods of a file. */
import type { BuiltinNode } from "../../nodes/builtin";
import { type Arguments, type Result } from "../../runtime/values";
import { attempt } from "../system";
import { LuaFile } from "./file";
import { fileArgument, filesOf, flushFile, newLineIterator, readFrom, writeTo } from "./operations";

export const FILE_METHODS = { read, write, lines, flush, close, seek, setvbuf, __tostring };

export function read(node: BuiltinNode, args: Arguments): Result {
  return readFrom(fileArgument(node, args), node, args, 2);
}

export function write(node: BuiltinNode, args: Arguments): Result {
  return writeTo(fileArgument(node, args), node, args, 2);
}

export function lines(node: BuiltinNode, args: Arguments): Result {
  return newLineIterator(node, { file: fileArgument(node, args) });
}

export function flush(node: BuiltinNode, args: Arguments): Result {
  return flushFile(fileArgument(node, args));
}

export function close(node: BuiltinNode, args: Arguments): Result {
  return filesOf(args).close(fileArgument(node, args));
}

/** @NeverInline */
export function seek(node: BuiltinNode, args: Arguments): Result {
  const file = fileArgument(node, args);
  const whence = node.optionalString(args, 2, "cur");
  if (whence !== "set" && whence !== "cur" && whence !== "end") {
    node.badArgument(2, `invalid option '${whence}'`);
  }
  return attempt(() => file.seek(whence, Math.trunc(node.optionalNumber(args, 3, 0))));
}

/** @NeverInline */
export function setvbuf(node: BuiltinNode, args: Arguments): Result {
  const file = fileArgument(node, args);
  const buffering = node.string(args, 2);
  if (buffering !== "no" && buffering !== "full" && buffering !== "line") {
    node.badArgument(2, `invalid option '${buffering}'`);
  }
  file.device.buffering = buffering;
  return flushFile(file);
}

/** @NeverInline */
export function __tostring(node: BuiltinNode, args: Arguments): Result {
  const file = args[1];
  if (!(file instanceof LuaFile)) node.wrongType(args, 1, "FILE*");
  return `file (${file.isOpen ? node.lua.addressOf(file) : "closed"})`;
}
