import { Fallback, type int, type Integer, Specialization } from "perigord";
import type { Real } from "../../runtime/types";
import { Float, type Value } from "../../runtime/values";
import { Binary } from "../expression";

/** `left == right`. It never fails. */
export abstract class EqualNode extends Binary {
  /** Chosen for small integers. `identical` would do, but this tells the compiler their type. */
  @Specialization
  ints(left: int, right: int): boolean {
    return left === right;
  }

  /** Chosen for integers of which one is a bigint. It may be a small one, hence the `==`. */
  @Specialization({ guards: ["isEitherBig"] })
  big(left: Integer, right: Integer): boolean {
    return left == right;
  }

  /** Chosen for strings, whose type is worth knowing too. */
  @Specialization
  strings(left: string, right: string): boolean {
    return left === right;
  }

  /** Chosen for a test against null, which need not look at the left operand's type. */
  @Specialization
  toNull(left: Value, _right: null): boolean {
    return left === null;
  }

  /** Chosen for a float and any number. */
  @Specialization
  floatAndReal(left: Float, right: Real): boolean {
    return left.value === right;
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): boolean {
    return left === right.value;
  }

  /** Chosen for all else but floats, whose boxes have no identity, and bigints. */
  @Specialization({ guards: ["!isEitherFloat", "!isEitherBig"] })
  identical(left: Value, right: Value): boolean {
    return left === right;
  }

  /** What is left: a float or a bigint beside something that is no number. */
  @Fallback
  different(_left: Value, _right: Value): boolean {
    return false;
  }

  isEitherFloat(left: Value, right: Value): boolean {
    return left instanceof Float || right instanceof Float;
  }
}
