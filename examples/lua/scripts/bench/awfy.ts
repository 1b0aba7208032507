/**
 * Times the Are We Fast Yet benchmarks through the suite's own harness, which verifies each
 * iteration and prints its time.
 */
import { join } from "node:path";
import { execute, peakOf } from "perigord/bench";
import type { Runner } from "./runners";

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

/** An interpreter does this fraction of the repeats, or else one iteration in all. */
const SHARES: Partial<Record<string, number>> = {
  "lua5.1": 1 / 10,
  wasmoon: 1 / 20,
  fengari: 1 / 50,
};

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
  const share = SHARES[runner.name];
  const size = share && benchmark.repeats ? Math.ceil(benchmark.size * share) : benchmark.size;
  const iterations = !share ? settings.iterations : benchmark.repeats ? SHORT_ITERATIONS : 1;
  const [folder, harness] =
    runner.name === "javascript" ? ["JavaScript", "harness.js"] : ["Lua", "harness.lua"];
  const { stdout } = execute(
    [...runner.command, harness, benchmark.name, `${iterations}`, `${size}`],
    {
      cwd: join(settings.suite, "benchmarks", folder),
      limitSeconds: share ? settings.limitSeconds : settings.limitSeconds * iterations,
    },
  );
  const times = [...stdout.matchAll(/ runtime: (\d+)us/g)].map(
    ([, micros]) => Number(micros) / 1000,
  );
  if (times.length !== iterations)
    throw new Error(`printed ${times.length} of ${iterations} times`);
  return (peakOf(times) * benchmark.size) / size;
}
