import { NAMED_KEYS } from "perigord";
import type { LuaLanguage } from "../language";
import type { BuiltinNode } from "../nodes/builtin";
import type { LuaTable } from "../runtime/table";
import { type Arguments, NO_VALUES, type Result, type Value } from "../runtime/values";
import type { HostData } from "./host-data";

export function createHostMetatable(lua: LuaLanguage): LuaTable {
  const metatable = lua.newLibrary({ __index: index, __newindex: newIndex, __len: length });
  metatable.set("__metatable", "host data", NAMED_KEYS);
  return metatable;
}

/** `debug.getmetatable` lets a guest call these handlers on anything. */
export function receiverOf(node: BuiltinNode, args: Arguments): HostData {
  return node.hostData(args, 1) ?? node.wrongType(args, 1, "host data");
}

export function index(node: BuiltinNode, args: Arguments): Value {
  return receiverOf(node, args).get(args[2], node);
}

export function newIndex(node: BuiltinNode, args: Arguments): Result {
  receiverOf(node, args).set(args[2], args[3], node);
  return NO_VALUES;
}

export function length(node: BuiltinNode, args: Arguments): number {
  return receiverOf(node, args).length();
}
