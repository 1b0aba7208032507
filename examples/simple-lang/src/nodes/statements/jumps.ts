import { Child, type Frame } from "perigord";
import type { Value } from "../../runtime/values";
import type { Expression } from "../expression";
import { type Completion, RETURN, Statement } from "../statement";

/** `break;`, `continue;` and, completing normally, `debugger;` */
export class JumpNode extends Statement {
  constructor(readonly completion: Completion) {
    super();
  }

  execute(): Completion {
    return this.completion;
  }
}

export class ReturnNode extends Statement {
  @Child private value: Expression;

  constructor(
    readonly resultSlot: number,
    value: Expression,
  ) {
    super();
    this.value = value;
  }

  execute(frame: Frame<Value>): Completion {
    frame.set(this.resultSlot, this.value.execute(frame));
    return RETURN;
  }
}
