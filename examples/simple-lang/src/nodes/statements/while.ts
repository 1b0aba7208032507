import { Child, type Frame, LoopBody, LoopNode, REPEAT } from "perigord";
import type { Value } from "../../runtime/values";
import type { Condition } from "../operators/logic";
import { BREAK, type Completion, NORMAL, RETURN, Statement } from "../statement";

/**
 * The language describes one iteration, and the framework's `LoopNode` repeats it. That is all it
 * takes for a running loop to move to compiled code, and for one over arrays to move to the GPU.
 */
export class WhileNode extends Statement {
  @Child private loop: LoopNode<Value, Completion>;

  constructor(condition: Condition, body: Statement) {
    super();
    this.loop = new LoopNode(new WhileIteration(condition, body));
  }

  execute(frame: Frame<Value>): Completion {
    return this.loop.execute(frame);
  }
}

export class WhileIteration extends LoopBody<Value, Completion> {
  @Child private condition: Condition;
  @Child private body: Statement;

  constructor(condition: Condition, body: Statement) {
    super();
    this.condition = condition;
    this.body = body;
  }

  executeIteration(frame: Frame<Value>): Completion | typeof REPEAT {
    // No profile here: a loop that is compiled while it runs has not ended yet, but it will.
    if (!this.condition.execute(frame)) return NORMAL;
    const completion = this.body.execute(frame);
    if (completion === BREAK) return NORMAL;
    return completion === RETURN ? RETURN : REPEAT;
  }
}
