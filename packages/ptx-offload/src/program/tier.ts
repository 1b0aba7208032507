import type { Refusal } from "perigord/ptx-offload/loops";
import type { NumericArray } from "perigord/runtime/internal";
import type { Plan } from "./plan";

/** Above every row. */
export const NO_FAILURE = 2 ** 31 - 1;

export interface Attempt {
  /** The lowest row that failed. If there is one, the attempt has left no trace. */
  readonly failedRow: number | undefined;
  /** For each output, the parts that threads left. */
  readonly outputs: number[][];
  /** The contents of the arrays of terms and records, by their places. Good until the next launch. */
  readonly buffers: readonly (Float64Array | undefined)[];
  /** How the threads were arranged, for the trace. */
  readonly threads: string;
  readonly bytesIn: number;
  readonly bytesOut: number;
  /** The time in the kernel: on the GPU by its clock and with the backup, and for threads summed over them. */
  readonly milliseconds: number;
}

/** Hears what becomes of a launch's arrays afterwards. */
export interface Client {
  onReturn(bytes: number, milliseconds: number): void;
  onFailure(reason: Refusal): void;
}

/** A place where kernels run. Times are rough, and in milliseconds. */
export interface Tier {
  readonly name: "gpu" | "threads";
  readonly dimensions: number;
  /** What a new kernel costs once. */
  readonly warmUp: number;
  /** What it costs to bring a byte of an array here, and back if need be. */
  readonly costPerByte: number;
  holds(array: NumericArray): boolean;
  /** How many of the plan's rows one launch should take. */
  rowsFor(plan: Plan): number;
  /** Throws a `Refusal`, having changed nothing, if it cannot run the plan. */
  run(plan: Plan, rows: number, client: Client): Attempt;
}

/** For each array, how many elements the host is to read. `owners` is how many keep a record. */
export function bufferLengths(
  { program, widths }: Plan,
  counts: readonly number[],
  owners: number,
): number[] {
  const iterations = counts.reduce((product, count) => product * count);
  return program.arrays.map(({ kind }, array) =>
    kind === "terms" || kind === "record"
      ? widths[array] * (kind === "terms" ? iterations : owners)
      : 0,
  );
}

export function byteLengthOf({ length, elements }: NumericArray): number {
  return length * elements.BYTES_PER_ELEMENT;
}

/** Remembers what a function of a program gave, for as long as the program lives. */
export function memoized<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}
