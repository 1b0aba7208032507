/** The language's own statements. Blocks, branches, loops and jumps come from `perigord/nodes`. */
import { Child, type Frame, Node } from "perigord";
import {
  type Completion,
  NORMAL,
  type Return,
  type Statement as StatementOf,
} from "perigord/nodes";
import type { Value } from "../runtime/values";
import type { Expression } from "./expression";

export type Statement = StatementOf<Value>;

/** `local = expression;` is so common that saving the interpreter one call for it pays. */
export class AssignmentStatement extends Node {
  constructor(
    readonly slot: number,
    @Child private value: Expression,
  ) {
    super();
  }

  execute(frame: Frame<Value>): typeof NORMAL {
    frame.set(this.slot, this.value.execute(frame));
    return NORMAL;
  }
}

/** `debugger;` does nothing. Its tag is what makes a debugger stop. */
export class DebuggerStatement extends Node {
  execute(): typeof NORMAL {
    return NORMAL;
  }
}

/** Runs what a person has typed, and gives what that returns. */
export class InputNode extends Node {
  constructor(@Child private body: Statement) {
    super();
  }

  execute(frame: Frame<Value>): Value {
    return resultOf(this.body.execute(frame));
  }
}

export function resultOf(completion: Completion<Value>): Value {
  return completion === NORMAL ? null : (completion as Return<Value>).value;
}
