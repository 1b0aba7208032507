/** Locals live in slots of the frame. Compiled code has no frame: each slot becomes a variable. */
import { Child, type Frame } from "perigord";
import type { Value } from "../../runtime/values";
import { Expression } from "../expression";
import { AssignmentStatement, type Statement } from "../statements";

/** Reads a local that the parser knows to be written by now. */
export class ReadLocalNode extends Expression {
  constructor(readonly slot: number) {
    super();
  }

  execute(frame: Frame<Value>): Value {
    return frame.get(this.slot) as Value;
  }
}

/** Reads a local whose declaration may have been skipped by `&&` or `||`. */
export class ReadOptionalLocalNode extends ReadLocalNode {
  override execute(frame: Frame<Value>): Value {
    return frame.get(this.slot) ?? null;
  }
}

export class WriteLocalNode extends Expression {
  constructor(
    readonly slot: number,
    @Child private value: Expression,
  ) {
    super();
  }

  execute(frame: Frame<Value>): Value {
    const value = this.value.execute(frame);
    frame.set(this.slot, value);
    return value;
  }

  /** The same assignment, for when its value is not used. */
  toStatement(): Statement {
    return new AssignmentStatement(this.slot, this.value);
  }
}

/** A missing argument is null. */
export function argumentAt(frame: Frame<Value>, index: number): Value {
  return index < frame.args.length ? frame.args[index] : null;
}

/** An operand of a builtin. */
export class ReadArgumentNode extends Expression {
  constructor(readonly index: number) {
    super();
  }

  execute(frame: Frame<Value>): Value {
    return argumentAt(frame, this.index);
  }
}
