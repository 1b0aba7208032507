/** The `table` library. All of it reads and writes raw, as in Lua 5.1. */
import { Child, ConditionProfile, flatten, ReadPropertyNode, WritePropertyNode } from "perigord";
import { HostData } from "../../interop/host-data";
import type { LuaLanguage } from "../../language";
import { BuiltinNode } from "../../nodes/builtin";
import type { LuaTable } from "../../runtime/table";
import {
  type Arguments,
  first,
  NO_VALUES,
  numberToText,
  type Result,
  typeName,
  type Value,
} from "../../runtime/values";
import { insertElement, removeElement } from "./elements";
import { insertInHostList, removeFromHostList } from "./host-lists";
import { SortBuiltin } from "./sort";

const LONG_PIECE = 256;

export function openTable(lua: LuaLanguage): LuaTable {
  return lua.newLibrary({
    insert: InsertBuiltin,
    remove: RemoveBuiltin,
    sort: SortBuiltin,
    concat,
    getn,
    setn,
    maxn,
    foreach,
    foreachi,
  });
}

export class InsertBuiltin extends BuiltinNode {
  @Child private writer = new WritePropertyNode<Value>();

  execute(args: Arguments): Result {
    const data = this.hostData(args, 1);
    const list = data ?? this.table(args, 1);
    if (args.length !== 3 && args.length !== 4) this.fail("wrong number of arguments to 'insert'");
    return data ? insertInHostList(this, data, args) : this.store(list as LuaTable, args);
  }

  private store(list: LuaTable, args: Arguments): Result {
    const last = list.length();
    const position = args.length === 3 ? last + 1 : this.integer(args, 2);
    if (args.length === 4 && position <= last) insertElement(this, list, position, last, args[3]);
    else this.writer.write(list, position, args[args.length - 1]);
    return NO_VALUES;
  }
}

export class RemoveBuiltin extends BuiltinNode {
  @Child private reader = new ReadPropertyNode<Value>();
  @Child private writer = new WritePropertyNode<Value>();
  private readonly isOutside = new ConditionProfile();

  execute(args: Arguments): Result {
    const data = this.hostData(args, 1);
    if (data !== undefined) return removeFromHostList(this, data, args);
    const list = this.table(args, 1);
    const last = list.length();
    const position = this.optionalInteger(args, 2, last);
    if (this.isOutside.profile(position < 1 || position > last)) return NO_VALUES;
    const removed = this.reader.read(list, position);
    if (args.length > 2) removeElement(this, list, position, last);
    else this.writer.write(list, last, undefined);
    return removed;
  }
}

export function concat(node: BuiltinNode, args: Arguments): string {
  const separator = node.optionalString(args, 2, "");
  const list = node.indexable(args, 1);
  const start = node.optionalInteger(args, 3, 1);
  const end = args[4] === undefined ? list.length() : node.integer(args, 4);
  const table = node.hostData(args, 1)?.copy(start, end, true, node) ?? (list as LuaTable);
  return join(node, table, separator, start, end);
}

/** @NeverInline */
export function join(
  node: BuiltinNode,
  list: LuaTable,
  separator: string,
  start: number,
  end: number,
): string {
  // In V8 this beats `Array.prototype.join` at every size, flattening included.
  let text = start <= end ? textAt(node, list, start) : "";
  for (let i = start + 1; i <= end; i++) text = text + separator + textAt(node, list, i);
  node.getContext().safepoints.charge(node, (Math.max(end - start, 0) + text.length) >> 10);
  node.getContext().safepoints.noteString(text);
  // The tree of joins takes more memory than a copy of the pieces, unless those are long.
  return text.length < LONG_PIECE * (end - start) ? flatten(text) : text;
}

function textAt(node: BuiltinNode, list: LuaTable, index: number): string {
  const { values } = list;
  const value = index >= 0 && index < values.length ? values[index] : list.get(index);
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToText(value);
  node.fail(`invalid value (${typeName(value)}) at index ${index} in table for 'concat'`);
}

export function getn(node: BuiltinNode, args: Arguments): number {
  return node.indexable(args, 1).length();
}

export function setn(node: BuiltinNode, args: Arguments): never {
  node.table(args, 1);
  node.fail("'setn' is obsolete");
}

/** @NeverInline */
export function maxn(node: BuiltinNode, args: Arguments): number {
  let greatest = 0;
  for (const key of keysOf(node, node.indexable(args, 1))) {
    if (typeof key === "number" && key > greatest) greatest = key;
  }
  return greatest;
}

/** @Suspendable */
export function foreach(node: BuiltinNode, args: Arguments): Result {
  const table = node.indexable(args, 1);
  const visit = node.function(args, 2);
  const keys = keysOf(node, table);
  for (let i = 0; i < keys.length; i++) {
    const value = rawGet(node, table, keys[i]);
    const verdict = value === undefined ? undefined : first(node.call(visit, keys[i], value));
    if (verdict !== undefined) return verdict;
  }
  return NO_VALUES;
}

/** @Suspendable */
export function foreachi(node: BuiltinNode, args: Arguments): Result {
  const list = node.indexable(args, 1);
  const visit = node.function(args, 2);
  const length = list.length();
  for (let i = 1; i <= length; i++) {
    const verdict = first(node.call(visit, i, rawGet(node, list, i)));
    if (verdict !== undefined) return verdict;
  }
  return NO_VALUES;
}

function keysOf(node: BuiltinNode, table: LuaTable | HostData): Value[] {
  const keys = table instanceof HostData ? table.keys(node) : (table.keys() as Value[]);
  node.getContext().safepoints.charge(node, keys.length >> 10);
  return keys;
}

function rawGet(node: BuiltinNode, table: LuaTable | HostData, key: Value): Value {
  return table instanceof HostData ? table.get(key, node) : table.get(key);
}
