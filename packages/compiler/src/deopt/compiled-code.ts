import type {
  Assumption,
  Code,
  Dependent,
  FunctionUnit,
  InvalidationCause,
  LoopUnit,
} from "perigord/runtime/internal";
import { Promotion } from "./promotion";
import type { Speculations } from "./speculations";
import type { Stress } from "./stress";

const STAYS_SMALL = "inlining more would not pay";

/**
 * One compilation of a unit. The code may still be running after it has been discarded, so it tests
 * `isValid` after residual calls.
 */
export class CompiledCode implements Dependent {
  /** True while the code is installed in its unit, and hears from its assumptions. */
  isValid = false;
  readonly assumptions = new Set<Assumption>();
  /** Set when the back end is done. */
  entry!: Code;
  /** Present until the unit has earned its full budget for inlining. */
  readonly promotion: Promotion | undefined;

  constructor(
    readonly unit: FunctionUnit | LoopUnit,
    readonly speculations: Speculations,
    readonly stress: Stress | undefined,
  ) {
    const isEarly =
      unit.root.context.mode === "default" && !speculations.hasFailed(unit, STAYS_SMALL);
    this.promotion = isEarly ? new Promotion(() => this.promote()) : undefined;
  }

  /** Installs the code, if its assumptions hold. */
  attach(): boolean {
    const assumptions = [...this.assumptions];
    if (!assumptions.every((assumption) => assumption.isValid())) return false;
    for (const assumption of assumptions) assumption.addDependent(this);
    this.unit.install(this.entry);
    return (this.isValid = true);
  }

  sleep(): void {
    this.unit.uninstall();
    this.detach();
  }

  invalidate(reason: string, cause: InvalidationCause): void {
    if (!this.isValid) return;
    this.unit.discard(reason, cause);
    this.detach();
  }

  private promote(): void {
    this.speculations.recordFailure(this.unit, STAYS_SMALL);
    this.invalidate("its calls have become worth inlining", { kind: "promotion" });
  }

  private detach(): void {
    this.isValid = false;
    for (const assumption of this.assumptions) assumption.removeDependent(this);
  }
}
