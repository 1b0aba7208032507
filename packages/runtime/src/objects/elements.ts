/**
 * Where an object keeps what is at its indices. Those below its capacity are in one of two arrays,
 * and the others in its dictionary:
 *
 *     values   [undefined, "a", 2, undefined, true]      anything
 *     numbers  Float64 [NaN, 0.5, 2, NaN, 7, ...]        unboxed, and fit for kernels; NaN is a hole
 *
 * The choice is made anew each time the capacity doubles, which pays for looking at the elements.
 * New storage is filled before it takes the old one's place, so a stack overflow loses nothing.
 */
import { countEntry, countStorage } from "../allocation/counter";
import type { Dictionary } from "./dictionary";
import type { DynamicObject } from "./dynamic-object";
import { Float64NumericArray } from "./numeric-array";

/** An index extends the capacity if it is one of the first few, or comes within a short gap. */
export const FIRST_INDICES = 16;
const MAX_GAP = 8;
/** Typed arrays are slow to make, so only long arrays get one. Small integers need no box anyway. */
export const MIN_NUMBERS = 64;
const MIN_INTEGERS = 4096;
/** Indices leave the dictionary if they would fill one place in so many. */
const DENSE = 8;
/** Large arrays that are emptier than this, as a queue's becomes, go to the dictionary. */
const SPARSE = 16;
const MIN_SPARSE_CAPACITY = 2 ** 20;
/** So do smaller ones, once a traversal has had to pass this many holes in a row. */
const LONG_GAP = 64;
const withLongGaps = new WeakSet<object>();
/** V8 aborts the process where an array would pass about 2^27 elements. */
const MAX_CAPACITY = 2 ** 26;
/** For each element: V8 makes half as much room again as an array needs. */
const BYTES_TO_GROW = 12;

/** Starting with `undefined` makes V8 give all of these arrays the same kind of elements. */
function newValues(): undefined[] {
  const values = [undefined];
  values.pop();
  return values;
}

/** Shared by all objects that have no `values`. Nothing is ever stored in it. */
export const NO_VALUES: undefined[] = newValues();

export function isIndex(key: unknown): key is number {
  return typeof key === "number" && (key | 0) === key && key >= 0;
}

export function capacityOf({ numbers, values }: DynamicObject<unknown>): number {
  return numbers === undefined ? values.length : numbers.length;
}

/** The index must be below the capacity. */
export function elementAt<V>(object: DynamicObject<V>, index: number): V | undefined {
  if (object.numbers === undefined) return object.values[index];
  const number = object.numbers.get(index);
  if (Number.isNaN(number)) return undefined;
  const { numberBox } = object.shape.family;
  return (numberBox === undefined ? number : new numberBox(number)) as V;
}

/** The first index from `start` on that has an element, or else the capacity. */
export function skipHoles(object: DynamicObject<unknown>, start: number): number {
  const { values, numbers } = object;
  let index = start;
  if (numbers === undefined) while (index < values.length && values[index] === undefined) index++;
  else while (index < numbers.length && Number.isNaN(numbers.get(index))) index++;
  if (index - start >= LONG_GAP) withLongGaps.add(object);
  return index;
}

/** Stores at an index, unless that belongs in the dictionary. Tells whether it did. */
export function setElement<V>(
  object: DynamicObject<V>,
  index: number,
  value: V | undefined,
): boolean {
  if (index >= capacityOf(object)) {
    const isNear = index <= FIRST_INDICES || index < capacityOf(object) + MAX_GAP;
    if (value === undefined || !isNear) return false;
    // Indices that were filled from the top down are waiting in the dictionary.
    let end = index + 1;
    while (object.dictionary?.get(end) !== undefined) end++;
    grow(object, end);
    if (index >= capacityOf(object)) return false;
  }
  const number = object.numbers === undefined ? undefined : asStoredNumber(object, value);
  if (number !== undefined) object.numbers!.set(index, number);
  else valuesOf(object)[index] = value;
  return true;
}

/** Extends the capacity over as many of the dictionary's indices as keeps it dense. */
export function adoptIndices<V>(object: DynamicObject<V>, dictionary: Dictionary<V>): void {
  const capacity = capacityOf(object);
  const indices: number[] = [];
  for (let place = 0; place < dictionary.length; place++) {
    const key = dictionary.keyAt(place);
    const isNear = isIndex(key) && key < capacity + DENSE * dictionary.length;
    if (isNear && dictionary.valueAt(place) !== undefined) indices.push(key);
  }
  const last = Int32Array.from(indices)
    .sort()
    .findLast((index, rank) => index - capacity < DENSE * rank && index < MAX_CAPACITY);
  if (last !== undefined) grow(object, last + 1);
}

