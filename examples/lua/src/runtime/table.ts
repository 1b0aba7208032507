import { DynamicObject, Leaf } from "perigord";
import type { Value } from "./values";

const SHORT_LIST = 64;

/** The framework's object does the storing. Lua adds a metatable, and its idea of length. */
export class LuaTable extends DynamicObject<Value> {
  /** Change it through `setMetatable`. */
  metatable: LuaTable | undefined = undefined;
  /** The length as last found. Stores leave it alone, so it is only where a search starts. */
  private border = 0;

  /** A border: an index whose value is not nil, while that of the next is. */
  length(): number {
    const { values, border } = this;
    const isUnchanged =
      values[border] !== undefined &&
      values[border + 1] === undefined &&
      this.dictionary === undefined;
    return isUnchanged ? +border : this.findBorder(values, border, this.numbers ?? this.dictionary);
  }

  /** The same for a table of unboxed numbers, in steps that a kernel can take too. */
  lengthOfNumbers(): number {
    const { numbers, border } = this;
    const isUnchanged =
      numbers !== undefined &&
      this.dictionary === undefined &&
      numbers.has(border) &&
      !Number.isNaN(numbers.get(border)) &&
      (!numbers.has(border + 1) || Number.isNaN(numbers.get(border + 1)));
    return isUnchanged ? +border : this.length();
  }

  /** Takes over the items of a table that has no index yet. Index 0 of the array is unused. */
  setList(list: Value[]): void {
    this.values = list;
    this.border = list.length - 1;
  }

  /** The same for a table that may have indices, which the items replace. */
  @Leaf
  mergeList(list: Value[]): void {
    if (this.values.length === 0 && this.dictionary === undefined && this.numbers === undefined)
      return this.setList(list);
    for (let index = 1; index < list.length; index++) this.set(index, list[index]);
    this.border = list.length - 1;
  }

  /** Callers pass the fields, since each meets few hidden classes where this meets them all. */
  @Leaf
  private findBorder(
    values: readonly Value[],
    border: number,
    otherStorage: object | undefined,
  ): number {
    const last = values.length - 1;
    if (last > SHORT_LIST) return this.walkFrom(values, border, otherStorage);
    // A list with holes has several borders. Programs print those of short ones, so take PUC Lua's.
    const near = this.walkFrom(
      values,
      border === last ? bisect(values, last) : border,
      otherStorage,
    );
    return near < last && values[last] !== undefined
      ? this.walkFrom(values, bisect(values, denseSize(values)), otherStorage)
      : near;
  }

  private walkFrom(
    values: readonly Value[],
    border: number,
    otherStorage: object | undefined,
  ): number {
    if (otherStorage === undefined) {
      while (border > 0 && values[border] === undefined) border--;
      while (border + 1 < values.length && values[border + 1] !== undefined) border++;
    } else {
      while (border > 0 && this.get(border) === undefined) border--;
      while (this.get(border + 1) !== undefined) border++;
    }
    return (this.border = border);
  }
}

/** The size of PUC Lua's array part: the greatest power of two that is more than half in use. */
function denseSize(values: readonly Value[]): number {
  let size = 0;
  for (let index = 1, power = 1, used = 0; index < values.length; index++) {
    if (index > power) power *= 2;
    if (values[index] !== undefined && 2 * ++used > power) size = power;
  }
  return size;
}

/** `size` if that has a value, or else a border below it. */
function bisect(values: readonly Value[], size: number): number {
  if (values[size] !== undefined) return size;
  let present = 0;
  for (let absent = size; absent - present > 1;) {
    const middle = (present + absent) >> 1;
    if (values[middle] === undefined) absent = middle;
    else present = middle;
  }
  return present;
}
