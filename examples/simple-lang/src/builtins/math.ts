import {
  asInt,
  type int,
  NodeField,
  pow,
  Specialization,
  transferToInterpreter,
  type Integer,
} from "perigord";
import { Binary, Unary } from "../nodes/expression";
import { runtimeError } from "../runtime/errors";
import type { Real } from "../runtime/types";
import { Float } from "../runtime/values";

/** `sqrt`, `exp`, `log`, `sin` and `cos`. The function is a constant, so it is called directly. */
@NodeField("operation")
export abstract class FloatFunctionBuiltin extends Unary {
  declare readonly operation: (x: number) => number;

  @Specialization
  apply(x: Real): Float {
    return new Float(this.operation(x));
  }
}

export abstract class PowBuiltin extends Binary {
  @Specialization
  power(base: Real, exponent: Real): Float {
    return new Float(pow(base, exponent));
  }
}

export abstract class ToFloatBuiltin extends Unary {
  @Specialization
  convert(x: Real): Float {
    return new Float(x);
  }
}

export abstract class ToIntBuiltin extends Unary {
  @Specialization
  int(x: int): int {
    return x;
  }

  @Specialization
  big(x: bigint): bigint {
    return x;
  }

  /** Chosen when the result is a small integer. */
  @Specialization({ guards: ["isSmall"] })
  smallFloat(x: Float): int {
    return asInt(Math.trunc(x.value) + 0); // Adding 0 turns -0 into 0.
  }

  /** Chosen for any other float. One that large has no fraction. */
  @Specialization({ guards: ["!isSmall"] })
  largeFloat(x: Float): bigint {
    if (Number.isFinite(x.value)) return BigInt(x.value);
    transferToInterpreter();
    throw runtimeError(this, `${x.value} has no integer value`);
  }

  isSmall(x: Float): boolean {
    return Math.abs(x.value) <= Number.MAX_SAFE_INTEGER;
  }
}

export abstract class AbsBuiltin extends Unary {
  @Specialization
  int(x: int): int {
    return asInt(Math.abs(x));
  }

  @Specialization
  big(x: bigint): bigint {
    return x < 0n ? -x : x;
  }

  @Specialization
  float(x: Float): Float {
    return new Float(Math.abs(x.value));
  }
}

export abstract class FloorBuiltin extends Unary {
  @Specialization
  integer(x: Integer): Integer {
    return x;
  }

  @Specialization
  float(x: Float): Float {
    return new Float(Math.floor(x.value));
  }
}

/** `min` and `max`, as `choose` is `Math.min` or `Math.max`. */
@NodeField("choose")
export abstract class ExtremumBuiltin extends Binary {
  declare readonly choose: (left: number, right: number) => number;

  /** Chosen for small integers. */
  @Specialization
  ints(left: int, right: int): int {
    return asInt(this.choose(left, right));
  }

  /** Chosen for integers of which one is big. `choose` cannot take those, so it gets their order. */
  @Specialization({ guards: ["isEitherBig"] })
  big(left: Integer, right: Integer): Integer {
    return this.choose(0, left < right ? 1 : -1) === 0 ? left : right;
  }

  /** Chosen for a float and any number. */
  @Specialization
  floatAndReal(left: Float, right: Real): Float {
    return new Float(this.choose(left.value, right));
  }

  /** Chosen for an integer and a float. */
  @Specialization
  realAndFloat(left: Real, right: Float): Float {
    return new Float(this.choose(left, right.value));
  }
}
