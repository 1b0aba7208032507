/** The two operations on a double's bits that the elementary functions need. Kernels have both. */

const bits = new DataView(new ArrayBuffer(8));

/** The sign, the exponent and the first 20 bits of the fraction, as a signed integer. */
export function highWord(x: number): number {
  bits.setFloat64(0, x, true);
  return bits.getInt32(4, true);
}

/** Writing half a double and reading it whole would stall the processor, so these are looked up. */
const POWERS = tabulatePowers();

function tabulatePowers(): Float64Array {
  const powers = new Float64Array(2048);
  powers[1] = 2.2250738585072014e-308;
  for (let field = 2; field < powers.length; field++) powers[field] = 2 * powers[field - 1];
  return powers;
}

/** `2^k`, for `k` from -1022 to 1023. Any other wraps as the exponent's eleven bits do. */
export function powerOfTwo(k: number): number {
  return POWERS[(k + 1023) & 2047];
}
