/** The comparisons that need no GPU: threads against one, and `auto` against `off`. */
import type { OffloadMode } from "perigord";
import { type Cell, inTurns, Table } from "perigord/bench";
import { type Benchmark, checkAgreement, type Request, type Run, runBenchmark } from "./programs";

/** Each size has about this much of the work of the one before. */
const SHRINKAGE = [1, 1 / 4, 1 / 16, 1 / 256];

/** The best time with offloading off, and that in `mode`. */
function race(
  request: Request,
  mode: OffloadMode,
  repeats: number,
  timeOf: (run: Run) => number,
): number[] {
  const modes: OffloadMode[] = ["off", mode];
  const [off, other] = inTurns(modes, repeats, (each) => runBenchmark(request, each));
  for (const run of other) checkAgreement(run, off[0]);
  return [off, other].map((runs) => Math.min(...runs.map(timeOf)));
}

export function startCpuTable(): Table {
  const table = new Table([
    "one ms",
    "threads ms",
    "faster by",
    "auto / off",
    "at 1/4",
    "at 1/16",
    "at 1/256",
  ]);
  table.addRow("target", ["", "", ">= 1.7", ...SHRINKAGE.map(() => "<= 1.1")]);
  return table;
}

export function measureOnCpu(request: Request, { power }: Benchmark, repeats: number): Cell[] {
  const [one, threads] = race(request, "threads", repeats, (run) => run.bestRound);
  const ratios = SHRINKAGE.map((share) => {
    const size = Math.max(Math.round(request.size * share ** (1 / power)), 3);
    const [off, auto] = race({ ...request, size }, "auto", repeats, (run) => run.milliseconds);
    return auto / off;
  });
  return [one, threads, one / threads, ...ratios];
}
