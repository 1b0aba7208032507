import { Node } from "../nodes/node";
import {
  inInterpreter,
  NeverInline,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { Monotonic } from "../speculation/fields";
import type { CallTarget } from "./call-target";
import { DEFERRED } from "./tail-calls";

/** So many tail calls in a row may be the start of an endless chain. */
const LONG_CHAIN = 6;

/** A function returns the result of a `tail` call untouched. Its root must set `makesTailCalls`. */
export type CallKind = "plain" | "tail";

/** The place of a guest call: the `location` of an activation that waits for one. */
export class CallSiteNode extends Node {
  /** Calls that the interpreter has made here. Inlining goes by it. */
  calls = 0;
  @Monotonic private hasBegunLongChain = false;

  constructor(readonly kind: CallKind = "plain") {
    super();
  }

  protected isToBeDeferred(): boolean {
    const { tailCalls } = this.getContext().stack;
    return tailCalls.isAtCheckpoint() && this.endsLongChain() === true;
  }

  protected defer(target: CallTarget, args: readonly unknown[]): unknown {
    const result = this.onDeferred();
    this.getContext().stack.tailCalls.defer(target, args);
    return result;
  }

  /** Passes a deferred call down the chain or, at the chain's start, makes it. */
  protected onDeferred(): unknown {
    const root = this.getRoot()!;
    if (this.kind !== "tail") {
      if (!this.hasBegunLongChain) {
        transferToInterpreterAndInvalidate();
        this.hasBegunLongChain = true;
      }
      return root.context.stack.tailCalls.finish(this);
    }
    if (root.neverDefers.isValid()) {
      transferToInterpreterAndInvalidate();
      root.neverDefers.invalidate();
    }
    return DEFERRED;
  }

  @NeverInline
  private endsLongChain(): boolean {
    const callers = this.getContext()
      .stack.activations(LONG_CHAIN + 1)
      .slice(1);
    return callers.every(
      ({ location }) => location instanceof CallSiteNode && location.kind === "tail",
    );
  }
}

/** A call to one known function, which the compiler may inline. */
export class DirectCallNode<V> extends CallSiteNode {
  private readonly mayChain: boolean;

  constructor(
    readonly target: CallTarget<V>,
    kind?: CallKind,
  ) {
    super(kind);
    this.mayChain = target.root.makesTailCalls;
  }

  call(args: readonly V[]): V {
    const { target } = this;
    if (inInterpreter()) this.calls++;
    if (!this.mayChain) return target.enter(args, this);
    if (this.kind === "tail" && this.isToBeDeferred()) return this.defer(target, args) as V;
    const result = target.enter(args, this);
    return !target.root.neverDefers.isValid() && result === DEFERRED
      ? (this.onDeferred() as V)
      : result;
  }
}

/** A call to a function that differs from one execution to the next. */
export class IndirectCallNode<V> extends CallSiteNode {
  call(target: CallTarget<V>, args: readonly V[]): V {
    if (inInterpreter()) this.calls++;
    if (this.kind === "tail" && this.isToBeDeferred()) return this.defer(target, args) as V;
    const result = callIndirectly(target, args, this);
    const mayBeDeferred = inInterpreter() || !this.getContext().stack.tailCalls.isShallow.isValid();
    return mayBeDeferred && result === DEFERRED ? (this.onDeferred() as V) : result;
  }
}

/** Tells the compiler that `target`, of which it knows nothing, is a call target. */
export function callIndirectly<V>(target: CallTarget<V>, args: readonly V[], caller: Node): V {
  return target.enter(args, caller);
}
