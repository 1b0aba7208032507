/** Subtraction, multiplication and negation. They follow the pattern that `AddNode` explains. */
import {
  ArithmeticException,
  cached,
  type int,
  type Integer,
  IntegerArithmetic,
  multiplyExact,
  negateExact,
  Specialization,
  subtractExact,
  transferToInterpreter,
} from "perigord";
import type { Real } from "../../runtime/types";
import { Float } from "../../runtime/values";
import { Binary, Unary } from "../expression";

export abstract class SubtractNode extends Binary {
  override readonly operator = "-";

  /** Chosen for small integers, until the first overflow. */
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return subtractExact(left, right);
  }

  /** Takes over after an overflow, or when an operand is big. */
  @Specialization({ replaces: ["ints"] })
  integers(left: Integer, right: Integer, arithmetic = cached(new IntegerArithmetic())): Integer {
    return arithmetic.subtract(left, right);
  }

  /** Chosen for a float and any number. */
  @Specialization
  floatAndReal(left: Float, right: Real): Float {
    return new Float(left.value - right);
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): Float {
    return new Float(left - right.value);
  }
}

export const HUGE = 1n << 16_384n;
/** To multiply by one hexadecimal digit of a huge integer takes about as long as to copy so many bytes. */
export const WORK_PER_DIGIT = 1000;

export abstract class MultiplyNode extends Binary {
  override readonly operator = "*";

  /** Chosen for small integers, until the first overflow. */
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return multiplyExact(left, right);
  }

  /** Takes over after an overflow, or when an operand is big. */
  @Specialization({ replaces: ["ints"] })
  integers(left: Integer, right: Integer, arithmetic = cached(new IntegerArithmetic())): Integer {
    const { safepoints } = this.getContext();
    if (safepoints.isTimed && typeof right === "bigint" && (right > HUGE || right < -HUGE)) {
      transferToInterpreter();
      // Squaring makes each step three times as slow as the last, so a timeout must look out early.
      safepoints.noteSize(WORK_PER_DIGIT * right.toString(16).length);
    }
    return arithmetic.multiply(left, right);
  }

  /** Chosen for a float and any number. */
  @Specialization
  floatAndReal(left: Float, right: Real): Float {
    return new Float(left.value * right);
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): Float {
    return new Float(left * right.value);
  }
}

/** The range of `int` is symmetric, so negation keeps an integer's form. */
export abstract class NegateNode extends Unary {
  override readonly operator = "-";

  @Specialization
  int(operand: int): int {
    return negateExact(operand);
  }

  @Specialization
  big(operand: bigint): bigint {
    return -operand;
  }

  @Specialization
  float(operand: Float): Float {
    return new Float(-operand.value);
  }
}
