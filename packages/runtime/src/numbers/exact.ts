/**
 * Exact arithmetic on safe integers. Each function gives the mathematical result, never -0, or
 * throws `ArithmeticException`: list that in a specialization's `rewriteOn`.
 */
import { transferToInterpreter } from "../speculation/directives";

declare const integer: unique symbol;

/** A whole number within ±(2^53 - 1), other than -0. */
export type int = number & { readonly [integer]: true };

/** A result is no safe integer, or a divisor is zero. It is no `Error`, so it is cheap to throw. */
export class ArithmeticException {}

/** Brands a literal, a length or another number that is known to be an `int`. */
export function asInt(value: number): int {
  return value as int;
}

export function isInt(value: unknown): value is int {
  return Number.isSafeInteger(value) && !Object.is(value, -0);
}

/**
 * The `@TypeCheck` for a language in which every JavaScript number is an `int`. It only tests
 * `typeof`, and the compiler takes the rest on trust.
 */
export function isPlainInt(value: unknown): value is int {
  return typeof value === "number";
}

/** Rounding is monotonic, so a result that looks safe was not rounded. */
function checkedInt(result: number): int {
  if (!Number.isSafeInteger(result)) throw new ArithmeticException();
  return result as int;
}

export function addExact(left: int, right: int): int {
  return checkedInt(left + right);
}

export function subtractExact(left: int, right: int): int {
  return checkedInt(left - right);
}

export function multiplyExact(left: int, right: int): int {
  return checkedInt(left * right + 0); // Adding 0 turns -0 into 0.
}

export function negateExact(value: int): int {
  return (0 - value) as int;
}

function checkDivisor(divisor: int): void {
  if (divisor !== 0) return;
  transferToInterpreter();
  throw new ArithmeticException();
}

/** Truncates toward zero. */
export function divideExact(left: int, right: int): int {
  checkDivisor(right);
  // V8 turns the first form into an integer division, or a multiplication for a constant divisor.
  const isSmall = (left | 0) === left && (right | 0) === right && right > 0;
  return asQuotient(isSmall ? (left / right) | 0 : Math.trunc(left / right) + 0, left, right);
}

/** Has the sign of the dividend. */
export function remainderExact(left: int, right: int): int {
  checkDivisor(right);
  if ((left | 0) === left && (right | 0) === right)
    return asRemainder((left % right) | 0, left, right);
  // On doubles `%` is a slow library call. This is exact, since the product is no larger than left.
  return asRemainder(left - Math.trunc(left / right) * right, left, right);
}

/** Tells the compiler where a value came from, and so how large it can be. */
export function asQuotient(quotient: number, _dividend: int, _divisor: int): int {
  return quotient as int;
}

/** Tells the compiler where a value came from, and so how large it can be. */
export function asRemainder(remainder: number, _dividend: int, _divisor: int): int {
  return remainder as int;
}

/** The one form of an unbounded integer: an `int` if it fits, or else the bigint itself. */
export function normalizeInteger(value: bigint): int | bigint {
  return value >= -9007199254740991n && value <= 9007199254740991n ? (Number(value) as int) : value;
}
