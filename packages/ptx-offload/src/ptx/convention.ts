/**
 * How the host and a kernel talk. Every parameter is a 64-bit word. The kernel answers in a block of
 * such words: first the lowest row that failed, and then, for each output, one slot for each thread
 * of a block. Threads fold their parts into these atomically, and the host combines the slots.
 */
import { Refusal } from "perigord/ptx-offload/loops";
import type { OutputKind } from "../kernel/kernel";
import type { Program } from "../program/program";
import { NO_FAILURE } from "../program/tier";

export const ENTRY = "iterate";
/** A block of this size has enough registers for any kernel. */
export const THREADS_PER_BLOCK = 256;
/** Doubles are compared as integers: those of negative ones have all bits but the sign flipped. */
export const LARGEST_KEY = 2n ** 63n - 1n;
export const NAN_KEYS = { min: -LARGEST_KEY, max: LARGEST_KEY };

/** Every driver takes 4,096 bytes of parameters. */
const MAX_PARAMETERS = 512;
/** Where threads gather, each takes several rows, so that there are about this many threads. */
const GATHERING_THREADS = 2 ** 18;
/** The limit is lower where the host must read a record for each thread. */
const RECORDING_THREADS = 2 ** 16;
const MAX_BLOCKS_IN_Y_OR_Z = 65_535;
const WARP = 32;

export interface Geometry {
  readonly grid: number[];
  readonly block: number[];
  /** Where threads gather, a block takes this many rows that lie together, a layer at a time. */
  readonly rowsPerBlock: number;
}

export function parameterNames(program: Program): string[] {
  const { indices, arrays, scalars } = program;
  const names = [
    "answers",
    ...indices.map((_, dimension) => `count${dimension}`),
    ...(gathers(program) ? ["rowsPerBlock"] : []),
    ...arrays.flatMap(({ kind }, index) =>
      kind === "scratch"
        ? []
        : kind === "guest"
          ? `array${index}`
          : [`array${index}`, `width${index}`],
    ),
    ...scalars.map((_, index) => `scalar${index}`),
  ];
  if (names.length > MAX_PARAMETERS) throw new Refusal("it uses too many variables");
  return names;
}

/** In the order of `parameterNames`. */
export function packArguments(
  program: Program,
  answers: bigint,
  counts: readonly number[],
  addresses: readonly bigint[],
  widths: readonly number[],
  scalars: readonly number[],
): BigInt64Array {
  const words = program.scalars.map(({ register, index }) =>
    program.types[register] === "f64" ? bitsOf(scalars[index]) : BigInt(scalars[index]),
  );
  const arrays = program.arrays.flatMap(({ kind }, index) =>
    kind === "scratch"
      ? []
      : kind === "guest"
        ? addresses[index]
        : [addresses[index], BigInt(widths[index])],
  );
  const sizes = gathers(program) ? [...counts, geometryOf(program, counts).rowsPerBlock] : counts;
  return BigInt64Array.from([answers, ...sizes.map(BigInt), ...arrays, ...words]);
}

export function gathers({ outputs }: Program): boolean {
  return outputs.some(({ kind }) => kind !== "last");
}

export function maxRows(counts: readonly number[]): number {
  if (counts.length === 1) return 2 ** 30;
  return MAX_BLOCKS_IN_Y_OR_Z * blockFor(counts)[counts.length - 1];
}

/** The innermost loop goes along x, where neighbouring threads share their memory accesses. */
export function geometryOf(program: Program, counts: readonly number[]): Geometry {
  const block = blockFor(counts);
  const grid = block.map((size, axis) => Math.ceil((counts.at(-1 - axis) ?? 1) / size));
  const rowAxis = counts.length - 1;
  if (rowAxis === 2 && grid[1] > MAX_BLOCKS_IN_Y_OR_Z)
    throw new Refusal("a loop is too long for the grid");
  let layers = 1;
  if (gathers(program)) {
    const hasRecords = program.arrays.some(({ kind }) => kind === "record");
    const threads = hasRecords ? RECORDING_THREADS : GATHERING_THREADS;
    const perLayer = (grid[0] * grid[1] * grid[2] * THREADS_PER_BLOCK) / grid[rowAxis];
    layers = Math.ceil(grid[rowAxis] / Math.ceil(threads / perLayer));
    grid[rowAxis] = Math.ceil(grid[rowAxis] / layers);
  }
  return { grid, block, rowsPerBlock: layers * block[rowAxis] };
}

function blockFor(counts: readonly number[]): number[] {
  if (counts.length === 1) return [THREADS_PER_BLOCK, 1, 1];
  const fit = (count: number, most: number): number =>
    Math.min(2 ** Math.ceil(Math.log2(count)), most);
  const x = fit(counts.at(-1)!, WARP);
  if (counts.length === 2) return [x, THREADS_PER_BLOCK / x, 1];
  const y = fit(counts[1], THREADS_PER_BLOCK / x);
  return [x, y, Math.min(THREADS_PER_BLOCK / (x * y), 64)];
}

export function slotOffset(output: number): number {
  return 8 * (1 + output * THREADS_PER_BLOCK);
}

export function blankAnswers({ outputs }: Program): BigInt64Array {
  const words = new BigInt64Array(slotOffset(outputs.length) / 8);
  words[0] = BigInt(NO_FAILURE);
  outputs.forEach(({ kind }, index) => {
    if (kind === "min" || kind === "max") {
      words.fill(flip(bitsOf(Math[kind]())), slotOffset(index) / 8, slotOffset(index + 1) / 8);
    }
  });
  return words;
}

export function readOutput(words: BigInt64Array, index: number, kind: OutputKind): number[] {
  const slots = words.slice(slotOffset(index) / 8, slotOffset(index + 1) / 8);
  if (kind === "sum") return Array.from(slots, Number);
  return [...new Float64Array((kind === "last" ? slots : slots.map(flip)).buffer)];
}

function flip(word: bigint): bigint {
  return word < 0n ? word ^ LARGEST_KEY : word;
}

function bitsOf(value: number): bigint {
  return new BigInt64Array(Float64Array.of(value).buffer)[0];
}
