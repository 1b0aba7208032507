import type { Assumption, Code, Dependent, FunctionUnit, LoopUnit } from "perigord/runtime";
import type { Speculations } from "./speculations";
import type { Stress } from "./stress";

/** One compilation of a unit. Its activations may outlive its validity; they check `isValid`. */
export class CompiledCode implements Dependent {
  /** True while the code is installed in its unit, and hears from its assumptions. */
  isValid = false;
  readonly assumptions = new Set<Assumption>();
  /** Set when the back end is done. */
  entry!: Code;

  constructor(
    readonly unit: FunctionUnit | LoopUnit,
    readonly speculations: Speculations,
    readonly stress: Stress | undefined,
  ) {}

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

  invalidate(reason: string): void {
    if (!this.isValid) return;
    this.unit.discard(reason);
    this.detach();
  }

  private detach(): void {
    this.isValid = false;
    for (const assumption of this.assumptions) assumption.removeDependent(this);
  }
}
