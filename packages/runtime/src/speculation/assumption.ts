import { NeverInline } from "./directives";

/** Compiled code that relies on assumptions. */
export interface Dependent {
  invalidate(reason: string): void;
}

/**
 * A fact that holds until someone says otherwise. Compiled code does not test it: it is discarded
 * when the assumption is invalidated.
 */
export class Assumption {
  private valid = true;
  private dependents: Set<Dependent> | undefined = undefined;

  constructor(readonly name: string = "assumption") {}

  isValid(): boolean {
    return this.valid;
  }

  @NeverInline
  invalidate(reason?: string): void {
    this.valid = false;
    const dependents = this.dependents;
    if (dependents === undefined) return;
    const message = `"${this.name}" no longer holds${reason === undefined ? "" : `: ${reason}`}`;
    for (const dependent of dependents) dependent.invalidate(message);
    this.dependents = undefined;
  }

  /** For the compiler. */
  addDependent(dependent: Dependent): void {
    (this.dependents ??= new Set()).add(dependent);
  }

  /** For the compiler. */
  removeDependent(dependent: Dependent): void {
    this.dependents?.delete(dependent);
  }
}
