/** Runs kernels on worker threads. The guest's own thread works too, and waits without an event loop. */
import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { NumericArray, NumericStorage } from "perigord/runtime/internal";
import type { Plan } from "../program/plan";
import { type Attempt, bufferLengths, memoized, NO_FAILURE, type Tier } from "../program/tier";
import { emitJavaScript, type RowRunner } from "./emit-javascript";
import { SharedPool, viewLike } from "./shared-pool";
import { type Job, serve, STATES, work, type WorkerData } from "./worker";

/** Enough to even out rows of different lengths. */
const CHUNKS_PER_THREAD = 64;
/** In operations. Less does not repay waking a thread, starting one, or taking a chunk. */
const WORK_PER_THREAD = 500_000;
const WORK_PER_NEW_THREAD = 50_000_000;
const WORK_PER_CHUNK = 50_000;
const MOST_SPARE_BYTES = 64 * 2 ** 20;
const POSTED = 1;

const sourceOf = memoized(emitJavaScript);
const runners = new Map<string, RowRunner>();

interface Helper {
  readonly port: MessagePort;
  readonly state: Int32Array;
}

export class Threads implements Tier {
  readonly name = "threads";
  readonly dimensions = 1;
  readonly warmUp = 15;
  readonly costPerByte = 1e-6;
  readonly count = process.permission?.has("worker") === false ? 1 : availableParallelism();
  private readonly pool = new SharedPool();
  private readonly helpers: Helper[] = [];
  /** Holds the terms and records of one launch after another. */
  private memory = new SharedArrayBuffer(0);
  private backupMemory = new ArrayBuffer(0);

  holds(array: NumericArray): boolean {
    return this.pool.holds(array);
  }

  rowsFor({ kernel }: Plan): number {
    return kernel.counts[0];
  }

  run(plan: Plan, rows: number): Attempt {
    const { program, arrays, written, workPerRow } = plan;
    const total = rows * workPerRow;
    const affordable = this.helpers.length + 2 + total / WORK_PER_NEW_THREAD;
    const worthwhile = Math.floor(Math.min(total / WORK_PER_THREAD, affordable));
    const count = Math.min(Math.max(Math.min(this.count, worthwhile), 2), rows);
    const helpers = this.recruit(count - 1);
    const bytesIn = this.pool.share(arrays);
    const storages = arrays.map(({ elements }) => elements);
    const restore = program.mayFail ? this.backUp(storages, written) : undefined;
    const chunkLength = Math.min(
      Math.ceil(Math.max(rows / (count * CHUNKS_PER_THREAD), WORK_PER_CHUNK / workPerRow)),
      Math.ceil(rows / count),
    );
    const counts = plan.kernel.counts.with(0, rows);
    const buffers = this.lendBuffers(bufferLengths(plan, counts, Math.ceil(rows / chunkLength)));
    const job = newJob(plan, withBuffers(storages, buffers), rows, chunkLength, count);
    dispatch(job, helpers);

    const failedRow = job.status[0] === NO_FAILURE ? undefined : job.status[0];
    if (failedRow !== undefined) restore?.();
    const column = (index: number): number[] =>
      Array.from(
        { length: count },
        (_, thread) => job.results[thread * (job.outputCount + 1) + index],
      );
    const outputs = program.outputs.map(({ kind }, index) =>
      kind === "last" ? [column(index)[job.status[2]]] : column(index),
    );
    const times = column(job.outputCount).filter((time) => time > 0);
    const milliseconds = times.reduce((sum, time) => sum + time, 0);
    return {
      failedRow,
      outputs,
      buffers,
      threads: `${times.length}`,
      bytesIn,
      bytesOut: 0,
      milliseconds,
    };
  }

