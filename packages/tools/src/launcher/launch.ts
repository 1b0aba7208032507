/**
 * The main thread of the launcher. Node's own stack holds only about a thousand interpreted guest
 * calls, so the guest runs on a worker with a large one. Whatever this thread loads would be loaded
 * twice, so it only starts the worker and passes its output on.
 */
import { Worker } from "node:worker_threads";
import { FileBackups } from "../io/file-backups";
import type { Service, ServiceRequest } from "../io/link";
import { Output } from "../io/output";
import { bundlePath, loadBundle } from "./bundles";
import { Supervisor } from "./supervisor";
import { Watchdog, type WatchdogOrder } from "./watchdog";

/** Room for 10,000 guest calls even when exits are finishing all of them. */
const STACK_SIZE_MB = 128;

/** Four times Node's own, so that fewer objects are copied. V8 takes it only as they survive. */
const YOUNG_GENERATION_MB = 192;

export interface LaunchOptions {
  /** The name of the executable, for `--help` and for messages. */
  readonly command: string;
  /** The absolute path of a module that exports the language's class. */
  readonly module: string;
  /** The name of that export. */
  readonly exportName: string;
}

/** What the main thread hands to the guest's thread. */
export interface GuestThreadData extends LaunchOptions {
  /** The path of the script that called `launch`. */
  readonly executable: string;
  readonly args: readonly string[];
  readonly outputMemory: SharedArrayBuffer;
  readonly backupMemory: SharedArrayBuffer;
}

/** What the guest's thread posts. */
export type GuestThreadMessage = ServiceRequest | WatchdogOrder | "has reports";

/** Runs the program that the command line names, and sets the status of the process. */
export function launch(options: LaunchOptions): void {
  const output = new Output();
  const backups = new FileBackups();
  const workerData: GuestThreadData = {
    ...options,
    executable: process.argv[1],
    args: process.argv.slice(2),
    outputMemory: output.memory,
    backupMemory: backups.memory,
  };
  const worker = new Worker(bundlePath("guest-thread"), {
    workerData,
    resourceLimits: { stackSizeMb: STACK_SIZE_MB, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    // The worker writes to the descriptors itself, so Node need not set up streams for them.
    stdout: true,
    stderr: true,
    // The guest's files stay open when its thread ends, for their backups to be written.
    trackUnmanagedFds: false,
  });
  const supervisor = new Supervisor(worker, output, backups);
  const watchdog = new Watchdog((message) => supervisor.stop({ status: 1, message }));
  worker.on("message", (request: GuestThreadMessage) => {
    if (request === "has reports") supervisor.hasReports = true;
    else if ("timeout" in request) watchdog.obey(request);
    else loadBundle<Service>(request.bundle).serve(request, worker);
  });
}
