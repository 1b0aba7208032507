import { type int, Specialization, type Integer } from "perigord";
import type { Real } from "../../runtime/types";
import type { Float } from "../../runtime/values";
import { Binary } from "../expression";

/**
 * `<`, `<=`, `>` and `>=`. They share their specializations, and differ in one ordinary method,
 * which the compiler inlines since it knows each node's class.
 */
export abstract class Comparison extends Binary {
  abstract compare(left: number | bigint, right: number | bigint): boolean;

  /** Chosen for small integers. */
  @Specialization
  ints(left: int, right: int): boolean {
    return this.compare(left, right);
  }

  /** Chosen for integers of which one is big. JavaScript compares the two kinds exactly. */
  @Specialization({ guards: ["isEitherBig"] })
  big(left: Integer, right: Integer): boolean {
    return this.compare(left, right);
  }

  /** Chosen for a float and any number. */
  @Specialization
  floatAndReal(left: Float, right: Real): boolean {
    return this.compare(left.value, right);
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): boolean {
    return this.compare(left, right.value);
  }
}

export abstract class LessNode extends Comparison {
  override readonly operator = "<";

  compare(left: number | bigint, right: number | bigint): boolean {
    return left < right;
  }
}

export abstract class LessOrEqualNode extends Comparison {
  override readonly operator = "<=";

  compare(left: number | bigint, right: number | bigint): boolean {
    return left <= right;
  }
}

// The standard defines the other two as negations, and so their type errors name the opposite.

export abstract class GreaterNode extends Comparison {
  override readonly operator = "<=";

  compare(left: number | bigint, right: number | bigint): boolean {
    return left > right;
  }
}

export abstract class GreaterOrEqualNode extends Comparison {
  override readonly operator = "<";

  compare(left: number | bigint, right: number | bigint): boolean {
    return left >= right;
  }
}
