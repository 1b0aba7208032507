import { cached, NeverInline, pow, Specialization } from "perigord";
import { type LuaError, operandError } from "../../runtime/errors";
import { toNumber, type Value } from "../../runtime/values";
import { BinaryEventNode } from "../dispatch/metamethod";
import { Binary, Unary } from "../expression";

/**
 * The six operators share their specializations, and differ in one method, which the compiler
 * inlines. Every number is a double. V8 finds out by itself which are small integers.
 */
export abstract class Arithmetic extends Binary {
  abstract readonly event: string;

  abstract compute(left: number, right: number): number;

  @Specialization
  numbers(left: number, right: number): number {
    return this.compute(left, right);
  }

  /** Chosen for strings that read as numbers. */
  @Specialization({ guards: ["!areNumbers", "areNumeric"] })
  strings(left: Value, right: Value): number {
    return this.compute(toNumber(left)!, toNumber(right)!);
  }

  @Specialization({ guards: ["!areNumeric"] })
  handlers(left: Value, right: Value, event = cached(new BinaryEventNode(this.event))): Value {
    return event.apply(left, right, this);
  }

  areNumeric(left: Value, right: Value): boolean {
    return typeof left !== "object" && typeof right !== "object" && bothReadAsNumbers(left, right);
  }

  @NeverInline
  withoutHandler(left: Value, right: Value): LuaError {
    const [value, operand] = toNumber(left) === undefined ? [left, this.left] : [right, this.right];
    return operandError(this, "perform arithmetic on", value, operand.nameValue());
  }
}

/** @Leaf */
export function bothReadAsNumbers(left: Value, right: Value): boolean {
  return toNumber(left) !== undefined && toNumber(right) !== undefined;
}

export abstract class AddNode extends Arithmetic {
  readonly event = "__add";

  compute(left: number, right: number): number {
    return left + right;
  }
}

export abstract class SubtractNode extends Arithmetic {
  readonly event = "__sub";

  compute(left: number, right: number): number {
    return left - right;
  }
}

export abstract class MultiplyNode extends Arithmetic {
  readonly event = "__mul";

  compute(left: number, right: number): number {
    return left * right;
  }
}

export abstract class DivideNode extends Arithmetic {
  readonly event = "__div";

  compute(left: number, right: number): number {
    return left / right;
  }
}

export abstract class ModuloNode extends Arithmetic {
  readonly event = "__mod";

  compute(left: number, right: number): number {
    return left - Math.floor(left / right) * right;
  }

  /** Chosen where JavaScript's operator agrees with Lua's. It keeps small integers small. */
  @Specialization({ guards: ["areNatural"], order: 0 })
  naturals(left: number, right: number): number {
    return (left | 0) % (right | 0);
  }

  @Specialization({ replaces: ["naturals"] })
  override numbers(left: number, right: number): number {
    return this.compute(left, right);
  }

  areNatural(left: number, right: number): boolean {
    return (left | 0) === left && (right | 0) === right && left >= 0 && right > 0;
  }
}

export abstract class PowerNode extends Arithmetic {
  readonly event = "__pow";

  compute(left: number, right: number): number {
    return power(left, right);
  }
}

/** As C's `pow`. */
export function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  if (exponent === 0.5 && base > 0) return Math.sqrt(base);
  return Math.abs(base) === 1 &&
    !Number.isFinite(exponent) &&
    (base === 1 || !Number.isNaN(exponent))
    ? 1
    : pow(base, exponent);
}

export abstract class NegateNode extends Unary {
  @Specialization
  number(operand: number): number {
    return -operand;
  }

  @Specialization({ guards: [(operand) => typeof operand !== "number"] })
  other(operand: Value, event = cached(new BinaryEventNode("__unm"))): Value {
    const number = toNumber(operand);
    return number === undefined ? event.apply(operand, operand, this) : -number;
  }

  @NeverInline
  withoutHandler(operand: Value): LuaError {
    return operandError(this, "perform arithmetic on", operand, this.operand.nameValue());
  }
}
