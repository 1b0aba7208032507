/**
 * What each thread does in a launch. Workers are started from the text of these functions, so that
 * they load no module, and work from a bundle too. So the functions use nothing else of this file.
 */
import type { MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Arguments, RowRunner } from "./emit-javascript";

/** `status[1]` is the next chunk to take, and `status[2]` the thread that took the last. */
export interface Job extends Arguments {
  readonly source: string;
  /** For each thread, the parts of the outputs, and then its time. */
  readonly results: Float64Array;
  readonly outputCount: number;
}

export const STATES = { idle: 0, busy: 1 };

export function work(job: Job, thread: number, runners: Map<string, RowRunner>): void {
  const { source, chunkLength, status, outputCount } = job;
  const [rows] = job.counts;
  const start = performance.now();
  const parts = job.results.subarray(thread * (outputCount + 1));
  let failed = -1;
  while (failed < 0) {
    const from = Atomics.add(status, 1, 1) * chunkLength;
    if (from >= rows || from > Atomics.load(status, 0)) break;
    const to = Math.min(from + chunkLength, rows);
    if (to === rows) status[2] = thread;
    try {
      if (runners.size > 64) runners.clear();
      if (!runners.has(source)) runners.set(source, new Function(source)());
      failed = runners.get(source)!(job, from, to, parts);
    } catch {
      // Only a language's own builtin can throw. The CPU will show how.
      failed = from;
    }
    parts[outputCount] = performance.now() - start;
  }
  for (let seen = status[0]; failed >= 0 && failed < seen; seen = Atomics.load(status, 0)) {
    Atomics.compareExchange(status, 0, seen, failed);
  }
}

export interface WorkerData {
  readonly port: MessagePort;
  /** One of `STATES`, and then the number of jobs that have been posted. */
  readonly state: Int32Array;
  readonly thread: number;
  readonly states: typeof STATES;
}

export function serve(
  {
    workerData,
    receiveMessageOnPort: receive,
  }: { workerData: WorkerData; receiveMessageOnPort: typeof receiveMessageOnPort },
  doWork: typeof work,
): never {
  const { port, state, thread, states } = workerData;
  const runners = new Map<string, RowRunner>();
  for (let taken = 0; ; taken = (taken + 1) | 0) {
    Atomics.store(state, 0, states.idle);
    Atomics.notify(state, 0);
    while (Atomics.load(state, 1) === taken) Atomics.wait(state, 1, taken);
    const job = receive(port)!.message as Job;
    // It says so before it takes a chunk. A job that is over has no chunk left that would run.
    Atomics.store(state, 0, states.busy);
    doWork(job, thread, runners);
  }
}
