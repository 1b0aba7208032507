import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../language";
import type { BuiltinNode } from "../nodes/builtin";
import type { LuaTable } from "../runtime/table";
import { type Arguments, NO_VALUES, type Result } from "../runtime/values";
import type { HostData } from "./host-data";

/** It has no `__index`, since `GetNode` reads the host's data by itself. */
export function createHostMetatable(lua: LuaLanguage): LuaTable {
  const metatable = lua.newLibrary({
    __newindex: newIndex,
    __len: length,
    __lt: isEarlier,
    __le: isNoLater,
  });
  metatable.set("__metatable", "host data", NAMED_KEYS);
  return metatable;
}

/** `debug.getmetatable` lets a guest call these handlers on anything. */
export function receiverOf(node: BuiltinNode, args: Arguments): HostData {
  return node.hostData(args, 1) ?? node.wrongType(args, 1, "host data");
}

export function newIndex(node: BuiltinNode, args: Arguments): Result {
  receiverOf(node, args).set(args[2], args[3], node);
  return NO_VALUES;
}

export function length(node: BuiltinNode, args: Arguments): number {
  return receiverOf(node, args).length();
}

function timeOf(node: BuiltinNode, args: Arguments, n: number): number {
  return node.hostData(args, n)?.host.time ?? node.fail("attempt to compare two userdata values");
}

export function isEarlier(node: BuiltinNode, args: Arguments): boolean {
  return timeOf(node, args, 1) < timeOf(node, args, 2);
}

export function isNoLater(node: BuiltinNode, args: Arguments): boolean {
  return timeOf(node, args, 1) <= timeOf(node, args, 2);
}
