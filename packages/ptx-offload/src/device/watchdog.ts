/**
 * Sizes a kernel's launches on a GPU that also drives a display, where the system ends a kernel after
 * a few seconds. The first launch is small enough for a slow GPU, and each later one is sized by the
 * time of the last.
 */
import { Refusal } from "perigord/ptx-offload/loops";

const TARGET_MILLISECONDS = 200;
/** In operations. A small GPU is taken to do 10^10 on doubles in a second, and one thread 10^8. */
const FIRST_WORK = 2 ** 31;
const MOST_WORK_PER_THREAD = 2 ** 26;
/** Later rows may take longer than those that were timed. */
const MOST_GROWTH = 2;

export class WatchdogBudget {
  private work = FIRST_WORK;

  rowsFor(workPerRow: number, threadsPerRow: number): number {
    if (workPerRow > FIRST_WORK || workPerRow / threadsPerRow > MOST_WORK_PER_THREAD)
      throw new Refusal("one iteration might outlast the watchdog of the GPU's display");
    return Math.max(Math.floor(this.work / workPerRow), 1);
  }

  note(work: number, milliseconds: number): void {
    const fitting = work * Math.min(TARGET_MILLISECONDS / milliseconds, MOST_GROWTH);
    // A launch that was small because its loop was short says nothing against the budget.
    this.work = milliseconds < TARGET_MILLISECONDS ? Math.max(this.work, fitting) : fitting;
  }
}
