import { Child } from "perigord";
import { isTruthy, type Value } from "../../runtime/values";
import { Expression } from "../expression";
import type { LuaFrame } from "../lua-node";

/** `and` and `or` decide whether a child runs at all, so they are written by hand. */
export abstract class ShortCircuitNode extends Expression {
  @Child protected left: Expression;
  @Child protected right: Expression;

  constructor(left: Expression, right: Expression) {
    super();
    this.left = left;
    this.right = right;
  }
}

export class AndNode extends ShortCircuitNode {
  execute(frame: LuaFrame): Value {
    const left = this.left.execute(frame);
    return isTruthy(left) ? this.right.execute(frame) : left;
  }
}

export class OrNode extends ShortCircuitNode {
  execute(frame: LuaFrame): Value {
    const left = this.left.execute(frame);
    return isTruthy(left) ? left : this.right.execute(frame);
  }
}

/** `and` in a condition, where only its truth matters. Compiled, it is then a plain jump. */
export class BothNode extends ShortCircuitNode {
  execute(frame: LuaFrame): boolean {
    return isTruthy(this.left.execute(frame)) && isTruthy(this.right.execute(frame));
  }
}

/** The same for `or`. */
export class EitherNode extends ShortCircuitNode {
  execute(frame: LuaFrame): boolean {
    return isTruthy(this.left.execute(frame)) || isTruthy(this.right.execute(frame));
  }
}

/** Makes a condition of an expression that may give other values than booleans. */
export class TruthNode extends Expression {
  constructor(@Child private operand: Expression) {
    super();
  }

  execute(frame: LuaFrame): boolean {
    return isTruthy(this.operand.execute(frame));
  }
}

/** `not x`, and also the second half of `~=`. */
export class NotNode extends Expression {
  @Child private operand: Expression;

  constructor(operand: Expression) {
    super();
    this.operand = operand;
  }

  execute(frame: LuaFrame): boolean {
    return !isTruthy(this.operand.execute(frame));
  }
}
