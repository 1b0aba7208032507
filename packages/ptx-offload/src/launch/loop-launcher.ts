/**
 * Runs one loop's iterations as kernels, in as many launches as it takes.
 *
 * If some row fails, that launch leaves no trace and the rows before it are run again. The CPU goes
 * on from the row that failed, so an exit, an error or a print comes exactly where it would have.
 */
import { type Launcher, type OfferedLoop, Refusal, type Timing } from "perigord/ptx-offload/loops";
import { isHostStackOverflow } from "perigord/runtime/internal";
import { Device, ptxFor } from "../device/device";
import { findNest } from "../kernel/nest";
import type { Results } from "../kernel/results";
import { Unsettled } from "../kernel/variables";
import { maxRowsOf, type Plan, Planner } from "../program/plan";
import type { Attempt, Client, Tier } from "../program/tier";
import { CostModel, NOT_WORTH_IT } from "./cost-model";
import type { Tiers } from "./tiers";

const ALL_DIMENSIONS = 3;
/** After a failure, launches start again at twice the rows that succeeded, or at least these. */
const LEAST_REACH = 256;
/** A loop that was refused is asked about again when it has run this much longer. */
const RETRY_GROWTH = 1.5;
const DOUBT_GROWTH = 8;
const STACK_PROBE_DEPTH = 500;

export class LoopLauncher implements Launcher {
  private readonly costs: CostModel;
  private planner: Planner | undefined = undefined;
  /** Bounds the work that a failure can waste. */
  private reach = Infinity;
  /** A failure may mean that a sum has met a fraction. This many launches then add in order. */
  private orderedLaunches = 0;
  private doubt = 1;
  private wasUnsettled = false;

  constructor(
    private readonly offered: OfferedLoop,
    private readonly tiers: Tiers,
  ) {
    this.costs = new CostModel(tiers, offered.reporter);
  }

  explain(args: unknown[], count: number): void {
    this.orStay(() => {
      this.plan(args, count, ALL_DIMENSIONS);
      throw new Refusal(`so far, ${NOT_WORTH_IT}`);
    });
  }

  launch(args: unknown[], count: number, timing: Timing): number {
    let done = 0;
    const succeeded = this.orStay(() => {
      for (let goesOn = true; goesOn && done < count;) {
        const start = performance.now();
        const [tier, plan, wanted] = this.prepare(args, Math.min(count - done, this.reach), timing);
        const [rows, attempt] = this.run(tier, plan, wanted, timing);
        if (attempt !== undefined) {
          const { outputs, buffers } = attempt;
          const buffer = (array: number): ReturnType<Results["buffer"]> => ({
            elements: buffers[array]!,
            width: plan.widths[array],
          });
          plan.update({ rows, outputs, buffer }).forEach((value, index) => (args[index] = value));
          done += rows;
          if (this.offered.reporter.isHeard)
            this.offered.reporter.say(describe(tier, plan, rows, attempt));
        }
        this.costs.settle(tier, plan, rows, attempt, performance.now() - start, timing);
        this.orderedLaunches--;
        if (rows < wanted && plan.guessesWholeSums) {
          this.orderedLaunches = this.doubt *= DOUBT_GROWTH;
          continue;
        }
        goesOn = rows === wanted;
        this.reach = goesOn ? 2 * this.reach : Math.max(2 * rows, LEAST_REACH);
      }
    });
    if (!succeeded) timing.retryAt = RETRY_GROWTH * timing.spent;
    return done;
  }

  private orStay(action: () => void): boolean {
    try {
      action();
      this.wasUnsettled = false;
      return true;
    } catch (error) {
      if (error instanceof Unsettled && !this.wasUnsettled) return (this.wasUnsettled = true);
      if (error instanceof Refusal) this.offered.reporter.stayed(error);
      else if (!isHostStackOverflow(error)) this.offered.reporter.failed(error as Error);
      return false;
    }
  }

