/** A run of guest code that can wait for the host's promises. */
import type { CallTarget } from "../calls/call-target";
import { Continuation } from "../calls/continuation";
import type { Context } from "./context";
import type { Settlement } from "./promises";

/** The part of an `AbortSignal` that is used here. */
export interface Abortable {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface AsyncOptions {
  /** Ends a wait, and with it the run. The promise is rejected with the signal's reason. */
  readonly signal?: Abortable;
}

/** Thrown where an aborted guest was waiting. No guest can catch it, but its nodes can tidy up. */
class Abandonment {}

/** A task is suspended with the promise of a `Settlement`, and resumed with that settlement. */
export class Task extends Continuation {
  // These are private in earnest, so that the walk of the heap does not follow them to the host.
  readonly #context: Context;
  readonly #signal: Abortable | undefined;
  #wake: ((settlement?: Settlement) => void) | undefined = undefined;

  constructor(target: CallTarget, args: readonly unknown[], signal: Abortable | undefined) {
    super(target, args);
    this.#context = target.root.context;
    this.#signal = signal;
  }

  get signal(): Abortable | undefined {
    return this.#signal;
  }

  /**
   * Gives what `convert` makes of the call's result or, if the guest waits, a promise of that. The
   * limits hold for all of the running time and steps together. Call `context.enter()` first.
   */
  start<T>(convert: (result: unknown) => T): T | Promise<T> {
    if (this.#signal?.aborted) throw this.#signal.reason;
    const result = Continuation.resume(this);
    return this.state === "done" ? convert(result) : this.#finish(result, convert);
  }

  /** Ends the wait of a task whose context has been closed. */
  interrupt(): void {
    this.#wake?.();
  }

  async #finish<T>(result: unknown, convert: (result: unknown) => T): Promise<T> {
    const [context, signal] = [this.#context, this.#signal];
    while (this.state !== "done") {
      const budget = context.meter?.budget();
      const wake = (): void => this.interrupt();
      const woken = new Promise<Settlement | undefined>((resolve) => (this.#wake = resolve));
      void (result as Promise<Settlement>).then(this.#wake);
      context.waitingTasks.add(this);
      signal?.addEventListener("abort", wake);
      if (signal?.aborted || context.isClosed) wake();
      const settlement = await woken;
      signal?.removeEventListener("abort", wake);
      context.waitingTasks.delete(this);
      if (signal?.aborted) throw this.#abandon(signal.reason);
      context.enter();
      context.meter?.start(budget);
      result = Continuation.resume(this, settlement);
    }
    return convert(result);
  }

  #abandon(reason: unknown): unknown {
    if (this.#context.isClosed) return reason;
    this.#context.enter();
    try {
      Continuation.resumeWithError(this, new Abandonment());
    } catch (error) {
      if (!(error instanceof Abandonment)) throw error;
    }
    return reason;
  }
}
