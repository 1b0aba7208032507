/**
 * A timeout stops a guest at its next step, but one step can take minutes, as when it multiplies
 * huge integers. The main thread then ends the guest's thread.
 */
import { parentPort } from "node:worker_threads";

const GRACE_MS = 2000;
/** `setTimeout` takes anything longer for 1 ms. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** What the guest's thread posts. `Infinity` calls the watchdog off. */
export interface WatchdogOrder {
  readonly timeout: number;
}

export function underWatchdog<T>(timeout: number | undefined, run: () => T): T {
  if (timeout === undefined) return run();
  parentPort!.postMessage({ timeout } satisfies WatchdogOrder);
  try {
    return run();
  } finally {
    parentPort!.postMessage({ timeout: Infinity } satisfies WatchdogOrder);
  }
}

/** The main thread's side. */
export class Watchdog {
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly stop: (message: string) => void) {}

  obey({ timeout }: WatchdogOrder): void {
    clearTimeout(this.timer);
    const delay = timeout + GRACE_MS;
    if (delay > LONGEST_DELAY_MS) return;
    const message = `Stopped: the time limit of ${timeout} ms was reached`;
    this.timer = setTimeout(this.stop, delay, message).unref();
  }
}