/** What `numbers` would hold for a value; `undefined` if it cannot hold it. */
function asStoredNumber({ shape }: DynamicObject<unknown>, value: unknown): number | undefined {
  if (value === undefined) return NaN;
  const { numberBox } = shape.family;
  const number = numberBox === undefined ? value : value instanceof numberBox && value.value;
  return typeof number === "number" && !Number.isNaN(number) ? number : undefined;
}

/** The object's own array of values, which takes the place of its numbers. */
function valuesOf<V>(object: DynamicObject<V>): (V | undefined)[] {
  if (object.values !== NO_VALUES) return object.values;
  const values: (V | undefined)[] = newValues();
  for (let index = 0; index < capacityOf(object); index++) values.push(elementAt(object, index));
  if (object.numbers !== undefined) object.numbers = undefined;
  return (object.values = values);
}

function grow<V>(object: DynamicObject<V>, least: number): void {
  if (least > MAX_CAPACITY) throw new RangeError("Invalid array length");
  const before = capacityOf(object);
  const doubled = 1 << (32 - Math.clz32(least - 1));
  if (least > MIN_NUMBERS && before <= doubled / 2) {
    const mayEvict = least > MIN_SPARSE_CAPACITY || withLongGaps.has(object);
    if (mayEvict && evictIfSparse(object)) return;
    if (endsDensely(object) && (object.numbers !== undefined || prefersNumbers(object, least))) {
      if (growNumbers(object, doubled)) return;
    }
  }
  countEntry();
  if (least > MIN_NUMBERS && before <= doubled / 2) countStorage(doubled * BYTES_TO_GROW, false);
  const { dictionary } = object;
  const values = valuesOf(object);
  while (values.length < least) values.push(dictionary?.take(values.length));
}

/** Numbers double their capacity, which is a waste unless the indices in use have reached its end. */
function endsDensely(object: DynamicObject<unknown>): boolean {
  const capacity = capacityOf(object);
  return capacity <= MAX_GAP || skipHoles(object, capacity - MAX_GAP) < capacity;
}

/** Moves the elements to new numbers, with the indices that those cover. Tells whether all fit. */
function growNumbers(object: DynamicObject<unknown>, capacity: number): boolean {
  const { values, dictionary } = object;
  const before = capacityOf(object);
  const numbers = new Float64NumericArray(capacity);
  const storage = numbers.storage().fill(NaN, before);
  if (object.numbers !== undefined) storage.set(object.numbers.storage());
  for (let index = 0; index < values.length; index++)
    storage[index] = asStoredNumber(object, values[index])!;
  const removals: unknown[] = [];
  for (const index of dictionary === undefined ? [] : indicesIn(dictionary, before, capacity)) {
    const number = asStoredNumber(object, dictionary!.get(index));
    if (number === undefined) return false;
    storage[index] = number;
    removals.push(index, undefined);
  }
  dictionary?.putAll(removals);
  object.numbers = numbers;
  object.values = NO_VALUES;
  return true;
}

/** The dictionary's indices from `start` up to `end`. It goes through whichever are fewer. */
function indicesIn(dictionary: Dictionary<unknown>, start: number, end: number): number[] {
  const isSmall = dictionary.length < end - start;
  const indices: number[] = [];
  for (let at = 0; at < Math.min(dictionary.length, end - start); at++) {
    const key = isSmall ? dictionary.keyAt(at) : start + at;
    if (isIndex(key) && key >= start && key < end && dictionary.get(key) !== undefined)
      indices.push(key);
  }
  return indices;
}

function prefersNumbers(object: DynamicObject<unknown>, capacity: number): boolean {
  let isWorthIt = false;
  for (const value of object.values) {
    if (value === undefined) continue;
    if (asStoredNumber(object, value) === undefined) return false;
    isWorthIt ||= capacity > MIN_INTEGERS || typeof value !== "number" || (value | 0) !== value;
  }
  return isWorthIt || isFilled(object.values);
}

/** A list of one number, its first few places aside, is being filled in advance, often for floats. */
function isFilled(values: readonly unknown[]): boolean {
  const last = values.at(-1);
  return last !== undefined && values.every((value, index) => index < MAX_GAP || value === last);
}

function evictIfSparse<V>(object: DynamicObject<V>): boolean {
  const capacity = capacityOf(object);
  const indices: number[] = [];
  for (let index = 0; index < capacity; index++) {
    if (elementAt(object, index) !== undefined && indices.push(index) * SPARSE > capacity)
      return false;
  }
  object.ownDictionary().putAll(indices.flatMap((index) => [index, elementAt(object, index)]));
  object.values = NO_VALUES;
  object.numbers = undefined;
  return true;
}
