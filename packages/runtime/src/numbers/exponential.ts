/**
 * `exp`, `log` and `pow`, within one unit in the last place. Those of `Math` differ between engines,
 * and no GPU has them. These use only operations that IEEE 754 defines to the bit, and kernels are
 * compiled from this very code, so every tier gives the same result.
 *
 *     exp x   = 2^k * exp r            x = k ln 2 + r, |r| <= ln 2 / 2; then Taylor's series
 *     log x   = k ln 2 + 2 atanh s     x = 2^k * m, s = (m - 1) / (m + 1), |s| < 0.172
 *     pow x y = exp (y * log x)        with the logarithm and the product as pairs of doubles
 *
 * Polynomials are grouped in pairs of terms, which a processor evaluates side by side.
 */
import { highWord, powerOfTwo } from "./float-bits";
import { nearestInteger, productError } from "./rounding";

/** Of 40 bits, so that its product with any exponent is exact. */
const LN2_HIGH = 0.6931471805592082;
const LN2_LOW = 7.371002565167799e-13;
const TWO_THIRDS_LOW = 3.700743415417188e-17;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
const TWO_TO_THE_64 = 18446744073709551616;
const HIGH_WORD_OF_SQRT_HALF = 0x3fe6a09e;

export function exp(x: number): number {
  return expOfPair(x, 0);
}

export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : NaN;
  const k = exponentOf(x);
  const f = scale(x, 0 - k) - 1;
  const s = f / (2 + f);
  const z = s * s;
  const half = 0.5 * f * f;
  // Since 2s = f - half + s * half, the rounding of s touches only small terms.
  const small = s * (half + z * (2 / 3) + z * z * atanhTail(z)) + k * LN2_LOW;
  return k * LN2_HIGH + (f - (half - small));
}

/** Its special cases are those of `Math.pow`. */
export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  if (y === 0) return 1;
  if (x === 2 && Math.floor(y) === y && Math.abs(y) < 1023) return powerOfTwo(y);
  if (x > 0 && x < Infinity && Math.abs(y) < TWO_TO_THE_64) return positivePower(x, y);
  const size = Math.abs(x);
  const isWhole = Math.floor(y) === y;
  if (x !== x || y !== y || (x < 0 && size < Infinity && !isWhole)) return NaN;
  if (size === 1 && Math.abs(y) === Infinity) return NaN;
  const isOdd = isWhole && Math.floor(y * 0.5) !== y * 0.5;
  const sign = isOdd && highWord(x) < 0 ? -1 : 1;
  if (size === 1) return sign;
  if (size > 0 && size < Infinity && Math.abs(y) < TWO_TO_THE_64) {
    return sign * positivePower(size, y);
  }
  return sign * (size > 1 === y > 0 ? Infinity : 0);
}

function positivePower(x: number, y: number): number {
  const k = exponentOf(x);
  const f = scale(x, 0 - k) - 1;
  const divisor = 2 + f;
  const s = f / divisor;
  const back = s * divisor;
  const sLow = (f - back - productError(s, divisor, back) - s * (f - (divisor - 2))) / divisor;

  const z = s * s;
  const cube = z * s;
  const cubeLow = productError(z, s, cube) + productError(s, s, z) * s;
  const tail = z * atanhTail(z);
  const factor = 2 / 3 + tail;
  const factorLow = 2 / 3 - factor + tail + TWO_THIRDS_LOW;
  const term = cube * factor;
  const termLow = productError(cube, factor, term) + cubeLow * factor + cube * factorLow;

  const series = 2 * s + term;
  const seriesLow = 2 * s - series + term + termLow + 2 * sLow * (1 + z + z * z);
  const rough = k * LN2_HIGH + series;
  const roughLow = k * LN2_HIGH - rough + series + seriesLow + k * LN2_LOW;
  const logarithm = rough + roughLow;
  const product = y * logarithm;
  const logarithmLow = rough - logarithm + roughLow;
  return expOfPair(product, productError(y, logarithm, product) + y * logarithmLow);
}

function expOfPair(x: number, low: number): number {
  if (!(Math.abs(x) < 750)) return x > 0 ? Infinity : x < 0 ? 0 : x;
  const k = nearestInteger(x * Math.LOG2E);
  const exact = x - k * LN2_HIGH;
  const rest = low - k * LN2_LOW;
  const r = exact + rest;
  const r2 = r * r;
  const r4 = r2 * r2;
  const first = 1 / 6 + r * (1 / 24) + r2 * (1 / 120 + r * (1 / 720));
  const second = 1 / 5040 + r * (1 / 40320) + r2 * (1 / 362880 + r * (1 / 3628800));
  const third = 1 / 39916800 + r * (1 / 479001600) + r2 * (1 / 6227020800);
  const tail = r2 * (0.5 + r * (first + r4 * (second + r4 * third)));
  const head = 1 + exact;
  return scale(head + (1 - head + exact + rest + tail), k | 0);
}

/** `(2 atanh s - 2s - 2s^3 / 3) / s^5`, for `z = s^2`. */
function atanhTail(z: number): number {
  const z2 = z * z;
  const z4 = z2 * z2;
  const first = 2 / 7 + z * (2 / 9) + z2 * (2 / 11 + z * (2 / 13));
  const second = 2 / 15 + z * (2 / 17) + z2 * (2 / 19 + z * (2 / 21));
  return 2 / 5 + z * (first + z4 * (second + z4 * (2 / 23 + z * (2 / 25))));
}

/** The `k` that brings `x / 2^k` between the roots of one half and of two. */
function exponentOf(x: number): number {
  if (x >= SMALLEST_NORMAL) return (highWord(x) - HIGH_WORD_OF_SQRT_HALF) >> 20;
  return ((highWord(x * TWO_TO_THE_64) - HIGH_WORD_OF_SQRT_HALF) >> 20) - 64;
}

/** `x * 2^k`, rounded once. */
function scale(x: number, k: number): number {
  if (k > -1023 && k < 1024) return x * powerOfTwo(k);
  return x * powerOfTwo(k >> 1) * powerOfTwo((k + 1) >> 1);
}
