/**
 * A unit's baseline code as it runs. The printed function keeps three counters in variables, and
 * reports here when one runs out: to be optimized, or printed again with the cases met since.
 */
import {
  type Assumption,
  type CallSiteNode,
  type Code,
  EVALUATED_HEAT,
  InstalledCode,
  type InvalidationCause,
  type LoopNode,
} from "perigord/runtime/internal";
import { toppingFunction } from "../printer/operations/guest-stack";
import type { PrintedUnit } from "../printer/print-unit";
import type { Snapshot } from "../printer/state/printing";
import type { Value, Virtual } from "../printer/state/values";
import type { History } from "./history";
import type { Pricing } from "./pricing";
import { finishInInterpreter } from "./restore";
import { WaitingGenerator } from "./waiting-generator";

/** The printed function, a setter for its `stale`, and a getter for its counts of calls by site. */
type Instance = [
  entry: Code,
  setStale: (value: object | undefined) => void,
  getCounts: () => number[],
];

/**
 * Printed code tests `stale?.yes`. V8 sees that the load has never run, and so leaves the exit, and
 * all that it keeps alive, out of its own optimized code.
 */
const STALE = { yes: true };

/** What a report gives to send the activation elsewhere. Otherwise it gives the counter's new value. */
const LEAVE = -1;

/** An exit, and the interpreting that follows it, cost as much as so many slow paths. */
const MISSES_PER_EXIT = 200;

const MAX_TRIPS_WAITED = 20_000;
/** A loop that waits reports every iteration, which is slow. */
const GROWTH_BETWEEN_WAITS = 1.1;

export class BaselineCode extends InstalledCode {
  private readonly instance: Instance;
  private readonly snapshots: readonly Snapshot[];
  private readonly variables: readonly string[];
  private readonly frame: Virtual;
  private readonly args: Value;
  private readonly reportEvery: number;
  private readonly missesAllowed: number;
  private readonly sites: readonly CallSiteNode[];
  private reportedCounts: readonly number[] = [];
  private readonly milestones: ReadonlySet<Assumption>;
  private frameExits = 0;
  /** The iterations since the code was last called, and what its counter of calls was then. */
  private tripsInARow = 0;
  private callsLeft = NaN;
  /** For how many iterations a hot loop has waited for an outer one to reach its back edge. */
  private tripsWaited = 0;
  private waitingLoop: object | undefined = undefined;
  /** The heat before which no loop waits again, since the last wait was in vain. */
  private waitsAgainAt = 0;

  constructor(
    { printing, text, variables }: PrintedUnit,
    private readonly history: History,
    private readonly pricing: Pricing,
  ) {
    super(printing.unit, printing.assumptions);
    const { root } = this.unit;
    const { stack, thresholds } = root.context;
    this.snapshots = printing.snapshots;
    this.variables = variables;
    this.frame = printing.frame;
    this.args = printing.args;
    this.reportEvery = thresholds.reportEvery;
    const missCost = printing.unwinds === "never" ? 1 : EVALUATED_HEAT;
    this.missesAllowed = history.missesAllowed(printing.listing.size) / missCost;
    this.milestones = printing.milestones;
    this.sites = [...printing.counters.keys()];
    const { names, values } = printing.pool;
    const top = toppingFunction(root, printing.callee);
    const shared = {
      code: this,
      top,
      stack,
      entries: stack.entries,
      callers: stack.callers,
      callees: stack.callees,
    };
    const create = new Function([...Object.keys(shared), ...names].join(), text);
    this.instance = create(...Object.values(shared), ...values) as Instance;
  }

  /** For printed code. */
  countCalls(misses: number): number {
    const { unit, reportEvery } = this;
    unit.root.heat += reportEvery;
    unit.root.getCallTarget().calls += reportEvery;
    this.callsLeft = NaN;
    this.reportCallSites();
    if (unit.optimizeIfDue(this.pricing.factorForOptimizing(unit.node))) return LEAVE;
    this.refreshIfDue(misses);
    return this.isValid ? reportEvery - 1 : LEAVE;
  }

