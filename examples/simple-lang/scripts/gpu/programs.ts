/** Runs the benchmarks of the `gpu` folder, and the programs that they are compared with. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { OffloadMode } from "perigord";
import { execute, type Finished } from "perigord/bench";
import { HOME, slArguments } from "../../test/support/executable";

export const FOLDER = join(HOME, "gpu");

export interface Benchmark {
  readonly name: string;
  /** Its work grows as this power of its size. */
  readonly power: number;
  /** Just long enough to get hot, for a rehearsal. */
  readonly quickSize: number;
  /** A round takes a good part of a second on one core. */
  readonly cpuSize: number;
}

export const BENCHMARKS: readonly Benchmark[] = [
  { name: "saxpy", power: 1, quickSize: 1100, cpuSize: 8_000_000 },
  { name: "mandelbrot", power: 2, quickSize: 12, cpuSize: 1024 },
  { name: "nbody", power: 2, quickSize: 50, cpuSize: 8192 },
  { name: "black-scholes", power: 1, quickSize: 1100, cpuSize: 400_000 },
  { name: "matrix-product", power: 3, quickSize: 14, cpuSize: 600 },
  { name: "stencil", power: 2, quickSize: 8, cpuSize: 1024 },
  { name: "reduction", power: 1, quickSize: 1100, cpuSize: 8_000_000 },
];

export function succeeds(command: string, ...args: string[]): boolean {
  return spawnSync(command, args).status === 0;
}

export function fullSize(name: string): number {
  return Number(/size\(\) \{ return (\d+)/.exec(sourceOf(name))![1]);
}

export function sourceOf(name: string): string {
  return readFileSync(join(FOLDER, `${name}.sl`), "utf8");
}

export interface Run extends Finished {
  readonly checksums: string[];
  /** The quickest round, in milliseconds. */
  readonly bestRound: number;
}

export interface Request {
  readonly name: string;
  readonly size: number;
  readonly rounds: number;
  /** A folder for temporary files. */
  readonly scratch: string;
}

export function runBenchmark(
  { name, size, rounds, scratch }: Request,
  offload: OffloadMode,
  ...flags: string[]
): Run {
  const file = join(scratch, `${name}.sl`);
  // Of two definitions, the last wins.
  const settings = `function size() { return ${size}; } function rounds() { return ${rounds}; }`;
  writeFileSync(file, sourceOf(name) + settings);
  const finished = execute([
    process.execPath,
    ...slArguments("default", `--offload=${offload}`, ...flags, file),
  ]);
  const lines = finished.stdout
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  const bestRound = Math.min(...lines.map(([, nanoseconds]) => Number(nanoseconds) / 1e6));
  return { ...finished, checksums: lines.map(([checksum]) => checksum), bestRound };
}

/** Throws unless the rounds that both ran have the very same checksums. */
export function checkAgreement(actual: Run, expected: Run): void {
  const round = expected.checksums.findIndex(
    (checksum, index) => checksum !== actual.checksums[index],
  );
  if (round >= 0)
    throw new Error(`its checksum is ${actual.checksums[round]}, not ${expected.checksums[round]}`);
}
