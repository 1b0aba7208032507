import { Child, ConditionProfile, type Frame, Node } from "perigord/runtime";
import { type Completion, type Condition, NORMAL, type Statement } from "./kinds";

export class IfNode<V> extends Node {
  /** A branch that has never run is not optimized. An exit to the interpreter stands in for it. */
  private readonly outcomes = new ConditionProfile();

  constructor(
    @Child private condition: Condition<V>,
    @Child private consequent: Statement<V>,
    @Child private alternative?: Statement<V>,
  ) {
    super();
  }

  execute(frame: Frame<V>): Completion<V> {
    if (this.outcomes.profile(this.condition.execute(frame))) return this.consequent.execute(frame);
    return this.alternative === undefined ? NORMAL : this.alternative.execute(frame);
  }
}
