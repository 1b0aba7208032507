/** Runs the benchmarks of the `gpu` folder, and the programs that they are compared with. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { OffloadMode } from "perigord";
import { execute, type Finished } from "perigord/bench";
import { HOME, slArguments } from "../../test/support/executable";

export const FOLDER = join(HOME, "gpu");

export const LUA_HOME = dirname(require.resolve("perigord-lua/package.json"));

export interface Benchmark {
  readonly name: string;
  /** The name of its file, and what picks it if that holds several. */
  readonly file: string;
  readonly kind?: string;
  /** Whether it has versions in CUDA C and Numba. */
  readonly hasPeers?: boolean;
  readonly fullSize: number;
  /** Its work grows as this power of its size. */
  readonly power: number;
  /** Just long enough to get hot, for a rehearsal. */
  readonly quickSize: number;
  /** A round takes a good part of a second on one core. */
  readonly cpuSize: number;
}

type Row = [name: string, power: number, quickSize: number, cpuSize: number, fullSize: number];

const WITH_PEERS: Row[] = [
  ["saxpy", 1, 1100, 8_000_000, 16_000_000],
  ["mandelbrot", 2, 12, 1024, 2048],
  ["nbody", 2, 50, 8192, 32_768],
  ["black-scholes", 1, 1100, 400_000, 4_000_000],
  ["matrix-product", 3, 14, 600, 1200],
  ["stencil", 2, 8, 1024, 2048],
  ["reduction", 1, 1100, 8_000_000, 32_000_000],
];
const IN_LUA: Row[] = [
  ["k-means", 1, 20, 8000, 200_000],
  ["heat", 2, 70, 1000, 2048],
  ["monte-carlo", 1, 200, 60_000, 1_000_000],
];
/** Each language has these in one file. */
const KINDS: Row[] = [
  ["rows", 3, 70, 360, 1200],
  ["count", 1, 200, 600_000, 4_000_000],
  ["sum", 1, 1100, 2_500_000, 16_000_000],
  ["place", 1, 1100, 2_500_000, 16_000_000],
  ["scratch", 1, 200, 400_000, 4_000_000],
];

function sized([name, power, quickSize, cpuSize, fullSize]: Row): Omit<Benchmark, "file"> {
  return { name, power, quickSize, cpuSize, fullSize };
}

export const BENCHMARKS: readonly Benchmark[] = [
  ...WITH_PEERS.map((row) => ({ ...sized(row), file: `${row[0]}.sl`, hasPeers: true })),
  ...IN_LUA.map((row) => ({ ...sized(row), file: `${row[0]}.lua` })),
  ...["lua", "sl"].flatMap((extension) =>
    KINDS.map((row) => ({
      ...sized(row),
      name: `${row[0]}.${extension}`,
      file: `kinds.${extension}`,
      kind: row[0],
    })),
  ),
];

export function succeeds(command: string, ...args: string[]): boolean {
  return spawnSync(command, args).status === 0;
}

export function sourceOf({ file }: Benchmark): string {
  return readFileSync(join(FOLDER, file), "utf8");
}

export interface Run extends Finished {
  readonly checksums: string[];
  /** The quickest round, in milliseconds. */
  readonly bestRound: number;
}

export interface Request {
  readonly benchmark: Benchmark;
  readonly size: number;
  readonly rounds: number;
  /** A folder for temporary files. */
  readonly scratch: string;
}

/** Only SimpleLanguage takes `flags`. */
function argumentsFor(
  { benchmark, size, rounds, scratch }: Request,
  offload: OffloadMode,
  flags: string[],
): string[] {
  const { file, kind = "" } = benchmark;
  if (file.endsWith(".lua")) {
    const program = [join(LUA_HOME, "gpu", file), String(size), String(rounds), kind];
    return [join(LUA_HOME, "dist/scripts/timed.js"), offload, ...program];
  }
  // Of two definitions, the last wins.
  const settings = Object.entries({ size, rounds, kind }).map(
    ([name, value]) => `function ${name}() { return ${value}; }`,
  );
  writeFileSync(join(scratch, file), sourceOf(benchmark) + settings.join("\n"));
  return slArguments("default", `--offload=${offload}`, ...flags, join(scratch, file));
}

export function runBenchmark(request: Request, offload: OffloadMode, ...flags: string[]): Run {
  const finished = execute([process.execPath, ...argumentsFor(request, offload, flags)]);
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
