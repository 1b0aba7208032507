/** What is known of a value before a launch, and what the standard builtins make of that. */
import { intervals } from "perigord/compiler";
import type { ScalarType } from "perigord/runtime/internal";

/** Finite bounds mean a whole number other than -0. A boolean is 0 or 1. */
export interface Range extends intervals.Range {
  readonly excludesZero?: boolean;
  /** Only on a builtin's result: it may be -0 after all. */
  readonly mayBeNegativeZero?: boolean;
}

/** Is given finite ranges only. */
export type RangeRule = (a: Range, b: Range) => Range;

export const { difference, isWithin, magnitude, sum } = intervals;
const { corners, towardZero } = intervals;

export const MAX_SAFE = Number.MAX_SAFE_INTEGER;
export const TRUE = exactly(1);
export const FALSE = exactly(0);

export const WHOLE_TYPE: Readonly<Record<ScalarType, Range>> = {
  bool: between(0, 1),
  i32: intervals.INT32,
  i64: intervals.SAFE,
  f64: between(-Infinity, Infinity),
};

export function between(min: number, max: number): Range {
  return { min, max };
}

export function exactly(value: number): Range {
  return between(value, value);
}

export function isWhole(range: Range): boolean {
  return isWithin(range, WHOLE_TYPE.i64);
}

/** The result has bounds only, since what one operand says of zero need not hold for the other. */
export function hull(a: Range, b: Range): Range {
  const { min, max } = intervals.hull(a, b);
  return between(min, max);
}

export function intersects(a: Range, b: Range): boolean {
  const { min, max } = intervals.overlap(a, b);
  return min <= max;
}

/** The narrowest type for a number in this range. */
export function typeFor(range: Range): ScalarType {
  return isWithin(range, WHOLE_TYPE.i32) ? "i32" : isWhole(range) ? "i64" : "f64";
}

function hasZero(range: Range): boolean {
  return intersects(range, FALSE) && !range.excludesZero;
}

function decided(isTrue: boolean, isFalse: boolean): Range {
  return isTrue ? TRUE : isFalse ? FALSE : WHOLE_TYPE.bool;
}

export const minimum: RangeRule = (a, b) => corners(a, b, Math.min);
export const maximum: RangeRule = (a, b) => corners(a, b, Math.max);
export const absolute: RangeRule = (a) => between(Math.max(a.min, -a.max, 0), magnitude(a));
export const same: RangeRule = (a) => a;
export const wrapped: RangeRule = (a) => (typeFor(a) === "i32" ? a : WHOLE_TYPE.i32);
export const less: RangeRule = (a, b) => decided(a.max < b.min, a.min >= b.max);
export const atMost: RangeRule = (a, b) => decided(a.max <= b.min, a.min > b.max);
export const opposite: RangeRule = (a) => decided(a.max === 0, a.min === 1);

export const equal: RangeRule = (a, b) => {
  const isZeroOnlyOnOneSide = isWithin(b, FALSE) && !hasZero(a);
  return decided(a.min === a.max && isWithin(b, a), !intersects(a, b) || isZeroOnlyOnOneSide);
};

export const negation: RangeRule = (a) => ({
  ...difference(FALSE, a),
  mayBeNegativeZero: hasZero(a),
});

export const product: RangeRule = (a, b) => ({
  ...intervals.product(a, b),
  mayBeNegativeZero: (hasZero(a) && b.min < 0) || (hasZero(b) && a.min < 0),
});

export const quotient: RangeRule = (a, b) => {
  if (hasZero(b)) return WHOLE_TYPE.f64;
  const range = intersects(b, FALSE)
    ? between(-magnitude(a), magnitude(a))
    : corners(a, b, (x, y) => Math.trunc(x / y));
  return { ...range, mayBeNegativeZero: a.min < 0 || b.min < 0 };
};

export const remainder: RangeRule = (a, b) => {
  if (hasZero(b)) return WHOLE_TYPE.f64;
  const { min, max } = towardZero(a, magnitude(b) - 1);
  return { min: min + 0, max, mayBeNegativeZero: a.min < 0 };
};

export const masked: RangeRule = (a, b) => {
  const bounds = [a, b].filter(({ min }) => min >= 0).map(({ max }) => max);
  return bounds.length === 0 ? WHOLE_TYPE.i32 : between(0, Math.min(...bounds));
};

export const shiftedDown: RangeRule = (a, b) =>
  b.min === b.max ? corners(a, b, (x, y) => x >> y) : hull(a, FALSE);
