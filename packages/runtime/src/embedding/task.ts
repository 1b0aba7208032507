/** A run of guest code that can wait for the host's promises. */
import type { CallTarget } from "../calls/call-target";
import { Continuation } from "../calls/continuation";
import type { Context } from "../context/context";

/** The part of an `AbortSignal` that is used here. */
export interface Abortable {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface AsyncOptions {
  /** Ends a wait for good. The guest is dropped, and the promise is rejected with the signal's reason. */
  readonly signal?: Abortable;
}

export type Settlement = PromiseSettledResult<unknown>;

/** It is suspended with the promise of a `Settlement`, and resumed with that settlement. */
export class Task extends Continuation {}

/** The innermost task that is running. */
export function runningTask({ stack }: Context): Task | undefined {
  let continuation = stack.continuation;
  while (continuation !== undefined && !(continuation instanceof Task)) {
    continuation = (continuation as Continuation).resumer;
  }
  return continuation;
}

/** As for `await`, anything with a method `then` counts. */
export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return (
    typeof value === "object" && typeof (value as PromiseLike<unknown> | null)?.then === "function"
  );
}

export function settle(promise: PromiseLike<unknown>): Promise<Settlement> {
  return Promise.allSettled([promise]).then(([settlement]) => settlement);
}

/**
 * Calls a target as a task, and gives what `convert` makes of its result. The limits hold for all of the
 * task's running time and steps together. Call `context.enter()` first.
 */
export async function runTask<T>(
  target: CallTarget,
  args: readonly unknown[],
  convert: (result: unknown) => T,
  { signal }: AsyncOptions,
): Promise<T> {
  const { context } = target.root;
  const { meter, waitingTasks } = context;
  if (signal?.aborted) throw signal.reason;
  const task = new Task(target, args);
  let result = Continuation.resume(task);
  while (task.state !== "done") {
    const budget = meter?.budget();
    let settlement: Settlement;
    waitingTasks.add(task);
    try {
      settlement = await unlessAborted(result as Promise<Settlement>, signal);
    } finally {
      waitingTasks.delete(task);
    }
    context.enter();
    meter?.start(budget);
    result = Continuation.resume(task, settlement);
  }
  return convert(result);
}

function unlessAborted<T>(promise: Promise<T>, signal: Abortable | undefined): Promise<T> {
  if (signal === undefined) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      signal.removeEventListener("abort", abort);
      reject(signal.reason);
    };
    if (signal.aborted) return abort();
    signal.addEventListener("abort", abort);
    void promise.then(resolve).finally(() => signal.removeEventListener("abort", abort));
  });
}
