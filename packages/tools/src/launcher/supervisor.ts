/**
 * Sees the guest's thread to its end, so that nothing that the guest has written is lost. The end
 * is the same after a normal exit, a full heap, a signal, the watchdog or a broken pipe:
 *
 *     stop the thread ▶ write its files' backups ▶ write its output ▶ say why ▶ end the process
 */
import type { Worker } from "node:worker_threads";
import { STDERR } from "../io/descriptors";
import type { FileBackups } from "../io/file-backups";
import { endingFor, type Output, writeAll } from "../io/output";

/** Output waits in the buffer for at most this long. */
const FLUSH_INTERVAL_MS = 20;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** How long to wait for a thread or a reader that may be blocked in the system for good. */
const SHORT_PATIENCE_MS = 300;
const PATIENCE_MS = 1000;
const TIME_FOR_REPORTS_MS = 5000;

export interface Ending {
  readonly status?: number;
  readonly message?: string;
  readonly signal?: NodeJS.Signals;
}

export class Supervisor {
  /** Whether the guest's thread has tools that write a report as it exits. */
  hasReports = false;
  private ending: Ending | undefined;
  private hasExited = false;
  private readonly exit: Promise<number>;
  private readonly timer: NodeJS.Timeout;
  private readonly onSignal = (signal: NodeJS.Signals): void => {
    for (const each of SIGNALS) process.off(each, this.onSignal); // A second one ends all at once.
    if (this.ending === undefined) this.stop({ signal });
    else setTimeout(() => process.kill(process.pid, signal), SHORT_PATIENCE_MS);
  };

  constructor(
    private readonly worker: Worker,
    private readonly output: Output,
    private readonly backups: FileBackups,
  ) {
    const flush = (): unknown =>
      output.flushInBackground().catch((error) => this.stop(endingFor(error)));
    this.timer = setInterval(flush, FLUSH_INTERVAL_MS);
    for (const signal of SIGNALS) process.on(signal, this.onSignal);
    this.exit = new Promise((resolve) => worker.on("exit", resolve));
    worker.on("error", (error) => this.stop({ status: 1, message: describeFailure(error) }));
    worker.on("exit", (status) => {
      this.hasExited = true;
      this.stop({ status });
    });
  }

  /** Only the first call counts. */
  stop(ending: Ending): void {
    if (this.ending !== undefined) return;
    this.ending = ending;
    clearInterval(this.timer);
    void this.end(ending);
  }

  private async end({ status, message, signal }: Ending): Promise<void> {
    const patience = signal ? SHORT_PATIENCE_MS : PATIENCE_MS;
    if (!this.hasExited) await this.stopThread(patience);
    const messages = this.backups.rescue().map((error) => `Cannot write a file: ${error.message}`);
    if (messages.length > 0) status = 1;
    const written = this.output.takeOver().catch((error) => {
      const broken = endingFor(error);
      if (broken.message) messages.push(broken.message);
      status ||= broken.status;
    });
    await (signal || !this.hasExited ? atMost(SHORT_PATIENCE_MS, written) : written);
    for (const each of [...messages, ...(message ? [message] : [])]) writeAll(STDERR, `${each}\n`);
    process.exitCode = status;
    // Node waits for its threads as it exits, so only a signal gets past one that is blocked.
    if (signal || !this.hasExited) process.kill(process.pid, signal ?? "SIGKILL");
  }

  private async stopThread(patience: number): Promise<void> {
    if (this.hasReports) {
      askToExit();
      await atMost(TIME_FOR_REPORTS_MS, this.exit);
    }
    const deadline = performance.now() + SHORT_PATIENCE_MS;
    while (!this.hasExited && !this.output.seize() && performance.now() < deadline) {
      await atMost(1, this.exit);
    }
    void this.worker.terminate();
    await atMost(patience, this.exit);
  }
}

/**
 * Has the guest's thread call `process.exit`, whose listeners write the reports. Only the inspector
 * can run code on a thread that is in a loop with no safepoint.
 */
function askToExit(): void {
  if (!process.features.inspector) return;
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  session.connect();
  session.once("NodeWorker.attachedToWorker", ({ params: { sessionId } }) => {
    const call = { id: 1, method: "Runtime.evaluate", params: { expression: "process.exit(1)" } };
    session.post("NodeWorker.sendMessageToWorker", { sessionId, message: JSON.stringify(call) });
  });
  session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
}

function atMost(milliseconds: number, event: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    void event.then(resolve).finally(() => clearTimeout(timer));
  });
}

function describeFailure(error: NodeJS.ErrnoException): string {
  if (error.code === "ERR_WORKER_OUT_OF_MEMORY") return "Resource exhausted: Out of memory";
  return error.stack ?? String(error);
}
