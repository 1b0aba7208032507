/** Blocking input and output. A running guest never returns to the event loop. */

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

export const RETRY_DELAY_MS = 2;

/** Runs a read or a write. Another process may have made the descriptor non-blocking. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_DELAY_MS);
    }
  }
}

export function isTerminal(descriptor: number): boolean {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Too slow to load at start-up.
  return (require("node:tty") as typeof import("node:tty")).isatty(descriptor);
}
