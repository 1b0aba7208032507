/**
 * Raw access to many elements of a list at once. A stack overflow must not leave a list half moved,
 * so each function either makes no call while it stores, or reserves stack first.
 */
import { type Node, reserveStack } from "perigord";
import type { LuaTable } from "../../runtime/table";
import type { Value } from "../../runtime/values";

/** A list that is longer grows through `set`, which knows its limit. */
const MAX_APPENDED = 2 ** 25;

/**
 * Moves the elements from `position` to `last` one place up, and stores `value` in the gap.
 * @NeverInline
 */
export function insertElement(
  node: Node,
  list: LuaTable,
  position: number,
  last: number,
  value: Value,
): void {
  const { safepoints } = node.getContext();
  const { values, numbers } = list;
  const isInValues = position >= 1 && last < values.length && last < MAX_APPENDED;
  const isInNumbers = position >= 1 && numbers !== undefined && last + 1 < numbers.length;
  if (isInValues) {
    safepoints.charge(node, (last - position) >> 10);
    for (let i = last; i >= position; i--) values[i + 1] = values[i];
    values[position] = value;
  } else if (isInNumbers && typeof value === "number" && !Number.isNaN(value)) {
    safepoints.charge(node, (last - position) >> 10);
    numbers.storage().copyWithin(position + 1, position, last + 1)[position] = value;
  } else {
    reserveStack();
    for (let i = last; i >= position; i--) {
      list.set(i + 1, list.get(i));
      if (i % 1024 === 0) safepoints.charge(node, 1);
    }
    list.set(position, value);
  }
}

/**
 * Moves the elements after `position`, up to `last`, one place down.
 * @NeverInline
 */
export function removeElement(node: Node, list: LuaTable, position: number, last: number): void {
  node.getContext().safepoints.charge(node, (last - position) >> 10);
  const { values, numbers } = list;
  if (last < values.length) {
    for (let i = position; i < last; i++) values[i] = values[i + 1];
    values[last] = undefined;
  } else if (numbers !== undefined && last < numbers.length) {
    // Among numbers, NaN marks a hole.
    numbers.storage().copyWithin(position, position + 1, last + 1)[last] = NaN;
  } else {
    reserveStack();
    for (let i = position; i <= last; i++) list.set(i, list.get(i + 1));
  }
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
  // A sort writes one nil past the end of its list, and to miss that would lose nothing.
  const last = start + elements.length - (elements[elements.length - 1] === undefined ? 2 : 1);
  if (last >= list.values.length) reserveStack();
  for (let offset = 0; offset < elements.length; offset++) {
    if (start + offset < list.values.length) list.values[start + offset] = elements[offset];
    else list.set(start + offset, elements[offset]);
  }
}