  /** Gives what puts the spans back. Fresh memory would cost more than the copy, so it is reused. */
  private backUp(storages: readonly NumericStorage[], spans: Plan["written"]): () => void {
    const originals = spans.flatMap((span, index) =>
      span ? storages[index].subarray(span.min, span.max + 1) : [],
    );
    const sizeOf = ({ byteLength }: NumericStorage): number => 8 * Math.ceil(byteLength / 8);
    const byteLength = originals.reduce((sum, original) => sum + sizeOf(original), 0);
    const spare = this.backupMemory.byteLength - byteLength;
    if (spare < 0 || spare > MOST_SPARE_BYTES) this.backupMemory = new ArrayBuffer(byteLength);
    let end = 0;
    const backups = originals.map((original) => {
      const backup = viewLike(original, this.backupMemory, end, original.length);
      backup.set(original);
      end += sizeOf(original);
      return backup;
    });
    return () => originals.forEach((original, index) => original.set(backups[index]));
  }

  private lendBuffers(lengths: readonly number[]): Float64Array[] {
    const byteLength = 8 * lengths.reduce((sum, length) => sum + length, 0);
    if (this.memory.byteLength < byteLength) this.memory = new SharedArrayBuffer(2 * byteLength);
    let end = 0;
    return lengths.map(
      (length) => new Float64Array(this.memory, 8 * ((end += length) - length), length),
    );
  }

  private recruit(count: number): Helper[] {
    while (this.helpers.length < count) this.helpers.push(startWorker(this.helpers.length + 1));
    return this.helpers.slice(0, count);
  }
}

/** Runs rows that are known not to fail, on this thread alone and on the given storage. */
export function runHere(plan: Plan, arrays: NumericStorage[], rows: number): void {
  const lengths = bufferLengths(plan, plan.kernel.counts.with(0, rows), 1);
  const buffers = lengths.map((length) => new Float64Array(length));
  dispatch(newJob(plan, withBuffers(arrays, buffers), rows, rows, 1), []);
}

function withBuffers(storages: NumericStorage[], buffers: Float64Array[]): NumericStorage[] {
  return [...storages, ...buffers.slice(storages.length)];
}

function newJob(
  { program, scalars, kernel, widths }: Plan,
  arrays: readonly NumericStorage[],
  rows: number,
  chunkLength: number,
  threads: number,
): Job {
  const blank = [
    ...program.outputs.map(({ kind }) => (kind === "min" || kind === "max" ? Math[kind]() : 0)),
    0,
  ];
  const memory = new SharedArrayBuffer(16 + 8 * blank.length * threads);
  const status = new Int32Array(memory, 0, 3);
  const results = new Float64Array(memory, 16);
  status[0] = NO_FAILURE;
  for (let thread = 0; thread < threads; thread++) results.set(blank, thread * blank.length);
  const outputCount = program.outputs.length;
  return {
    source: sourceOf(program),
    counts: kernel.counts.with(0, rows),
    scalars,
    arrays,
    widths,
    status,
    chunkLength,
    results,
    outputCount,
  };
}

/** A worker that is still starting joins in if it gets there in time, and is not waited for if not. */
function dispatch(job: Job, helpers: readonly Helper[]): void {
  for (const { port, state } of helpers) {
    port.postMessage(job);
    Atomics.add(state, POSTED, 1);
    Atomics.notify(state, POSTED);
  }
  work(job, 0, runners);
  for (const { state } of helpers) {
    while (Atomics.load(state, 0) === STATES.busy) Atomics.wait(state, 0, STATES.busy);
  }
}

function startWorker(thread: number): Helper {
  const { port1, port2 } = new MessageChannel();
  const state = new Int32Array(new SharedArrayBuffer(8));
  const workerData: WorkerData = { port: port2, state, thread, states: STATES };
  const worker = new Worker(`(${serve})(require("node:worker_threads"), ${work})`, {
    eval: true,
    execArgv: [],
    workerData,
    transferList: [port2],
  });
  // One that cannot start never takes a chunk, and the others do its share.
  worker.on("error", () => {}).unref();
  port1.unref();
  return { port: port1, state };
}
