import type { InvalidationCause } from "../context/events";
import { NeverInline } from "./directives";

/** Compiled code that relies on assumptions. */
export interface Dependent {
  invalidate(reason: string, cause: InvalidationCause): void;
}

/**
 * A fact that holds until someone says otherwise. Compiled code does not test it: it is discarded
 * when the assumption is invalidated.
 */
export class Assumption {
  /** For the engine. */
  valid = true;
  private dependents: Set<Dependent> | undefined = undefined;

  constructor(readonly name: string = "assumption") {}

  isValid(): boolean {
    return this.valid;
  }

  /**
   * For the engine: the same, where the answer saves little. Baseline code tests it each time, and so
   * need not be printed again when it breaks.
   */
  isValidNow(): boolean {
    return this.isValid();
  }

  @NeverInline
  invalidate(reason?: string): void {
    if (this.dependents !== undefined) {
      const message = `"${this.name}" no longer holds${reason === undefined ? "" : `: ${reason}`}`;
      const cause = this.asCause();
      for (const dependent of this.dependents) dependent.invalidate(message, cause);
      this.dependents = undefined;
    }
    // Last, so that a stack overflow above leaves no code that relies on a broken assumption.
    this.valid = false;
  }

  /** For the compiler. */
  addDependent(dependent: Dependent): void {
    (this.dependents ??= new Set()).add(dependent);
  }

  /** For the compiler. */
  removeDependent(dependent: Dependent): void {
    this.dependents?.delete(dependent);
  }

  protected asCause(): InvalidationCause {
    return { kind: "assumption", assumption: this };
  }
}

/**
 * `holder[key]`, for a property that keeps its first value other than `undefined` for as long as
 * `neverReplaced` holds. If compiled code knows the holder, it then knows the value.
 */
export function readStable<T extends object, K extends keyof T>(
  holder: T,
  key: K,
  _neverReplaced: Assumption,
): T[K] {
  return holder[key];
}
