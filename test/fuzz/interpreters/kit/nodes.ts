/** The nodes that all random interpreters share: their base class, and two ways to call. */
import {
  cached,
  type CallKind,
  type CallTarget,
  Child,
  DirectCallNode,
  type Frame,
  IndirectCallNode,
  Node,
  Specialization,
  transferToInterpreterAndInvalidate,
} from "perigord";
import type { Value } from "./values";
import { worldOf } from "./world";

export abstract class Expression extends Node {
  readonly makesTailCalls: boolean = false;

  abstract execute(frame: Frame<Value>): Value;
}

/** Calls one function, which it looks up on its first run, so that functions can call themselves. */
export class LinkedCall extends Node {
  @Child private direct: DirectCallNode<Value> | undefined = undefined;

  constructor(
    private readonly index: number,
    private readonly kind: CallKind,
  ) {
    super();
  }

  call(args: Value[]): Value {
    if (this.direct === undefined) {
      transferToInterpreterAndInvalidate();
      const target = worldOf(this).functions[this.index];
      this.direct = this.insert(new DirectCallNode(target, this.kind));
    }
    return this.direct.call(args);
  }
}

/** An inline cache of two functions. */
export abstract class Dispatch extends Node {
  abstract execute(target: CallTarget<Value>, args: Value[]): Value;

  @Specialization({ guards: [(target, _args, known) => target === known], limit: 2 })
  direct(
    target: CallTarget<Value>,
    args: Value[],
    known = cached(target),
    call = cached(new DirectCallNode<Value>(known)),
  ): Value {
    return call.call(args);
  }

  @Specialization({ replaces: ["direct"] })
  indirect(
    target: CallTarget<Value>,
    args: Value[],
    call = cached(new IndirectCallNode<Value>()),
  ): Value {
    return call.call(target, args);
  }
}
