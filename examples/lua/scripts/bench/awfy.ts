/**
 * Times the Are We Fast Yet benchmarks through the suite's own harness, which verifies each
 * iteration and prints its time.
 */
import { join } from "node:path";
import { OURS, run } from "./command";

export interface Benchmark {
  readonly name: string;
  /** The suite's standard inner size. */
  readonly size: number;
  /** The size only says how often the same work is repeated, so the time is proportional to it. */
  readonly repeats: boolean;
}

export const BENCHMARKS: readonly Benchmark[] = [
  { name: "DeltaBlue", size: 12000, repeats: false },
  { name: "Richards", size: 100, repeats: true },
  { name: "Json", size: 100, repeats: true },
  { name: "CD", size: 250, repeats: false },
  { name: "Havlak", size: 1500, repeats: false },
  { name: "Bounce", size: 1500, repeats: true },
  { name: "List", size: 1500, repeats: true },
  { name: "Mandelbrot", size: 500, repeats: false },
  { name: "NBody", size: 250000, repeats: false },
  { name: "Permute", size: 1000, repeats: true },
  { name: "Queens", size: 1000, repeats: true },
  { name: "Sieve", size: 3000, repeats: true },
  { name: "Storage", size: 1000, repeats: true },
  { name: "Towers", size: 600, repeats: true },
];

export interface Runner {
  readonly name: string;
  /** Runs the harness of the folder that it is started in. */
  readonly command: readonly string[];
  readonly folder: "Lua" | "JavaScript";
  /** For an interpreter: it does this fraction of the repeats, or else one iteration in all. */
  readonly share?: number;
}

export const OUR_RUNNER: Runner = {
  name: "ours",
  command: [...OURS, "harness.lua"],
  folder: "Lua",
};

/** `packages` is the folder in which npm has installed wasmoon and Fengari. */
export function peerRunners(packages: string): Runner[] {
  const node = process.execPath;
  const hosted = (name: string): string[] => [
    node,
    join(__dirname, "peer-host.js"),
    name,
    packages,
  ];
  return [
    { name: "luajit", command: ["luajit", "harness.lua"], folder: "Lua" },
    { name: "lua5.1", command: ["lua5.1", "harness.lua"], folder: "Lua", share: 1 / 10 },
    { name: "wasmoon", command: hosted("wasmoon"), folder: "Lua", share: 1 / 20 },
    { name: "fengari", command: hosted("fengari"), folder: "Lua", share: 1 / 50 },
    { name: "javascript", command: [node, "harness.js"], folder: "JavaScript" },
  ];
}

/** Enough for V8 to have compiled an interpreter before the last one. */
const SHORT_ITERATIONS = 3;

export interface Settings {
  /** A checkout of the suite. */
  readonly suite: string;
  readonly iterations: number;
  readonly limitSeconds: number;
}

/** Milliseconds for one iteration of the standard size: the median of the last third. */
export function peakTime(runner: Runner, benchmark: Benchmark, settings: Settings): number {
  const { share } = runner;
  const size = share && benchmark.repeats ? Math.ceil(benchmark.size * share) : benchmark.size;
  const iterations = !share ? settings.iterations : benchmark.repeats ? SHORT_ITERATIONS : 1;
  const { output } = run(
    [...runner.command, benchmark.name, `${iterations}`, `${size}`],
    join(settings.suite, "benchmarks", runner.folder),
    share ? settings.limitSeconds : settings.limitSeconds * iterations,
  );
  const times = [...output.matchAll(/ runtime: (\d+)us/g)].map(
    ([, micros]) => Number(micros) / 1000,
  );
  if (times.length !== iterations)
    throw new Error(`printed ${times.length} of ${iterations} times`);
  return (median(times.slice(-Math.ceil(iterations / 3))) * benchmark.size) / size;
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
