/** Subtraction, multiplication and negation. They follow the pattern that `AddNode` explains. */
import {
  ArithmeticException,
  asInt,
  type int,
  multiplyExact,
  negateExact,
  normalizeInteger,
  Specialization,
  subtractExact,
} from "perigord";
import type { Real } from "../../runtime/types";
import { Float, type Integer } from "../../runtime/values";
import { Binary, Unary } from "../expression";

export abstract class SubtractNode extends Binary {
  override readonly operator = "-";

  /** Chosen for small integers, until the first overflow. */
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return subtractExact(left, right);
  }

  /** Takes over after an overflow. */
  @Specialization
  overflowing(left: int, right: int): Integer {
    const difference = left - right;
    return Number.isSafeInteger(difference) ? asInt(difference) : BigInt(left) - BigInt(right);
  }

  /** Chosen for integers of which one is big. */
  @Specialization({ guards: ["isEitherBig"] })
  big(left: Integer, right: Integer): Integer {
    return normalizeInteger(BigInt(left) - BigInt(right));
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

export abstract class MultiplyNode extends Binary {
  override readonly operator = "*";

  /** Chosen for small integers, until the first overflow. */
  @Specialization({ rewriteOn: [ArithmeticException] })
  ints(left: int, right: int): int {
    return multiplyExact(left, right);
  }

  /** Takes over after an overflow. */
  @Specialization
  overflowing(left: int, right: int): Integer {
    const product = left * right + 0; // Adding 0 turns -0 into 0.
    return Number.isSafeInteger(product) ? asInt(product) : BigInt(left) * BigInt(right);
  }

  /** Chosen for integers of which one is big. */
  @Specialization({ guards: ["isEitherBig"] })
  big(left: Integer, right: Integer): Integer {
    return normalizeInteger(BigInt(left) * BigInt(right));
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
