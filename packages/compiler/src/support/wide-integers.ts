/**
 * Integers past 2^53 without bigints, for compiled code to call. An expression is evaluated twice:
 * in doubles, which gives an approximation, and modulo 2^32, which gives the exact low bits. While
 * the approximation is off by less than 2^31, the two together determine the value.
 *
 *     2^60 + 3     approximation 2^60, low 3
 */

/**
 * If an expression stays below this limit with every term taken as positive, its few roundings add
 * up to less than 2^30.
 */
export const WIDE_LIMIT = 2 ** 80;

const SURELY_POSITIVE = 2 ** 31;
export const SURELY_SAFE = 2 ** 52;

function errorOf(approximation: number, low: number): number {
  return (low - (approximation | 0)) | 0;
}

/** The nearest double, which is the value itself if that is a safe integer. */
export function wideValue(approximation: number, low: number): number {
  return approximation + errorOf(approximation, low);
}

function toBigInt(approximation: number, low: number): bigint {
  return BigInt(approximation) + BigInt(errorOf(approximation, low));
}

function isQuick(approximation: number, divisor: number): boolean {
  return approximation > SURELY_POSITIVE && divisor > 0 && divisor < SURELY_SAFE;
}

/** What is left after taking away `quotient`, which is nearly the true one, times the divisor. */
function excess(approximation: number, low: number, divisor: number, quotient: number): number {
  return wideValue(approximation - quotient * divisor, low - Math.imul(quotient, divisor));
}

/** As `Number(value % BigInt(divisor))`, for a safe divisor other than 0. */
export function wideRemainder(approximation: number, low: number, divisor: number): number {
  if (!isQuick(approximation, divisor)) return otherRemainder(approximation, low, divisor);
  const rest = excess(approximation, low, divisor, Math.floor(approximation / divisor));
  return rest >= 0 && rest < divisor ? rest : rest - Math.floor(rest / divisor) * divisor;
}

function otherRemainder(approximation: number, low: number, divisor: number): number {
  if (Math.abs(approximation) < SURELY_SAFE) return (wideValue(approximation, low) % divisor) + 0;
  return Number(toBigInt(approximation, low) % BigInt(divisor));
}

/** As `Number(value / BigInt(divisor))`, for a safe divisor other than 0. */
export function wideQuotient(approximation: number, low: number, divisor: number): number {
  const quotient = Math.floor(approximation / divisor);
  if (isQuick(approximation, divisor) && quotient < SURELY_SAFE) {
    const rest = excess(approximation, low, divisor, quotient);
    return rest >= 0 && rest < divisor ? quotient : quotient + Math.floor(rest / divisor);
  }
  if (Math.abs(approximation) < SURELY_SAFE)
    return Math.trunc(wideValue(approximation, low) / divisor) + 0;
  return Number(toBigInt(approximation, low) / BigInt(divisor));
}
