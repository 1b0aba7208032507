/** Raw access to many elements of a list at once. */
import type { Node } from "perigord";
import type { LuaTable } from "../../runtime/table";
import type { Value } from "../../runtime/values";

/**
 * Moves `count` elements, from `start` on, one place up or down.
 * @NeverInline
 */
export function moveElements(
  node: Node,
  list: LuaTable,
  start: number,
  count: number,
  by: 1 | -1,
): void {
  const { values, numbers } = list;
  const { safepoints } = node.getContext();
  const end = start + count;
  if (start < 1 || end >= (numbers ?? values).length + (by > 0 ? 0 : 1)) {
    for (let done = 1; done <= count; done++) {
      const from = by > 0 ? end - done : start + done - 1;
      list.set(from + by, list.get(from));
      if (done % 1024 === 0) safepoints.charge(node, 1);
    }
    return;
  }
  safepoints.charge(node, count >> 10);
  if (numbers !== undefined) numbers.storage().copyWithin(start + by, start, end);
  else if (by > 0) for (let i = end; i > start; i--) values[i] = values[i - 1];
  else for (let i = start; i < end; i++) values[i - 1] = values[i];
}

/** A new array of the elements from `start` to `end`. */
export function readElements(node: Node, list: LuaTable, start: number, end: number): Value[] {
  node.getContext().safepoints.charge(node, (end - start) >> 10);
  const { values } = list;
  const elements = start < 0 ? [] : values.slice(start, Math.max(start, end + 1));
  while (elements.length <= end - start) elements.push(list.get(start + elements.length));
  return elements;
}

export function writeElements(list: LuaTable, start: number, elements: ArrayLike<Value>): void {
  for (let offset = 0; offset < elements.length; offset++) {
    if (start + offset < list.values.length) list.values[start + offset] = elements[offset];
    else list.set(start + offset, elements[offset]);
  }
}
