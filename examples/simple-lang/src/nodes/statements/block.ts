import {
  Child,
  Children,
  CompilationFinal,
  ExplodeLoop,
  type Frame,
  inInterpreter,
} from "perigord";
import type { Value } from "../../runtime/values";
import type { Expression } from "../expression";
import { type Completion, NORMAL, Statement } from "../statement";

export class BlockNode extends Statement {
  @Children private readonly statements: Statement[];
  /** The block's own locals, if their values are of no use once it is left. */
  @CompilationFinal({ dimensions: 1 }) readonly temporaries: readonly number[];

  constructor(statements: Statement[], temporaries: readonly number[]) {
    super();
    this.statements = statements;
    this.temporaries = temporaries;
  }

  @ExplodeLoop
  execute(frame: Frame<Value>): Completion {
    let completion: Completion = NORMAL;
    for (let i = 0; i < this.statements.length; i++) {
      completion = this.statements[i].execute(frame);
      if (completion !== NORMAL) break;
    }
    // Otherwise a loop would carry them from one iteration to the next, in case it has to exit.
    if (!inInterpreter()) for (const slot of this.temporaries) frame.release(slot);
    return completion;
  }
}

/** `expression;` */
export class ExpressionStatement extends Statement {
  @Child expression: Expression;

  constructor(expression: Expression) {
    super();
    this.expression = expression;
  }

  execute(frame: Frame<Value>): Completion {
    this.expression.execute(frame);
    return NORMAL;
  }
}

/** `local = expression;` is so common that saving the interpreter one call for it pays. */
export class AssignmentStatement extends Statement {
  @Child private value: Expression;

  constructor(
    readonly slot: number,
    value: Expression,
  ) {
    super();
    this.value = value;
  }

  execute(frame: Frame<Value>): Completion {
    frame.set(this.slot, this.value.execute(frame));
    return NORMAL;
  }
}