  /** For printed code. `level` counts the loops around this one. */
  countTrips(
    misses: number,
    callsLeft: number,
    loop: LoopNode<unknown, unknown>,
    level: number,
  ): number {
    const { root } = this.unit;
    const trips = this.tripsWaited > 0 ? 1 : this.reportEvery;
    root.heat += trips;
    this.tripsInARow = callsLeft === this.callsLeft ? this.tripsInARow + trips : 0;
    this.callsLeft = callsLeft;
    // Pricing reads the clock, which is too slow for each iteration of a wait.
    const isStillWaiting = loop === this.waitingLoop && this.tripsWaited % this.reportEvery > 0;
    if (isStillWaiting) {
      this.tripsWaited++;
      return 0;
    }
    if (this.tripsWaited === 0) this.reportCallSites();
    this.refreshIfDue(misses);
    if (!this.isValid) return LEAVE;
    const factor = this.pricing.factorForOptimizing(loop);
    const optimizeLoop = factor * root.context.thresholds.optimizeLoop;
    if (this.tripsInARow < optimizeLoop || !loop.getUnit().isDueForOptimizing(factor)) {
      if (this.tripsWaited > 0) this.waitsAgainAt = root.heat * GROWTH_BETWEEN_WAITS;
      this.tripsWaited = 0;
      return this.reportEvery - 1;
    }
    if (level > 0 && root.heat < this.waitsAgainAt) return this.reportEvery - 1;
    // A nest of short loops is best optimized whole, so an inner loop gives the outer ones time.
    this.waitingLoop = loop;
    if (++this.tripsWaited <= level * Math.min(optimizeLoop, MAX_TRIPS_WAITED)) return 0;
    this.tripsWaited = this.tripsInARow = 0;
    return loop.getUnit().optimizeIfDue(factor) ? LEAVE : this.reportEvery - 1;
  }

  /** For printed code that is a generator. */
  start(generator: Generator, depth: number): unknown {
    const step = generator.next();
    if (step.done) return step.value;
    const { root } = this.unit;
    return root.context.stack.driver!.capture(new WaitingGenerator(generator, root, depth));
  }

  /** For printed code. */
  exit(index: number, values: readonly unknown[]): unknown {
    const snapshot = this.snapshots[index];
    if (snapshot.reason === "frame") {
      this.frameExits++;
      this.refreshIfDue(0);
    } else if (snapshot.reason === "write") {
      this.invalidate("a constant field was written", { kind: "exit" });
    }
    const variables = new Map(this.variables.map((name, place) => [name, values[place]]));
    return finishInInterpreter(this.unit, snapshot, variables, this.frame, this.args);
  }

  protected install(): void {
    this.unit.setBaseline(this.instance[0]);
    this.instance[1](undefined);
  }

  protected uninstall(): void {
    this.unit.setBaseline(undefined);
    this.instance[1](STALE);
  }

  protected discard(reason: string, cause: InvalidationCause): void {
    this.uninstall();
    if (cause.kind === "promotion") this.history.noteRefresh(reason, this.frameExits > 0);
    else if (cause.kind === "assumption" && this.milestones.has(cause.assumption))
      this.history.lastDiscard = reason;
    else this.history.noteInvalidation(reason);
  }

  /** The optimizer inlines by these counts. */
  private reportCallSites(): void {
    if (this.sites.length === 0) return;
    const counts = this.instance[2]();
    for (let index = 0; index < counts.length; index++) {
      this.sites[index].calls += counts[index] - (this.reportedCounts[index] ?? 0);
    }
    this.reportedCounts = counts;
  }

  private refreshIfDue(misses: number): void {
    if (misses + MISSES_PER_EXIT * this.frameExits < this.missesAllowed) return;
    this.invalidate("its slow paths have become worth inlining", { kind: "promotion" });
  }
}
