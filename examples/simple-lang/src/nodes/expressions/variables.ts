/** Locals live in slots of the frame. Compiled code has no frame: each slot becomes a variable. */
import { Child, type Frame } from "perigord";
import type { Value } from "../../runtime/values";
import { Expression } from "../expression";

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
  @Child private value: Expression;

  constructor(
    readonly slot: number,
    value: Expression,
  ) {
    super();
    this.value = value;
  }

  execute(frame: Frame<Value>): Value {
    const value = this.value.execute(frame);
    frame.set(this.slot, value);
    return value;
  }
}

/** A missing argument is null. */
export class ReadArgumentNode extends Expression {
  constructor(readonly index: number) {
    super();
  }

  execute(frame: Frame<Value>): Value {
    return this.index < frame.args.length ? frame.args[this.index] : null;
  }
}
