import { ANY, contains, type Type, typeOfValue, withRange } from "../graph/types";

const MAX_EXCEPTION_TYPES = 4;

/** The compiler's own speculations that have failed in one context, so that none is made twice. */
export class Speculations {
  private readonly failed = new WeakMap<object, Set<string>>();
  private readonly exceptions = new WeakMap<object, readonly Type[]>();

  hasFailed(subject: object, claim: string): boolean {
    return this.failed.get(subject)?.has(claim) ?? false;
  }

  recordFailure(subject: object, claim: string): void {
    this.failed.set(subject, (this.failed.get(subject) ?? new Set<string>()).add(claim));
  }

  /** The types of exception that residual calls have thrown into a unit's handlers. */
  exceptionsIn(unit: object): readonly Type[] {
    return this.exceptions.get(unit) ?? [];
  }

  recordException(unit: object, exception: unknown): void {
    const known = this.exceptionsIn(unit);
    const type = withRange(typeOfValue(exception), undefined);
    if (known.some((other) => contains(other, type))) return;
    this.exceptions.set(unit, known.length < MAX_EXCEPTION_TYPES ? [...known, type] : [ANY]);
  }
}
