import { type Continuation, NeverInline, type Node, Suspendable } from "perigord";
import { Userdata } from "../runtime/values";

/** The module that each run of `evalAsync` or `callAsync` is waiting for. */
export const AWAITED = new WeakMap<Continuation, Loading>();

/**
 * In `package.loaded`, stands for a module that has begun to load and not finished. A module may wait
 * for the host, and another run that requires it meanwhile then waits too.
 */
@NeverInline
export class Loading extends Userdata {
  private readonly waiters: (() => void)[] = [];

  /** `task` is the run that loads the module, if that is one that can wait. */
  constructor(private task: Continuation | undefined) {
    super();
  }

  /** Gives false at once if the module has failed, or if the wait would never end. */
  @Suspendable
  waitUntilEnded(node: Node): boolean {
    const context = node.getContext();
    const task = context.runningTask();
    if (task === undefined || !this.canEndWithout(task)) return false;
    AWAITED.set(task, this);
    try {
      context.waitFor(this.whenEnded(), node);
    } finally {
      AWAITED.delete(task);
    }
    return true;
  }

  end(): void {
    this.task = undefined;
    for (const wake of this.waiters.splice(0)) wake();
  }

  private whenEnded(): Promise<void> {
    return new Promise((resolve) => this.waiters.push(resolve));
  }

  private canEndWithout(waiter: Continuation): boolean {
    if (this.task?.state !== "suspended") return false;
    let task: Continuation | undefined = this.task;
    while (task !== undefined && task !== waiter) task = AWAITED.get(task)?.task;
    return task === undefined;
  }
}
