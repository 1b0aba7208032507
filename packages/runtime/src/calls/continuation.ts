import { countEntries } from "../allocation/counter";
import { GuestException } from "../errors/guest-exception";
import type { Node } from "../nodes/node";
import { Inline, NeverInline } from "../speculation/directives";
import { canUnwind, Driver, SUSPENDED } from "../suspension/driver";
import type { Activation } from "./call-stack";
import type { CallTarget } from "./call-target";
import type { Frame } from "./frame";
import { SavedStack } from "./saved-stack";
import { addActivations, addFrames, type WalkableStack } from "./stack-walk";

/**
 * A call that runs on a guest stack of its own, and can be suspended at any depth. Generators,
 * coroutines and waiting for the host are all made of this. One that is dropped is collected.
 * The operations are static, so that compiled code knows them whatever the continuation.
 */
@NeverInline
export class Continuation<V = unknown> extends Driver {
  /** A continuation is suspended before it begins, and running while it waits for another. */
  state: "suspended" | "running" | "done" = "suspended";
  /** While it runs: the continuation that has resumed it, if any has. */
  resumer: Continuation | undefined = undefined;
  /** For the engine: where its resumer is waiting. */
  resumedAt: Node | undefined = undefined;
  /** For the engine: its own stack while it is off the host's, and its resumer's while it is on it. */
  readonly saved = new SavedStack();
  private yielded: unknown = undefined;
  private suspendedAt: Node | undefined = undefined;
  /** The most activations that it has taken to the heap at once. */
  private deepest = 0;

  /** Nothing runs before the first `resume`. */
  constructor(target: CallTarget<V>, args: readonly V[]) {
    const { context, makesTailCalls } = target.root;
    // Without tail calls `enter` does all that `call` does, and can go straight to the code.
    super(context.stack, makesTailCalls ? target.call : target.enter, target, [args]);
  }

  /**
   * Runs a continuation until it is suspended, and gives what `suspend` was passed. If its call ends
   * instead, its `state` is "done" and this gives the result. `value` becomes the result of `suspend`.
   * Stack traces show the resumer at `location`.
   */
  @Inline
  static resume(continuation: Continuation, value?: unknown, location?: Node): unknown {
    continuation.resumedAt = location;
    return Continuation.switchTo(continuation, value, false, canUnwind());
  }

  /** The same, but `suspend` throws the error. */
  @Inline
  static resumeWithError(continuation: Continuation, error: unknown, location?: Node): unknown {
    continuation.resumedAt = location;
    return Continuation.switchTo(continuation, error, true, canUnwind());
  }

  /** Makes the `resume` that is running a continuation return `value`. */
  @Inline
  static suspend(continuation: Continuation, value: unknown, location: Node): unknown {
    return Continuation.switchFrom(continuation, value, location, canUnwind());
  }

  private static switchTo(
    continuation: Continuation,
    value: unknown,
    threw: boolean,
    callerCanUnwind: boolean,
  ): unknown {
    const { state } = continuation;
    if (state !== "suspended") throw new Error(`The continuation is ${state}.`);
    return continuation.run(value, threw, callerCanUnwind);
  }

  private static switchFrom(
    continuation: Continuation,
    value: unknown,
    location: Node,
    callerCanUnwind: boolean,
  ): unknown {
    if (!callerCanUnwind || !continuation.isReachedFrom(continuation.stack.driver)) {
      const message =
        "Cannot suspend across a host's callback, or a method of the language that is not @Suspendable";
      throw new GuestException(message, location);
    }
    const { depth } = continuation.stack;
    if (depth > continuation.deepest) {
      countEntries(depth - continuation.deepest);
      continuation.deepest = depth;
    }
    continuation.yielded = value;
    continuation.suspendedAt = location;
    return continuation.unwindTo(continuation);
  }

  /** Like `CallStack.activations`, for this continuation's own stack. */
  activations(limit: number = Infinity): Activation[] {
    const found: Activation[] = [];
    const location = this.state === "suspended" ? this.suspendedAt : this.resumed()?.resumedAt;
    addActivations(this.ownStack(), found, limit, location);
    return found.slice(0, limit);
  }

  /** Their frames. Code that was called before `CallStack.exposeLocals()` may show blank ones. */
  frames(limit: number = Infinity): Frame<V>[] {
    const found: Frame[] = [];
    addFrames(this.ownStack(), found, limit);
    return found.slice(0, limit) as Frame<V>[];
  }

  /** While a continuation waits for one that it has resumed, the latter holds its stack. */
  private ownStack(): WalkableStack {
    return this.stack.continuation === this ? this.stack : (this.resumed() ?? this).saved;
  }

  /** The running continuation that this one has resumed, if there is one. */
  private resumed(): Continuation | undefined {
    let each = this.stack.continuation;
    while (each !== undefined && each.resumer !== this) each = each.resumer;
    return each;
  }

  private run(value: unknown, threw: boolean, callerCanUnwind: boolean): unknown {
    const { stack, saved } = this;
    const parent = callerCanUnwind ? stack.driver : undefined;
    const resumer = stack.continuation;
    stack.exchange(saved);
    stack.continuation = this;
    this.parent = parent;
    this.resumer = resumer;
    this.state = "running";
    let isDone = true;
    try {
      value = this.drive(value, threw);
      isDone = value !== SUSPENDED;
    } finally {
      if (isDone) this.state = "done";
      this.parent = this.resumer = undefined;
      stack.continuation = resumer;
      stack.exchange(saved);
    }
    if (isDone) return value;
    if (stack.unwinding.target !== this) return this.unwindFurther(parent!);
    const { yielded } = this;
    this.state = "suspended";
    this.yielded = stack.unwinding.target = undefined;
    return yielded;
  }

  /** A continuation further down is being suspended, and takes this one along. */
  private unwindFurther(parent: Driver): unknown {
    this.unwindTo(this.stack.unwinding.target);
    const remainder = {
      catches: true,
      continuation: this as Continuation,
      resume(value: unknown, threw: boolean): unknown {
        return this.continuation.run(value, threw, true);
      },
    };
    return parent.capture(remainder);
  }
}
