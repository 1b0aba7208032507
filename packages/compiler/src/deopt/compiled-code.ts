import type { Assumption, Dependent, FunctionUnit, LoopUnit } from "perigord/runtime";
import type { Speculations } from "./speculations";
import type { Stress } from "./stress";

/** One compilation of a unit. Its activations may outlive its validity; they check `isValid`. */
export class CompiledCode implements Dependent {
  isValid = true;
  private assumptions: readonly Assumption[] = [];

  constructor(
    readonly unit: FunctionUnit | LoopUnit,
    readonly speculations: Speculations,
    readonly stress: Stress | undefined,
  ) {}

  dependOn(assumptions: Iterable<Assumption>): void {
    this.assumptions = [...assumptions];
    for (const assumption of this.assumptions) assumption.addDependent(this);
  }

  invalidate(reason: string): void {
    if (!this.isValid) return;
    this.unit.discard(reason);
    this.isValid = false;
    for (const assumption of this.assumptions) assumption.removeDependent(this);
    this.assumptions = [];
  }
}
