import { NodeChild } from "perigord";
import type { Result, Value } from "../runtime/values";
import { type LuaFrame, LuaNode, type Name } from "./lua-node";

/** A node that gives a value. */
export abstract class Expression extends LuaNode {
  abstract execute(frame: LuaFrame): Value;

  /** All the values of a call or of `...`, where that comes last in a list. */
  evaluateAll(frame: LuaFrame): Result {
    return this.execute(frame);
  }

  nameValue(): Name | undefined {
    return undefined;
  }
}

/** Each specialization of a subclass receives the value of the operand. */
@NodeChild("operand")
export abstract class Unary extends Expression {
  declare readonly operand: Expression;
}

/** Each specialization of a subclass receives the values of both operands. */
@NodeChild("left")
@NodeChild("right")
export abstract class Binary extends Expression {
  declare readonly left: Expression;
  declare readonly right: Expression;

  areNumbers(left: Value, right: Value): boolean {
    return typeof left === "number" && typeof right === "number";
  }
}

export class ConstantNode extends Expression {
  constructor(readonly value: Value) {
    super();
  }

  execute(): Value {
    return this.value;
  }
}