  /** Gives a tier, a plan, and how many of the rows to launch. */
  private prepare(args: unknown[], rows: number, timing: Timing): [Tier, Plan, number] {
    const [tier, plan] = this.choose(args, rows, timing);
    const wanted = Math.min(tier.rowsFor(plan), maxRowsOf(plan));
    // A backup covers all that the plan's rows may write.
    const isOversized = plan.program.mayFail && plan.written.some(Boolean) && wanted < rows / 2;
    return [tier, isOversized ? this.plan(args, wanted, plan.kernel.counts.length) : plan, wanted];
  }

  private choose(args: unknown[], rows: number, timing: Timing): [Tier, Plan] {
    const { mode, reporter } = this.offered;
    const planFor = (tier: Tier): Plan => {
      // A listener gets the PTX whatever runs.
      if (reporter.isHeard && !(tier instanceof Device)) this.plan(args, rows, ALL_DIMENSIONS);
      return this.plan(args, rows, tier.dimensions);
    };
    if (mode === "auto") return this.costs.choose(rows, timing, planFor);
    const tier = mode === "gpu" ? this.tiers.device() : this.tiers.threads;
    if (tier instanceof Refusal) throw tier;
    return [tier, planFor(tier)];
  }

  private plan(args: unknown[], rows: number, dimensions: number): Plan {
    const { reporter } = this.offered;
    this.planner ??= new Planner(findNest(this.offered));
    const plan = this.planner.plan({
      args,
      rows,
      dimensions,
      ordersSums: this.orderedLaunches > 0,
    });
    if (reporter.isHeard && dimensions === ALL_DIMENSIONS) reporter.kernel(ptxFor(plan.program));
    return plan;
  }

  /** Gives the number of rows that were run, and the attempt that ran them. */
  private run(
    tier: Tier,
    plan: Plan,
    wanted: number,
    timing: Timing,
  ): [number, Attempt | undefined] {
    const { reporter } = this.offered;
    const client: Client = {
      onReturn: (bytes, milliseconds) => {
        if (bytes > 0) reporter.say(`gave an array back to the host: ${bytes} bytes out`);
        this.costs.charge(tier, milliseconds, timing);
      },
      onFailure: (reason) => reporter.stayed(reason),
    };
    probeStack(STACK_PROBE_DEPTH);
    let bytesIn = 0;
    for (let rows = wanted; rows > 0;) {
      const attempt = tier.run(plan, rows, client);
      bytesIn += attempt.bytesIn;
      if (attempt.failedRow === undefined) return [rows, { ...attempt, bytesIn }];
      if (plan.guessesWholeSums) break;
      reporter.sayOnce(
        "left an iteration to the cpu: it leaves the loop, fails a check or takes a path that kernels lack",
      );
      rows = attempt.failedRow;
    }
    return [0, undefined];
  }
}

/** Overflows the stack now, if a launch would do so halfway through changing the guest's data. */
function probeStack(depth: number): number {
  return depth === 0 ? 0 : probeStack(depth - 1) + 1;
}

function describe(
  { name }: Tier,
  { program, kernel, scalars }: Plan,
  rows: number,
  attempt: Attempt,
): string {
  const { threads, bytesIn, bytesOut, milliseconds } = attempt;
  const arrays = program.arrays.flatMap(({ kind, element, isWritten }, index) => {
    if (kind === "guest")
      return `${element}[${kernel.arrays[index].length}]${isWritten ? " written" : ""}`;
    return kind === "scratch" ? [] : kind;
  });
  const args = [...arrays, ...program.scalars.map(({ index }) => scalars[index])];
  return (
    `ran on ${name}: ${rows} iterations, ${threads} ${threads === "1" ? "thread" : "threads"}, ` +
    `arguments (${args.join(", ")}), ${bytesIn} bytes in, ${bytesOut} bytes out, ${milliseconds.toFixed(4)} ms`
  );
}
