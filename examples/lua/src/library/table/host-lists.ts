/**
 * The functions of `table` that change a list, for the host's data. Each first makes the store that
 * the data may refuse, so that a refusal leaves the list as it was.
 */
import type { HostData } from "../../interop/host-data";
import type { BuiltinNode } from "../../nodes/builtin";
import type { LuaTable } from "../../runtime/table";
import { type Arguments, NO_VALUES, type Result, type Value } from "../../runtime/values";

type Move = readonly [target: number, source: number];

/** @NeverInline */
export function insertInHostList(node: BuiltinNode, list: HostData, args: Arguments): Result {
  const end = list.length() + 1;
  const position = args.length === 3 ? end : node.integer(args, 2);
  if (position < 1) node.badArgument(2, "position out of bounds");
  list.set(Math.max(position, end), args[args.length - 1], node);
  const moves: Move[] = [];
  for (let index = end; index >= position; index--)
    moves.push([index, index === position ? end : index - 1]);
  if (position < end) list.rearrange(moves, node);
  return NO_VALUES;
}

/** @NeverInline */
export function removeFromHostList(node: BuiltinNode, list: HostData, args: Arguments): Result {
  const last = list.length();
  const position = node.optionalInteger(args, 2, last);
  if (position < 1 || position > last) return NO_VALUES;
  const removed = list.get(position, node);
  const moves: Move[] = [];
  for (let index = last; index >= position; index--) moves.push([index, index + 1]);
  list.rearrange(moves, node);
  return removed;
}

/**
 * Has `sort` order a copy, and then puts the list in the same order.
 * @Suspendable
 */
export function sortHostList(
  node: BuiltinNode,
  list: HostData,
  sort: (copy: LuaTable, length: number) => void,
): void {
  const length = list.length();
  const copy = list.copy(1, length, false, node);
  const sources = indicesByValue(copy, length);
  sort(copy, length);
  list.rearrange(movesInto(copy, length, sources), node);
}

/** @NeverInline */
export function indicesByValue(copy: LuaTable, length: number): Map<Value, number[]> {
  const sources = new Map<Value, number[]>();
  for (let index = length; index >= 1; index--) {
    const value = copy.get(index);
    if (!sources.has(value)) sources.set(value, []);
    sources.get(value)!.push(index);
  }
  return sources;
}

/** @NeverInline */
export function movesInto(sorted: LuaTable, length: number, sources: Map<Value, number[]>): Move[] {
  return Array.from({ length }, (_, at) => [at + 1, sources.get(sorted.get(at + 1))!.pop()!]);
}
