/** The `table` library. All of it reads and writes raw, as in Lua 5.1. */
import { Child } from "perigord";
import type { LuaLanguage } from "../../language";
import { BuiltinNode } from "../../nodes/builtin";
import { formatNumber } from "../../runtime/numbers";
import type { LuaTable } from "../../runtime/table";
import {
  type Arguments,
  first,
  NO_VALUES,
  type Result,
  typeName,
  type Value,
} from "../../runtime/values";
import { ElementsNode } from "./elements";
import { SortBuiltin } from "./sort";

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
  @Child private elements = new ElementsNode();

  execute(args: Arguments): Result {
    const list = this.table(args, 1);
    const end = list.length() + 1;
    if (args.length === 3) {
      this.elements.set(list, end, args[2]);
    } else if (args.length === 4) {
      const position = this.integer(args, 2);
      for (let i = end; i > position; i--) this.elements.move(list, i - 1, i);
      this.elements.set(list, position, args[3]);
    } else {
      this.fail("wrong number of arguments to 'insert'");
    }
    return NO_VALUES;
  }
}

export class RemoveBuiltin extends BuiltinNode {
  @Child private elements = new ElementsNode();

  execute(args: Arguments): Result {
    const list = this.table(args, 1);
    const last = list.length();
    const position = this.optionalInteger(args, 2, last);
    if (position < 1 || position > last) return NO_VALUES;
    const removed = this.elements.get(list, position);
    for (let i = position; i < last; i++) this.elements.move(list, i + 1, i);
    this.elements.set(list, last, undefined);
    return removed;
  }
}

export function concat(node: BuiltinNode, args: Arguments): string {
  const separator = node.optionalString(args, 2, "");
  const list = node.table(args, 1);
  const start = node.optionalInteger(args, 3, 1);
  return join(node, list, separator, start, node.optionalInteger(args, 4, list.length()));
}

/** @NeverInline */
export function join(
  node: BuiltinNode,
  list: LuaTable,
  separator: string,
  start: number,
  end: number,
): string {
  const parts: string[] = [];
  for (let i = start; i <= end; i++) {
    const value = list.get(i);
    if (typeof value === "string") parts.push(value);
    else if (typeof value === "number") parts.push(formatNumber(value));
    else node.fail(`invalid value (${typeName(value)}) at index ${i} in table for 'concat'`);
    if ((i & 1023) === 1023) node.getContext().safepoints.charge(node, 1);
  }
  return parts.join(separator);
}

export function getn(node: BuiltinNode, args: Arguments): number {
  return node.table(args, 1).length();
}

export function setn(node: BuiltinNode, args: Arguments): never {
  node.table(args, 1);
  node.fail("'setn' is obsolete");
}

/** @NeverInline */
export function maxn(node: BuiltinNode, args: Arguments): number {
  let greatest = 0;
  for (const key of node.table(args, 1).keys()) {
    if (typeof key === "number" && key > greatest) greatest = key;
  }
  return greatest;
}

export function foreach(node: BuiltinNode, args: Arguments): Result {
  const table = node.table(args, 1);
  const visit = node.function(args, 2);
  const keys = table.keys() as Value[];
  for (let i = 0; i < keys.length; i++) {
    const value = table.get(keys[i]);
    const verdict = value === undefined ? undefined : first(node.call(visit, keys[i], value));
    if (verdict !== undefined) return verdict;
  }
  return NO_VALUES;
}

export function foreachi(node: BuiltinNode, args: Arguments): Result {
  const list = node.table(args, 1);
  const visit = node.function(args, 2);
  const length = list.length();
  for (let i = 1; i <= length; i++) {
    const verdict = first(node.call(visit, i, list.get(i)));
    if (verdict !== undefined) return verdict;
  }
  return NO_VALUES;
}
