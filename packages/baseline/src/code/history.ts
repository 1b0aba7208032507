import type { FunctionUnit, LoopUnit } from "perigord/runtime/internal";
import type { Plan } from "../printer/state/printing";

/** How many slow paths cost what printing one statement does, here and in V8. */
const MISSES_PER_STATEMENT = 100;
/** After so many discards for one kind of reason, the plan changes so that it cannot recur. */
const PATIENCE = 2;

/** What has become of one unit's baseline code. Each time that it is printed again, that costs more. */
export class History {
  readonly plan: Plan;
  lastDiscard: string | undefined = undefined;
  private refreshes = 0;
  private invalidations = 0;
  private framesNeeded = 0;

  constructor(private readonly unit: FunctionUnit | LoopUnit) {
    this.plan = { hasRealFrame: unit.kind === "loop", trustsAssumptions: true };
  }

  /** How many slow paths code of some size takes before it is worth inlining their cases. */
  missesAllowed(size: number): number {
    const price = this.unit.root.context.mode === "default" ? MISSES_PER_STATEMENT * size : 1;
    return price * 2 ** this.refreshes;
  }

  /** Notes a discard that is only for speed. `neededFrame` tells whether slow paths had to exit. */
  noteRefresh(reason: string, neededFrame: boolean): void {
    this.lastDiscard = reason;
    this.refreshes++;
    if (neededFrame && ++this.framesNeeded > PATIENCE) this.plan.hasRealFrame = true;
  }

  noteInvalidation(reason: string): void {
    this.lastDiscard = reason;
    if (++this.invalidations >= PATIENCE) this.plan.trustsAssumptions = false;
    const { baseline } = this.unit.root.context.thresholds;
    this.unit.postponeBaseline(baseline * 2 ** (this.invalidations - 1));
  }
}
