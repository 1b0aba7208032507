/**
 * Proper tail calls. Nearly all chains of tail calls are short, so each is made as a plain call,
 * which the compiler can inline. Only at a checkpoint, every 256 levels of the guest stack, does a
 * tail call look whether it ends a long chain. If it does, it leaves its target and arguments here
 * and returns `DEFERRED`. The chain hands that value back to the call that began the chain, which
 * makes the deferred call in its place:
 *
 *     main ─call▶ f ─tail▶ g ─tail▶ ... ─tail▶ f defers g      then      main ─call▶ g ─tail▶ ...
 *
 * Levels count inlined activations too, so every tier unwinds the same chains at the same calls.
 */
import { Assumption } from "../speculation/assumption";
import { Suspendable, transferToInterpreterAndInvalidate } from "../speculation/directives";
import type { CallStack, GuestCaller } from "./call-stack";
import type { CallTarget } from "./call-target";

export const DEFERRED: unique symbol = Symbol("a deferred tail call");

/** The low bits of a checkpoint's depth. */
const CHECKPOINT = 0xff;

/** The stack's depth, which compiled code computes from a variable. */
export function depthOf(stack: CallStack): number {
  return stack.depth;
}

export class TailCalls {
  readonly isShallow = new Assumption("tail calls are made near the base of the stack");
  private target: CallTarget | undefined = undefined;
  private args: readonly unknown[] = [];
  private depthOfDeferral = 0;

  constructor(private readonly stack: CallStack) {}

  isAtCheckpoint(): boolean {
    if ((depthOf(this.stack) & CHECKPOINT) !== CHECKPOINT) return false;
    if (this.isShallow.isValid()) {
      transferToInterpreterAndInvalidate();
      this.isShallow.invalidate();
    }
    return true;
  }

  defer(target: CallTarget, args: readonly unknown[]): void {
    this.target = target;
    this.args = args;
    this.depthOfDeferral = depthOf(this.stack);
  }

  /** Makes the deferred call, and those that it defers in turn. */
  @Suspendable
  finish(caller: GuestCaller): unknown {
    const { depth } = this.stack;
    const unwound = (this.stack.unwound ??= new Map<number, number>());
    try {
      for (;;) {
        const { target, args } = this;
        this.args = [];
        unwound.set(depth, (unwound.get(depth) ?? 0) + this.depthOfDeferral - depth);
        const result = target!.enter(args, caller);
        if (result !== DEFERRED) return result;
      }
    } finally {
      unwound.delete(depth);
    }
  }
}
