/** What is known of a value before a launch, and what the standard builtins make of that. */
import type { ScalarType } from "perigord/runtime/internal";

/** Finite bounds mean a whole number other than -0. A boolean is 0 or 1. */
export interface Range {
  readonly low: number;
  readonly high: number;
  readonly excludesZero?: boolean;
  /** Only on a builtin's result: it may be -0 after all. */
  readonly mayBeNegativeZero?: boolean;
}

/** Is given finite ranges only. */
export type RangeRule = (a: Range, b: Range) => Range;

export const MAX_SAFE = Number.MAX_SAFE_INTEGER;
export const TRUE = exactly(1);
export const FALSE = exactly(0);

export const WHOLE_TYPE: Readonly<Record<ScalarType, Range>> = {
  bool: between(0, 1),
  i32: between(-(2 ** 31), 2 ** 31 - 1),
  i64: between(-MAX_SAFE, MAX_SAFE),
  f64: between(-Infinity, Infinity),
};

export function between(low: number, high: number): Range {
  return { low, high };
}

export function exactly(value: number): Range {
  return between(value, value);
}

export function isWithin(inner: Range, outer: Range): boolean {
  return inner.low >= outer.low && inner.high <= outer.high;
}

export function isWhole(range: Range): boolean {
  return isWithin(range, WHOLE_TYPE.i64);
}

export function hull(a: Range, b: Range): Range {
  return between(Math.min(a.low, b.low), Math.max(a.high, b.high));
}

export function overlap(a: Range, b: Range): boolean {
  return a.low <= b.high && b.low <= a.high;
}

export function magnitude({ low, high }: Range): number {
  return Math.max(-low, high);
}

/** The narrowest type for a number in this range. */
export function typeFor(range: Range): ScalarType {
  return isWithin(range, WHOLE_TYPE.i32) ? "i32" : isWhole(range) ? "i64" : "f64";
}

function hasZero(range: Range): boolean {
  return overlap(range, FALSE) && !range.excludesZero;
}

function corners(a: Range, b: Range, apply: (x: number, y: number) => number): Range {
  const values = [a.low, a.high].flatMap((x) => [apply(x, b.low), apply(x, b.high)]);
  return between(Math.min(...values) + 0, Math.max(...values) + 0);
}

function decided(isTrue: boolean, isFalse: boolean): Range {
  return isTrue ? TRUE : isFalse ? FALSE : WHOLE_TYPE.bool;
}

export const sum: RangeRule = (a, b) => between(a.low + b.low, a.high + b.high);
export const difference: RangeRule = (a, b) => between(a.low - b.high, a.high - b.low);
export const minimum: RangeRule = (a, b) => corners(a, b, Math.min);
export const maximum: RangeRule = (a, b) => corners(a, b, Math.max);
export const absolute: RangeRule = (a) => between(Math.max(a.low, -a.high, 0), magnitude(a));
export const same: RangeRule = (a) => a;
export const wrapped: RangeRule = (a) => (typeFor(a) === "i32" ? a : WHOLE_TYPE.i32);
export const less: RangeRule = (a, b) => decided(a.high < b.low, a.low >= b.high);
export const atMost: RangeRule = (a, b) => decided(a.high <= b.low, a.low > b.high);
export const opposite: RangeRule = (a) => decided(a.high === 0, a.low === 1);

export const equal: RangeRule = (a, b) => {
  const isZeroOnlyOnOneSide = isWithin(b, FALSE) && !hasZero(a);
  return decided(a.low === a.high && isWithin(b, a), !overlap(a, b) || isZeroOnlyOnOneSide);
};

export const negation: RangeRule = (a) => ({
  ...difference(FALSE, a),
  mayBeNegativeZero: hasZero(a),
});

export const product: RangeRule = (a, b) => ({
  ...corners(a, b, (x, y) => x * y),
  mayBeNegativeZero: (hasZero(a) && b.low < 0) || (hasZero(b) && a.low < 0),
});

export const quotient: RangeRule = (a, b) => {
  if (hasZero(b)) return WHOLE_TYPE.f64;
  const range = overlap(b, FALSE)
    ? between(-magnitude(a), magnitude(a))
    : corners(a, b, (x, y) => Math.trunc(x / y));
  return { ...range, mayBeNegativeZero: a.low < 0 || b.low < 0 };
};

export const remainder: RangeRule = (a, b) => {
  if (hasZero(b)) return WHOLE_TYPE.f64;
  const most = magnitude(b) - 1;
  const range = between(Math.min(0, Math.max(a.low, -most)), Math.max(0, Math.min(a.high, most)));
  return { ...range, mayBeNegativeZero: a.low < 0 };
};

export const masked: RangeRule = (a, b) => {
  const bounds = [a, b].filter(({ low }) => low >= 0).map(({ high }) => high);
  return bounds.length === 0 ? WHOLE_TYPE.i32 : between(0, Math.min(...bounds));
};

export const shiftedDown: RangeRule = (a, b) =>
  b.low === b.high ? corners(a, b, (x, y) => x >> y) : hull(a, FALSE);
