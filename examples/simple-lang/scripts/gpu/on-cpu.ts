/** The comparisons that need no GPU: threads against one, and `auto` against `off`. */
import type { OffloadMode } from "perigord";
import {
  type Benchmark,
  checkAgreement,
  printRow,
  type Request,
  type Run,
  runBenchmark,
} from "./programs";

/** Each size has about this much of the work of the one before. */
const SHRINKAGE = [1, 1 / 4, 1 / 16, 1 / 256];

/** The modes take turns, so that a change of load hits both. Gives the best of each. */
function race(
  request: Request,
  mode: OffloadMode,
  repeats: number,
  timeOf: (run: Run) => number,
): [number, number] {
  const pairs = Array.from({ length: repeats }, () => {
    const [off, other] = [runBenchmark(request, "off"), runBenchmark(request, mode)];
    checkAgreement(other, off);
    return [timeOf(off), timeOf(other)];
  });
  const best = (index: number): number => Math.min(...pairs.map((pair) => pair[index]));
  return [best(0), best(1)];
}

export function printCpuHeading(): void {
  printRow("", "one ms", "threads ms", "faster by", "auto / off", "at 1/4", "at 1/16", "at 1/256");
  printRow("target", "", "", ">= 1.7", ...SHRINKAGE.map(() => "<= 1.1"));
}

export function measureOnCpu(request: Request, { power }: Benchmark, repeats: number): void {
  const [one, threads] = race(request, "threads", repeats, (run) => run.bestRound);
  const ratios = SHRINKAGE.map((share) => {
    const size = Math.max(Math.round(request.size * share ** (1 / power)), 3);
    const [off, auto] = race({ ...request, size }, "auto", repeats, (run) => run.milliseconds);
    return auto / off;
  });
  printRow(request.name, one, threads, one / threads, ...ratios);
}
