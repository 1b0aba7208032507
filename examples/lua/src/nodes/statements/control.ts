import {
  Child,
  Children,
  CompilationFinal,
  ConditionProfile,
  ExplodeLoop,
  inInterpreter,
} from "perigord";
import { isTruthy } from "../../runtime/values";
import type { Expression } from "../expression";
import type { ListNode } from "../expressions/lists";
import type { LuaFrame } from "../lua-node";
import { BREAK, type Completion, NORMAL, Return, Statement } from "../statement";

export class BlockNode extends Statement {
  @Children private readonly statements: Statement[];
  /** The slots of the block's own locals. */
  @CompilationFinal({ dimensions: 1 }) readonly locals: readonly number[];

  constructor(statements: Statement[], locals: readonly number[]) {
    super();
    this.statements = statements;
    this.locals = locals;
  }

  @ExplodeLoop
  execute(frame: LuaFrame): Completion {
    let completion: Completion = NORMAL;
    for (let index = 0; index < this.statements.length; index++) {
      completion = this.statements[index].execute(frame);
      if (completion !== NORMAL) break;
    }
    // Otherwise a loop would carry them from one iteration to the next, in case it has to exit.
    if (!inInterpreter()) for (const slot of this.locals) frame.release(slot);
    return completion;
  }
}

export class CallStatement extends Statement {
  @Child private call: Expression;

  constructor(call: Expression) {
    super();
    this.call = call;
  }

  execute(frame: LuaFrame): Completion {
    this.call.evaluateAll(frame);
    return NORMAL;
  }
}

export class IfNode extends Statement {
  @Child private condition: Expression;
  @Child private consequent: Statement;
  @Child private alternative: Statement | undefined;
  /** A branch that has never run is not compiled. */
  private readonly outcomes = new ConditionProfile();

  constructor(condition: Expression, consequent: Statement, alternative: Statement | undefined) {
    super();
    this.condition = condition;
    this.consequent = consequent;
    this.alternative = alternative;
  }

  execute(frame: LuaFrame): Completion {
    if (this.outcomes.profile(isTruthy(this.condition.execute(frame))))
      return this.consequent.execute(frame);
    return this.alternative === undefined ? NORMAL : this.alternative.execute(frame);
  }
}

export class BreakNode extends Statement {
  execute(): Completion {
    return BREAK;
  }
}

export class ReturnNode extends Statement {
  @Child private values: ListNode;

  constructor(values: ListNode) {
    super();
    this.values = values;
  }

  execute(frame: LuaFrame): Completion {
    return new Return(this.values.evaluateAll(frame));
  }
}
