import { Node } from "../nodes/node";
import { inInterpreter } from "../speculation/directives";
import type { CallTarget } from "./call-target";

/** A call to one known function, which the compiler may inline. */
export class DirectCallNode<V> extends Node {
  /** Calls that the interpreter has made here. Inlining goes by it. */
  calls = 0;

  constructor(readonly target: CallTarget<V>) {
    super();
  }

  call(args: readonly V[]): V {
    if (inInterpreter()) this.calls++;
    return this.target.call(args, this);
  }
}

/** A call to a function that differs from one execution to the next. */
export class IndirectCallNode<V> extends Node {
  call(target: CallTarget<V>, args: readonly V[]): V {
    return callIndirectly(target, args, this);
  }
}

/** Tells the compiler that `target`, of which it knows nothing, is a call target. */
export function callIndirectly<V>(target: CallTarget<V>, args: readonly V[], caller: Node): V {
  return target.call(args, caller);
}
