import { Child, ConditionProfile, type Frame } from "perigord";
import type { Value } from "../../runtime/values";
import type { Condition } from "../operators/logic";
import { type Completion, NORMAL, Statement } from "../statement";

export class IfNode extends Statement {
  @Child private condition: Condition;
  @Child private consequent: Statement;
  @Child private alternative: Statement | undefined;
  /** A branch that has never run is not compiled. An exit to the interpreter stands in for it. */
  private readonly outcomes = new ConditionProfile();

  constructor(condition: Condition, consequent: Statement, alternative: Statement | undefined) {
    super();
    this.condition = condition;
    this.consequent = consequent;
    this.alternative = alternative;
  }

  execute(frame: Frame<Value>): Completion {
    if (this.outcomes.profile(this.condition.execute(frame))) return this.consequent.execute(frame);
    return this.alternative === undefined ? NORMAL : this.alternative.execute(frame);
  }
}
