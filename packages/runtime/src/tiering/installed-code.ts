import type { InvalidationCause } from "../context/events";
import type { Assumption, Dependent } from "../speculation/assumption";
import type { FunctionUnit, LoopUnit } from "./units";

/** A unit's code, of either tier. Its activations may outlive its validity, so they check that. */
export abstract class InstalledCode implements Dependent {
  /** True while the code is installed in its unit, and hears from its assumptions. */
  isValid = false;
  private installed: Set<InstalledCode> | undefined = undefined;

  constructor(
    readonly unit: FunctionUnit | LoopUnit,
    readonly assumptions: Set<Assumption> = new Set(),
  ) {}

  /** Installs the code, if its assumptions hold. For that long it is among `installed`. */
  attach(installed: Set<InstalledCode>): boolean {
    for (const assumption of this.assumptions) if (!assumption.isValid()) return false;
    for (const assumption of this.assumptions) assumption.addDependent(this);
    this.install();
    this.installed = installed.add(this);
    return (this.isValid = true);
  }

  sleep(): void {
    this.uninstall();
    this.detach();
  }

  invalidate(reason: string, cause: InvalidationCause): void {
    if (!this.isValid) return;
    this.discard(reason, cause);
    this.detach();
  }

  protected abstract install(): void;

  /** Undoes `install`. The unit's next call asks for code again. */
  protected abstract uninstall(): void;

  protected abstract discard(reason: string, cause: InvalidationCause): void;

  private detach(): void {
    this.isValid = false;
    this.installed!.delete(this);
    for (const assumption of this.assumptions) assumption.removeDependent(this);
  }
}
