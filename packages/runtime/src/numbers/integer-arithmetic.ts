import { inInterpreter, transferToInterpreterAndInvalidate } from "../speculation/directives";
import { CompilationFinal } from "../speculation/fields";
import { ConditionProfile } from "../speculation/profiles";
import { divideExact, type int, remainderExact } from "./exact";

/** An unbounded integer. A bigint may be small, so compare two with `==` or `<`, not `===`. */
export type Integer = int | bigint;

/** Unlike `BigInt`, it cannot throw, and the compiler sees through it. */
export function intToBigInt(value: int): bigint {
  // V8 converts inline only what it knows to be an int32.
  return (value | 0) === value ? BigInt(value | 0) : BigInt(value);
}

export function toBigInt(value: Integer): bigint {
  return typeof value === "bigint" ? value : intToBigInt(value);
}

/**
 * Arithmetic on unbounded integers for one site, which is also a profile of that site: keep one in
 * `cached(...)`. It gives its results in one form wherever it can, since code that must test the
 * form after each step is several times slower. So a site that mostly overflows works in bigints
 * from the start, and one that has had a big result no longer makes ints of its small ones.
 * The compiler then sees whole expressions, and computes many without any bigint.
 */
export class IntegerArithmetic {
  /** Operations on two ints, by whether the result was one. */
  @CompilationFinal private fitted = 0;
  @CompilationFinal private overflowed = 0;
  @CompilationFinal private hadBigResult = false;
  private readonly leftForms = new ConditionProfile();
  private readonly rightForms = new ConditionProfile();

  add(left: Integer, right: Integer): Integer {
    if (this.areInts(left, right) && this.triesInts()) {
      const sum = (left as int) + (right as int);
      if (this.fits(sum)) return sum;
    }
    return this.narrow(toBigInt(left) + toBigInt(right));
  }

  subtract(left: Integer, right: Integer): Integer {
    if (this.areInts(left, right) && this.triesInts()) {
      const difference = (left as int) - (right as int);
      if (this.fits(difference)) return difference;
    }
    return this.narrow(toBigInt(left) - toBigInt(right));
  }

  multiply(left: Integer, right: Integer): Integer {
    if (this.areInts(left, right) && this.triesInts()) {
      const product = (left as int) * (right as int) + 0; // Adding 0 turns -0 into 0.
      if (this.fits(product)) return product;
    }
    return this.narrow(toBigInt(left) * toBigInt(right));
  }

  /** Truncates toward zero. `right` must not be zero. */
  divide(left: Integer, right: Integer): Integer {
    if (this.areInts(left, right)) return divideExact(left as int, right as int);
    return this.narrow(toBigInt(left) / toBigInt(right));
  }

  /** Has the sign of the dividend. `right` must not be zero. */
  remainder(left: Integer, right: Integer): Integer {
    if (this.areInts(left, right)) return remainderExact(left as int, right as int);
    return this.narrow(toBigInt(left) % toBigInt(right));
  }

  /** Also leaves out of compiled code the form that an operand has never had. */
  private areInts(left: Integer, right: Integer): boolean {
    const isLeftInt = this.leftForms.profile(typeof left === "number");
    return this.rightForms.profile(typeof right === "number") && isLeftInt;
  }

  private triesInts(): boolean {
    return inInterpreter() || this.fitted >= this.overflowed;
  }

  private fits(result: number): result is int {
    if (Number.isSafeInteger(result)) {
      if (inInterpreter()) this.fitted++;
      return true;
    }
    if (this.overflowed === 0) transferToInterpreterAndInvalidate();
    if (inInterpreter()) this.overflowed++;
    return false;
  }

  private narrow(result: bigint): Integer {
    if (this.hadBigResult) return result;
    const number = Number(result);
    if (Number.isSafeInteger(number)) return number as int;
    transferToInterpreterAndInvalidate();
    this.hadBigResult = true;
    return result;
  }
}
