import { Child, type Frame, LoopBody, LoopNode, REPEAT } from "perigord/runtime";
import { BREAK, type Completion, type Condition, CONTINUE, NORMAL, type Statement } from "./kinds";

/** A loop. With a `step`, which runs after the body and after `continue`, it is C's `for`. */
export class WhileNode<V> extends LoopNode<V, Completion<V>> {
  constructor(condition: Condition<V>, body: Statement<V>, step?: Statement<V>) {
    super(new WhileIteration(condition, body, step));
  }
}

export class WhileIteration<V> extends LoopBody<V, Completion<V>> {
  constructor(
    @Child private condition: Condition<V>,
    @Child private body: Statement<V>,
    @Child private step: Statement<V> | undefined,
  ) {
    super();
  }

  executeIteration(frame: Frame<V>): Completion<V> | typeof REPEAT {
    // No profile here: a loop that is compiled while it runs has not ended yet, but it will.
    if (!this.condition.execute(frame)) return NORMAL;
    const completion = this.body.execute(frame);
    if (completion === BREAK) return NORMAL;
    if (completion !== NORMAL && completion !== CONTINUE) return completion;
    if (this.step !== undefined) this.step.execute(frame);
    return REPEAT;
  }
}
