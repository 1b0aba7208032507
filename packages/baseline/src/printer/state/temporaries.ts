/**
 * The JavaScript variables for intermediate values. Each is used again as soon as its value is
 * dead, which keeps V8's frames small and the list that an exit passes short.
 */
import type { Path } from "./path";
import { elementsIn, type Heap, type Type, type Value, Variable } from "./values";

/** The number of temporaries that fit in a bit set. Those beyond it are not reused. */
const SHARED_COUNT = 30;
const SHARED_NAMES = Array.from({ length: SHARED_COUNT }, (_, index) => `t${index}`);

export class Temporaries {
  private declared = 0;
  private readonly unshared: string[] = [];

  /** A variable that is none of the set `inUse`. */
  allocate(inUse: number, type: Type | undefined): Variable {
    const bit = ~inUse & (inUse + 1);
    const index = 31 - Math.clz32(bit);
    if (index < SHARED_COUNT) {
      this.declared |= bit;
      return new Variable(SHARED_NAMES[index], bit, type);
    }
    const name = `t${SHARED_COUNT + this.unshared.length}`;
    this.unshared.push(name);
    return new Variable(name, 0, type);
  }

  names(): string[] {
    return [...SHARED_NAMES.filter((_, index) => this.declared & (1 << index)), ...this.unshared];
  }
}

/** Calls `visit` for a value and for each value inside it. */
function forEachPart(value: Value, heap: Heap | undefined, visit: (part: Value) => void): void {
  visit(value);
  if (value.tag === "test") {
    forEachPart(value.left, heap, visit);
    forEachPart(value.right, heap, visit);
  } else if (value.tag === "virtual") {
    if (value.home !== undefined) visit(value.home);
    const parts = value.kind === "array" ? elementsIn(heap, value) : value.parts;
    if (parts !== undefined) for (const part of parts) forEachPart(part, heap, visit);
  }
}

/** Visits all that the given registers and the path's callers hold. */
export function forEachLive(
  path: Path,
  live: readonly number[],
  visit: (part: Value) => void,
): void {
  const { heap, registers } = path;
  for (let index = 0; index < live.length; index++)
    forEachPart(registers[live[index]], heap, visit);
  for (let held = path.call.held; held !== undefined; held = held.rest) {
    forEachPart(held.first, heap, visit);
  }
}

/** The set of temporaries that a value occupies. */
export function bitsOf(value: Value, heap: Heap | undefined): number {
  if (value.tag === "constant") return 0;
  if (value.tag === "variable") return value.bit;
  if (value.tag === "test") return bitsOf(value.left, heap) | bitsOf(value.right, heap);
  if (value.kind === "frame" || value.kind === "arguments") return 0;
  const parts = value.kind === "array" ? elementsIn(heap, value) : value.parts;
  return (value.home?.bit ?? 0) | (parts === undefined ? 0 : bitsOfAll(parts, heap));
}

export function bitsOfAll(values: readonly Value[], heap: Heap | undefined): number {
  let bits = 0;
  for (let index = 0; index < values.length; index++) bits |= bitsOf(values[index], heap);
  return bits;
}

/** The set that the given registers, but for one, and the path's callers occupy. */
export function bitsInUse(path: Path, live: readonly number[], except: number = -1): number {
  const { heap, registers } = path;
  let bits = 0;
  for (let index = 0; index < live.length; index++) {
    if (live[index] !== except) bits |= bitsOf(registers[live[index]], heap);
  }
  for (let held = path.call.held; held !== undefined; held = held.rest) {
    bits |= bitsOf(held.first, heap);
  }
  return bits;
}
