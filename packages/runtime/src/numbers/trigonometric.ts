/**
 * `sin` and `cos`, within one unit in the last place and the same on every tier, as `exp` is.
 * With `x = k * pi/2 + r` and `|r| <= pi/4`, each is Taylor's series for the sine or the cosine of
 * `r`, as `k` decides. Nearly all of `x` may cancel, so `r` is kept as a pair of doubles.
 */
import { nearestInteger, sumError } from "./rounding";

/** Pi/2 in pieces. The first four have 26 bits, so their products with `k` are exact. */
const PIECE_1 = 1.5707963109016418;
const PIECE_2 = 1.5893254712295857e-8;
const PIECE_3 = 6.123233601181349e-17;
const PIECE_4 = 3.945554081778929e-24;
const PIECE_5 = 8.4784276603689e-32;
const TWO_OVER_PI = 0.6366197723675814;
/** Below this, `k` has at most 27 bits. */
const REACH_OF_PIECES = 2e8;

/** Enough for the largest double, the closest that any comes to a multiple, and a pair's bits. */
const FRACTION_BITS = 1280n;
let exactHalfPi: bigint | undefined;

export function sin(x: number): number {
  return x === 0 ? x : shiftedSine(x, 0);
}

export function cos(x: number): number {
  return shiftedSine(x, 1);
}

/** `sin(x + quarters * pi/2)` */
function shiftedSine(x: number, quarters: number): number {
  if (!(Math.abs(x) < REACH_OF_PIECES)) {
    return Number.isFinite(x) ? shiftedSineOfHuge(x, quarters) : NaN;
  }
  const k = nearestInteger(x * TWO_OVER_PI);
  const exact = x - k * PIECE_1 - k * PIECE_2;
  const third = k * -PIECE_3;
  const fourth = k * -PIECE_4;
  const near = exact + third;
  const r = near + fourth;
  const low = sumError(exact, third, near) + sumError(near, fourth, r) - k * PIECE_5;
  return sineInQuadrant((k | 0) + quarters, r, low);
}

function sineInQuadrant(quadrant: number, r: number, low: number): number {
  const z = r * r;
  const z2 = z * z;
  let value: number;
  if ((quadrant & 1) === 0) {
    const first = 1 / 120 - z * (1 / 5040) + z2 * (1 / 362880 - z * (1 / 39916800));
    const second = 1 / 6227020800 - z * (1 / 1307674368000) + z2 * (1 / 355687428096000);
    const cube = r * z;
    value = r + (cube * z * (first + z2 * z2 * second) + low * (1 - 0.5 * z) - cube * (1 / 6));
  } else {
    const first = 1 / 24 - z * (1 / 720) + z2 * (1 / 40320 - z * (1 / 3628800));
    const second = 1 / 479001600 - z * (1 / 87178291200) + z2 * (1 / 20922789888000);
    const head = 1 - 0.5 * z;
    value = head + (1 - head - 0.5 * z + (z2 * (first + z2 * z2 * second) - r * low));
  }
  return (quadrant & 2) === 0 ? value : -value;
}

/**
 * Reduces in fixed point. A kernel hands an iteration that gets here to the CPU.
 * @NeverInline
 */
export function shiftedSineOfHuge(x: number, quarters: number): number {
  const halfPi = (exactHalfPi ??= 8n * arctangentOfInverse(5n) - 2n * arctangentOfInverse(239n));
  const whole = Math.trunc(x);
  const fixed =
    (BigInt(whole) << FRACTION_BITS) + (BigInt((x - whole) * 2 ** 32) << (FRACTION_BITS - 32n));
  const k = (2n * fixed + (x > 0 ? halfPi : -halfPi)) / (2n * halfPi);
  const rest = (fixed - k * halfPi) >> (FRACTION_BITS - 256n);
  const high = Number(rest);
  const low = Number(rest - BigInt(high));
  return sineInQuadrant(Number(k & 3n) + quarters, high / 2 ** 256, low / 2 ** 256);
}

/** @NeverInline */
function arctangentOfInverse(n: bigint): bigint {
  let sum = 0n;
  for (let power = (1n << FRACTION_BITS) / n, odd = 1n; power !== 0n; odd += 2n) {
    sum += power / odd;
    power /= -n * n;
  }
  return sum;
}
