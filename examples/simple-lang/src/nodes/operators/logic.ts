import { Child, type Frame, NodeChild, Specialization } from "perigord";
import type { Value } from "../../runtime/values";
import { Expression } from "../expression";

/** An expression that has to be a boolean. There is no truthiness. */
@NodeChild("operand")
export abstract class Condition extends Expression {
  override readonly operator = "toBoolean";

  abstract override execute(frame: Frame<Value>): boolean;

  @Specialization
  boolean(operand: boolean): boolean {
    return operand;
  }
}

/** `&&` and `||` decide whether a child runs at all, so they are written by hand. */
export abstract class ShortCircuitNode extends Expression {
  constructor(
    @Child protected left: Condition,
    @Child protected right: Condition,
  ) {
    super();
  }
}

export class AndNode extends ShortCircuitNode {
  execute(frame: Frame<Value>): boolean {
    return this.left.execute(frame) && this.right.execute(frame);
  }
}

export class OrNode extends ShortCircuitNode {
  execute(frame: Frame<Value>): boolean {
    return this.left.execute(frame) || this.right.execute(frame);
  }
}

/** `a != b` is the negation of `a == b`. */
export class NotNode extends Expression {
  constructor(@Child private equality: Expression) {
    super();
  }

  execute(frame: Frame<Value>): boolean {
    return !this.equality.execute(frame);
  }
}
