/**
 * Proper tail calls. Nearly all chains of them are short, so they are made as plain calls, which the
 * compiler can inline. Only at checkpoints, every 256 levels of the stack, does a tail call look
 * whether it ends a long chain. If so it leaves itself here and returns `DEFERRED`. The chain hands
 * that back to the call that began it, which makes the deferred call in their place:
 *
 *     main ─call▶ f ─tail▶ g ─tail▶ ... ─tail▶ f defers g      then      main ─call▶ g ─tail▶ ...
 */
import { Assumption } from "../speculation/assumption";
import { NeverInline, transferToInterpreterAndInvalidate } from "../speculation/directives";
import type { CallStack, GuestCaller } from "./call-stack";
import type { CallTarget } from "./call-target";

export const DEFERRED: unique symbol = Symbol("a deferred tail call");

/** A checkpoint is 16 levels wide, since an exit puts several inlined calls on the stack at once. */
const CHECKPOINT = 0xf0;

/** The stack's depth, which compiled code keeps in a variable. */
export function depthOf(stack: CallStack): number {
  return stack.depth;
}

export class TailCalls {
  readonly isShallow = new Assumption("tail calls are made near the base of the stack");
  private target: CallTarget | undefined = undefined;
  private args: readonly unknown[] = [];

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
  }

  /** Makes the deferred call, and those that it defers in turn. */
  @NeverInline
  finish(caller: GuestCaller): unknown {
    for (;;) {
      const { target, args } = this;
      this.args = [];
      const result = target!.enter(args, caller);
      if (result !== DEFERRED) return result;
    }
  }
}
