import {
  type Assumption,
  type Code,
  type FunctionUnit,
  InstalledCode,
  type InvalidationCause,
  type LoopUnit,
  type Stress,
} from "perigord/runtime/internal";
import { Promotion } from "./promotion";
import type { Speculations } from "./speculations";

const STAYS_SMALL = "inlining more would not pay";

/** One compilation of a unit by the partial evaluator. */
export class CompiledCode extends InstalledCode {
  /** These two are set when the back end is done. */
  entry!: Code;
  size = 0;
  /** Present until the unit has earned its full budget for inlining. */
  readonly promotion: Promotion | undefined;
  /** The line of the language's source at which the code relies on an assumption. */
  readonly assumedAt = new Map<Assumption, string>();

  constructor(
    unit: FunctionUnit | LoopUnit,
    readonly speculations: Speculations,
    readonly stress: Stress | undefined,
  ) {
    super(unit);
    const isEarly =
      unit.root.context.mode === "default" && !speculations.hasFailed(unit, STAYS_SMALL);
    this.promotion = isEarly ? new Promotion(() => this.promote()) : undefined;
  }

  protected install(): void {
    this.unit.install(this.entry, this.size);
  }

  protected uninstall(): void {
    this.unit.uninstall();
  }

  protected discard(reason: string, cause: InvalidationCause): void {
    const place = cause.kind === "assumption" ? this.assumedAt.get(cause.assumption) : undefined;
    this.unit.discard(place === undefined ? reason : `${reason} (assumed at ${place})`, cause);
  }

  private promote(): void {
    this.speculations.recordFailure(this.unit, STAYS_SMALL);
    this.invalidate("its calls have become worth inlining", { kind: "promotion" });
  }
}
