/** The functions of `io`. */
import type { BuiltinNode } from "../../nodes/builtin";
import type { Arguments, Result } from "../../runtime/values";
import { attempt, createTemporaryFile, fs, hostPath } from "../system";
import { LuaFile } from "./file";
import {
  chooseFile,
  fileArgument,
  filesOf,
  flushFile,
  newLineIterator,
  openArgument,
  readFrom,
  stillOpen,
  writeTo,
} from "./operations";

export const IO_FUNCTIONS = {
  write,
  read,
  flush,
  lines,
  open,
  close,
  input,
  output,
  tmpfile,
  popen,
  type,
};

export function write(node: BuiltinNode, args: Arguments): Result {
  return writeTo(stillOpen(node, filesOf(args).output, "output"), node, args, 1);
}

export function read(node: BuiltinNode, args: Arguments): Result {
  return readFrom(stillOpen(node, filesOf(args).input, "input"), node, args, 1);
}

export function flush(node: BuiltinNode, args: Arguments): Result {
  return flushFile(stillOpen(node, filesOf(args).output, "output"));
}

/** @NeverInline */
export function lines(node: BuiltinNode, args: Arguments): Result {
  const files = filesOf(args);
  if (args.length === 1)
    return newLineIterator(node, { file: fileArgument(node, [args[0], files.input]) });
  return newLineIterator(node, { file: openArgument(node, args, "r"), owner: files });
}

/** @NeverInline */
export function open(node: BuiltinNode, args: Arguments): Result {
  return filesOf(args).open(node.string(args, 1), node.optionalString(args, 2, "r"));
}

/** @NeverInline */
export function close(node: BuiltinNode, args: Arguments): Result {
  const files = filesOf(args);
  return files.close(fileArgument(node, args.length === 1 ? [args[0], files.output] : args));
}

/** @NeverInline */
export function input(node: BuiltinNode, args: Arguments): Result {
  const files = filesOf(args);
  return (files.input = chooseFile(node, args, "r") ?? files.input);
}

/** @NeverInline */
export function output(node: BuiltinNode, args: Arguments): Result {
  const files = filesOf(args);
  return (files.output = chooseFile(node, args, "w") ?? files.output);
}

/** @NeverInline */
export function tmpfile(_node: BuiltinNode, args: Arguments): Result {
  return attempt(() => {
    const path = createTemporaryFile();
    const file = filesOf(args).open(path, "w+");
    fs().unlinkSync(hostPath(path));
    return file;
  });
}

/** @NeverInline */
export function popen(node: BuiltinNode, args: Arguments): Result {
  const [command, mode] = [node.string(args, 1), node.optionalString(args, 2, "r")];
  if (!node.lua.context.isGranted("os")) node.fail("'popen' needs the capability 'os'");
  return filesOf(args).openCommand(command, mode);
}

export function type(node: BuiltinNode, args: Arguments): Result {
  const file = node.any(args, 1);
  if (!(file instanceof LuaFile)) return undefined;
  return file.isOpen ? "file" : "closed file";
}
