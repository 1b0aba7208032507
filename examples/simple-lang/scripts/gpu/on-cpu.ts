/** The comparisons that need no GPU: threads against one, and `auto` against `off`. */
import type { OffloadMode } from "perigord";
import { type Cell, inTurns, Table } from "perigord/bench";
import { checkAgreement, type Request, type Run, runBenchmark } from "./programs";

/** The smaller sizes have about this much of the work. */
const SHRINKAGE = [1 / 4, 1 / 16, 1 / 256];

export function startCpuTable(isBrief: boolean): Table {
  const smaller = isBrief ? [] : SHRINKAGE.map((share) => `at 1/${1 / share}`);
  return new Table(["one ms", "threads ms", "faster by", "auto / off", ...smaller]);
}

/** Gives the runs in each of the modes, of which the first is `off`. */
function race(request: Request, modes: OffloadMode[], repeats: number): Run[][] {
  const all = inTurns(modes, repeats, (mode) => runBenchmark(request, mode));
  for (const run of all.flat()) checkAgreement(run, all[0][0]);
  return all;
}

const bestRound = (runs: Run[]): number => Math.min(...runs.map((run) => run.bestRound));
const bestWhole = (runs: Run[]): number => Math.min(...runs.map((run) => run.milliseconds));

export function measureOnCpu(request: Request, repeats: number, isBrief: boolean): Cell[] {
  const [off, threads, auto] = race(request, ["off", "threads", "auto"], repeats);
  const smaller = (isBrief ? [] : SHRINKAGE).map((share) => {
    const size = Math.max(Math.round(request.size * share ** (1 / request.benchmark.power)), 3);
    const [off, auto] = race({ ...request, size }, ["off", "auto"], repeats);
    return bestWhole(auto) / bestWhole(off);
  });
  const [one, both] = [bestRound(off), bestRound(threads)];
  return [one, both, one / both, bestWhole(auto) / bestWhole(off), ...smaller];
}
