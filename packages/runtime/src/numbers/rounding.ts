/** What floating operations round away, recovered exactly and without a fused multiply-add. */

/** `a + b - sum`, where `sum` is the rounded `a + b`. */
export function sumError(a: number, b: number, sum: number): number {
  const partOfB = sum - a;
  return a - (sum - partOfB) + (b - partOfB);
}

/** `a * b - product`, where `product` is the rounded `a * b`. Halves multiply exactly. */
export function productError(a: number, b: number, product: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function upperHalf(x: number): number {
  const spread = x * 134217729; // 2^27 + 1
  return spread - (spread - x);
}

/** For a magnitude below 2^51. Beside 1.5 * 2^52 there is no room for a fraction. */
export function nearestInteger(x: number): number {
  return x + 6755399441055744 - 6755399441055744;
}
