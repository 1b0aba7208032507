/** The statements that deal in several values. Blocks, `if`, `while` and `break` are standard parts. */
import { Child } from "perigord";
import { NORMAL, Return } from "perigord/nodes";
import type { Expression } from "../expression";
import type { ListNode } from "../expressions/lists";
import { type LuaFrame, LuaNode } from "../lua-node";
import type { Completion } from "../statement";

export class CallStatement extends LuaNode {
  constructor(@Child private call: Expression) {
    super();
  }

  execute(frame: LuaFrame): Completion {
    this.call.evaluateAll(frame);
    return NORMAL;
  }
}

export class ReturnNode extends LuaNode {
  constructor(@Child private values: ListNode) {
    super();
  }

  execute(frame: LuaFrame): Completion {
    return new Return(this.values.evaluateAll(frame));
  }
}
