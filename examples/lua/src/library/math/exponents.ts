/** Exact arithmetic on the binary exponent of a double. */

const MIN_NORMAL = 2 ** -1022;
const bits = new DataView(new ArrayBuffer(8));

/**
 * The `e` for which `x = m * 2^e` with `0.5 <= |m| < 1`. `x` is finite and not zero.
 * @Leaf
 */
export function exponentOf(x: number): number {
  if (Math.abs(x) < MIN_NORMAL) return exponentOf(x * 2 ** 64) - 64;
  bits.setFloat64(0, x);
  return ((bits.getUint16(0) >> 4) & 0x7ff) - 1022;
}

/**
 * `x * 2^exponent`, rounded once, also where `2^exponent` is no double.
 * @Leaf
 */
export function scale(x: number, exponent: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  const own = exponentOf(x);
  const target = Math.max(-1100, Math.min(own + exponent, 1100));
  return timesPowerOfTwo(timesPowerOfTwo(x, -own), target);
}

/** In two halves, each of which is a normal double. */
function timesPowerOfTwo(x: number, exponent: number): number {
  const half = exponent >> 1;
  return x * powerOfTwo(half) * powerOfTwo(exponent - half);
}

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}
