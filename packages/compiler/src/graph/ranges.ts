/**
 * Intervals of whole numbers, for the compiler and for kernels. To the compiler, one that holds 0
 * may hold -0 too.
 */
import type { Operator } from "perigord/ir";

export interface Range {
  readonly min: number;
  readonly max: number;
}

const MAX = Number.MAX_SAFE_INTEGER;
export const SAFE: Range = { min: -MAX, max: MAX };
export const INT32: Range = { min: -(2 ** 31), max: 2 ** 31 - 1 };
const UINT32: Range = { min: 0, max: 2 ** 32 - 1 };
const NATURAL: Range = { min: 0, max: MAX };

export function isWithin(inner: Range | undefined, outer: Range): boolean {
  return inner !== undefined && inner.min >= outer.min && inner.max <= outer.max;
}

export function hull(a: Range, b: Range): Range {
  return isWithin(b, a) ? a : { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}

export function overlap(a: Range, b: Range): Range {
  return isWithin(a, b) ? a : { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) };
}

/** The next of a short ladder of ranges, so that a loop's passes soon find one that holds. */
export function coarsen(range: Range | undefined): Range | undefined {
  return [NATURAL, SAFE].find((step) => isWithin(range, step));
}

export function magnitude({ min, max }: Range): number {
  return Math.max(-min, max);
}

/** The values from zero toward those of `range`, up to `limit` away. */
export function towardZero({ min, max }: Range, limit: number = Infinity): Range {
  return { min: Math.max(Math.min(min, 0), -limit), max: Math.min(Math.max(max, 0), limit) };
}

export function sum(a: Range, b: Range): Range {
  return { min: a.min + b.min, max: a.max + b.max };
}

export function difference(a: Range, b: Range): Range {
  return { min: a.min - b.max, max: a.max - b.min };
}

export function product(a: Range, b: Range): Range {
  return corners(a, b, (x, y) => x * y);
}

/** The results of a function that is monotonic in each operand. Neither end is -0. */
export function corners(a: Range, b: Range, apply: (x: number, y: number) => number): Range {
  const ends = [apply(a.min, b.min), apply(a.min, b.max), apply(a.max, b.min), apply(a.max, b.max)];
  return { min: Math.min(...ends) + 0, max: Math.max(...ends) + 0 };
}

/** The result of an operator on numbers. Rounding is monotonic, so computing the ends is enough. */
export function rangeOfResult(
  operator: Operator,
  a: Range | undefined,
  b: Range | undefined,
): Range | undefined {
  if (operator === ">>>") return UINT32;
  if (operator === "&" && isWithin(b, { min: 0, max: INT32.max })) return towardZero(b!);
  if (["|", "&", "^", "<<", ">>", "~"].includes(operator)) return INT32;
  if (a === undefined || b === undefined) return undefined;
  switch (operator) {
    case "+":
      return ifFinite(sum(a, b));
    case "-":
      return ifFinite(difference(a, b));
    case "*":
      return ifFinite(product(a, b));
    default:
      return undefined;
  }
}

function ifFinite(range: Range): Range | undefined {
  return Number.isFinite(magnitude(range)) ? range : undefined;
}

/** `a + gap <= b`, which is how whole numbers compare. */
export interface Ordering {
  readonly isSwapped: boolean;
  readonly gap: 0 | 1;
}

/** What it means for a comparison of whole numbers to have this outcome. */
export function orderingOf(operator: Operator | undefined, holds: boolean): Ordering | undefined {
  if (operator !== "<" && operator !== "<=" && operator !== ">" && operator !== ">=")
    return undefined;
  return {
    isSwapped: operator.startsWith(">") === holds,
    gap: (operator.length === 1) === holds ? 1 : 0,
  };
}
