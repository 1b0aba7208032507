/**
 * Decides, for one loop in `auto`, whether a run goes to the GPU, to threads, or nowhere.
 *
 * No formula fits every machine, so launches are timed and set against the loop's measured pace on
 * the CPU. Each tier has an account of gains and losses. It may go into debt by what settling in
 * costs: moving the arrays and warming up the kernel. Past that, the tier is left alone until the
 * loop has run twenty times the debt elsewhere. So trials cost a twentieth of the loop's time.
 */
import { Refusal, type Reporter, SHORTEST_RUN, type Timing } from "perigord/ptx-offload/loops";
import type { Plan } from "../program/plan";
import { type Attempt, byteLengthOf, type Tier } from "../program/tier";
import type { Tiers } from "./tiers";

const PATIENCE = 20;
/** In milliseconds. The driver is opened for one run this long, or for a loop that has taken so long. */
const RUN_WORTH_A_GPU = 1000;
const TOTAL_WORTH_A_GPU = 5000;
/** What an operation is taken to cost in a loop that has never been timed. */
const DEFAULT_PACE = 0.3e-6;

/** In operations. The host adds floats by itself, so that only costly terms are worth sharing out. */
const LEAST_WORK_PER_TERM = 8;

export const NOT_WORTH_IT = "it has too little work to repay the trip";

class Account {
  credit = 0;
  stake = 0;
  retryAt = 0;
}

export class CostModel {
  private readonly accounts = { gpu: new Account(), threads: new Account() };
  /** The CPU's time for one of the operations that plans count. */
  private pace = DEFAULT_PACE;
  private isPaceKnown = false;

  constructor(
    private readonly tiers: Tiers,
    private readonly reporter: Reporter,
  ) {}

  /** Throws a `Refusal` if the CPU is the better place. */
  choose(rows: number, timing: Timing, planFor: (tier: Tier) => Plan): [Tier, Plan] {
    for (const tier of this.candidates(rows, timing)) {
      const account = this.accounts[tier.name];
      if (account.retryAt > timing.spent) continue;
      const plan = planFor(tier);
      if (timing.perIteration > 0 && (timing.isFresh || !this.isPaceKnown)) {
        this.pace = timing.perIteration / plan.workPerRow;
        this.isPaceKnown = true;
        timing.isFresh = false;
      }
      const costOf = (arrays: Plan["arrays"]): number =>
        arrays.reduce((sum, array) => sum + byteLengthOf(array) * tier.costPerByte, 0);
      const absent = plan.arrays.filter((array) => !tier.holds(array));
      const onCpu = this.timeOnCpu(plan, rows);
      // Running it anywhere else would first fetch those arrays.
      const follows = tier.name === "gpu" && costOf(absent) < costOf(plan.arrays) / 2;
      const isAffordable = costOf(absent) <= onCpu / 2 + timing.spent / PATIENCE;
      const hasCheapTerms = plan.workPerRow < LEAST_WORK_PER_TERM * plan.termsPerRow;
      if (!follows && (onCpu < SHORTEST_RUN || !isAffordable || hasCheapTerms)) continue;
      account.stake = tier.warmUp + 2 * costOf(plan.arrays);
      return [tier, plan];
    }
    throw new Refusal(NOT_WORTH_IT);
  }

  /** Settles a launch that finished `rows` in `milliseconds`, planning and transfers included. */
  settle(
    tier: Tier,
    plan: Plan,
    rows: number,
    attempt: Attempt | undefined,
    milliseconds: number,
    timing: Timing,
  ): void {
    // The rows of a nest may differ widely, but threads take about as long over them as the CPU.
    const isMeasured =
      tier.name === "threads" && plan.program.blocks.some(({ loops }) => loops.length > 0);
    const onCpu = isMeasured ? (attempt?.milliseconds ?? 0) : this.timeOnCpu(plan, rows);
    timing.spent += onCpu;
    // Old gains excuse no new losses, but this launch's gain must also pay for fetching its arrays.
    const account = this.accounts[tier.name];
    account.credit = Math.min(account.credit, account.stake);
    this.charge(tier, milliseconds - onCpu, timing);
  }

  charge(tier: Tier, loss: number, timing: Timing): void {
    const account = this.accounts[tier.name];
    account.credit -= loss;
    if (account.credit >= -account.stake) return;
    account.retryAt = Math.max(account.retryAt, timing.spent) - PATIENCE * account.credit;
    account.credit = 0;
  }

  private timeOnCpu({ workPerRow }: Plan, rows: number): number {
    return this.pace * workPerRow * rows;
  }

  private candidates(rows: number, { perIteration, spent }: Timing): Tier[] {
    const { tiers } = this;
    const others = tiers.threads.count > 1 ? [tiers.threads] : [];
    const isWorthOpening = perIteration * rows >= RUN_WORTH_A_GPU || spent >= TOTAL_WORTH_A_GPU;
    if (tiers.isUntried && !isWorthOpening) return others;
    const device = tiers.device();
    if (!(device instanceof Refusal)) return [device, ...others];
    this.reporter.sayOnce(`cannot use the gpu: ${device.message}`, true);
    return others;
  }
}
