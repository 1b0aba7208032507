/** Short arrays, such as those of arguments, which are allocated only on the paths where they escape. */
import type { Path } from "../state/path";
import type { Printing } from "../state/printing";
import { bitsOfAll } from "../state/temporaries";
import { elementsIn, type Value, Virtual } from "../state/values";
import { newResult, resolve, textOf } from "./expressions";

/** Each element takes up a temporary, and each change copies the list. */
export const MAX_VIRTUAL_LENGTH = 12;

/** `kept` are values that the present instruction still needs afterwards. */
export function newArray(
  printing: Printing,
  path: Path,
  given: readonly Value[],
  kept: readonly Value[] = given,
): Value {
  const elements = given.map((element) => asElement(printing, path, element));
  const home = newResult(printing, path, Array, bitsOfAll(kept, path.heap));
  const array = new Virtual("array", [], Array, home);
  path.heap = { array, elements, rest: path.heap };
  if (elements.length > MAX_VIRTUAL_LENGTH) textOf(printing, path, array);
  return array;
}

/** The elements of a value, if it is an array that has not escaped or the unit's arguments. */
export function elementsOf(path: Path, value: Value): readonly Value[] | undefined {
  if (value.tag !== "virtual") return undefined;
  if (value.kind === "arguments") return value.parts;
  return value.kind === "array" ? elementsIn(path.heap, value) : undefined;
}

/** Stores to a virtual array, at most one place past its end. Tells whether it could. */
export function storeElement(
  printing: Printing,
  path: Path,
  array: Value,
  index: unknown,
  value: Value,
): boolean {
  if (array.tag !== "virtual" || array.kind !== "array" || typeof index !== "number") return false;
  const element = asElement(printing, path, value);
  const elements = elementsIn(path.heap, array)?.slice();
  if (elements === undefined || index >>> 0 !== index) return false;
  if (index > elements.length || index >= MAX_VIRTUAL_LENGTH) return false;
  elements[index] = element;
  path.heap = { array, elements, rest: path.heap };
  return true;
}

/** No virtual array is inside another, so there are no cycles, and each escapes by itself. */
function asElement(printing: Printing, path: Path, value: Value): Value {
  if (value.tag !== "virtual") return value;
  if (value.kind === "array") textOf(printing, path, value);
  else for (const part of value.parts) asElement(printing, path, part);
  return resolve(path, value);
}
