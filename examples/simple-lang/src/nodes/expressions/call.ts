import {
  cached,
  Child,
  Children,
  DirectCallNode,
  ExplodeLoop,
  Fallback,
  filledArray,
  type Frame,
  IndirectCallNode,
  Specialization,
  transferToInterpreter,
} from "perigord";
import { notCallable } from "../../runtime/errors";
import { SlFunction } from "../../runtime/functions";
import type { Value } from "../../runtime/values";
import { Expression, SlNode } from "../expression";

/** `callee(args)` */
export class CallNode extends Expression {
  constructor(
    @Child private callee: Expression,
    @Children private readonly args: Expression[],
    @Child private dispatch: DispatchNode,
  ) {
    super();
  }

  /** The compiler unrolls the loop, and passes the arguments without their array. */
  @ExplodeLoop
  execute(frame: Frame<Value>): Value {
    const callee = this.callee.execute(frame);
    const values = filledArray<Value>(this.args.length, null);
    for (let i = 0; i < this.args.length; i++) values[i] = this.args[i].execute(frame);
    return this.dispatch.execute(callee, values);
  }
}

/** The inline cache of a call site. It has no children: its operands are those of `execute`. */
export abstract class DispatchNode extends SlNode {
  abstract execute(callee: Value, args: Value[]): Value;

  /**
   * Chosen for the first three functions that the site calls, with an entry for each. The compiler
   * can inline a direct call. Redefining the function breaks the assumption, which removes the
   * entry and discards the code that relied on it.
   */
  @Specialization({
    guards: [
      (callee, _args, known) => callee === known,
      (_callee, _args, known) => known.isWorthCaching(),
    ],
    assumptions: ["_unchanged"],
    limit: 3,
  })
  direct(
    callee: SlFunction,
    args: Value[],
    known: SlFunction = cached(callee),
    _unchanged = cached(known.unchanged),
    call = cached(new DirectCallNode<Value>(known.target!)),
  ): Value {
    return call.call(args);
  }

  /** Chosen when the cache is full, or the function keeps changing. It drops the cache. */
  @Specialization({ guards: [(callee) => callee.target !== undefined], replaces: ["direct"] })
  indirect(callee: SlFunction, args: Value[], call = cached(new IndirectCallNode<Value>())): Value {
    return call.call(callee.target!, args);
  }

  /** What is left: a function that is not defined, or no function at all. */
  @Fallback
  fail(callee: Value, _args: Value[]): never {
    transferToInterpreter();
    throw notCallable(this, callee);
  }
}
