import {
  cached,
  divideExact,
  type int,
  type Integer,
  IntegerArithmetic,
  remainderExact,
  Specialization,
  transferToInterpreter,
} from "perigord";
import { runtimeError } from "../../runtime/errors";
import type { Real } from "../../runtime/types";
import { Float, type Value } from "../../runtime/values";
import { Binary } from "../expression";

/** What `/` and `%` share. Subclasses inherit a specialization as they do any other method. */
export abstract class Division extends Binary {
  /** Chosen for an integer over zero. With a float the result is an infinity or NaN instead. */
  @Specialization({ guards: ["isByZero"] })
  byZero(_left: Integer, _right: Integer): never {
    transferToInterpreter();
    throw runtimeError(this, "division by zero");
  }

  isByZero(_left: Value, right: Value): boolean {
    return right === 0 || right === 0n;
  }
}

/** The quotient of integers is truncated toward zero. */
export abstract class DivideNode extends Division {
  override readonly operator = "/";

  /** Chosen for small integers. The result cannot overflow. */
  @Specialization({ guards: ["!isByZero"] })
  ints(left: int, right: int): int {
    return divideExact(left, right);
  }

  /** Chosen for integers of which one is big. */
  @Specialization({ guards: ["isEitherBig", "!isByZero"] })
  big(left: Integer, right: Integer, arithmetic = cached(new IntegerArithmetic())): Integer {
    return arithmetic.divide(left, right);
  }

  /** Chosen for a float and any number. */
  @Specialization
  floatAndReal(left: Float, right: Real): Float {
    return new Float(left.value / right);
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): Float {
    return new Float(left / right.value);
  }
}

/** The remainder has the sign of the dividend. */
export abstract class RemainderNode extends Division {
  override readonly operator = "%";

  /** Chosen for small integers. The result cannot overflow. */
  @Specialization({ guards: ["!isByZero"] })
  ints(left: int, right: int): int {
    return remainderExact(left, right);
  }

  /** Chosen for integers of which one is big. */
  @Specialization({ guards: ["isEitherBig", "!isByZero"] })
  big(left: Integer, right: Integer, arithmetic = cached(new IntegerArithmetic())): Integer {
    return arithmetic.remainder(left, right);
  }

  /** Chosen for a float and any number. */
  @Specialization
  floatAndReal(left: Float, right: Real): Float {
    return new Float(left.value % right);
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): Float {
    return new Float(left % right.value);
  }
}
