/**
 * Thrown to give up a trial. One object serves all trials, since they fail often and need no stack
 * trace.
 */
const TRIAL_FAILED = new Error("A trial evaluation went over its budget.");

/** The unit cannot be compiled. */
export class Bailout extends Error {}

/** IR instructions evaluated per unit: a few seconds' worth. */
const MAX_STEPS = 20_000_000;

/** What an evaluation has used so far. Sizes are estimates of V8's bytecode, in bytes. */
export class Budget {
  size = 0;
  inlinedNodes = 0;
  /** Counts whatever cannot be repeated or dropped at will: loads, stores, calls and branches. */
  effects = 0;
  private steps = 0;
  private stepLimit = MAX_STEPS;
  private sizeLimit = Infinity;

  spendStep(): void {
    if (++this.steps <= this.stepLimit) return;
    if (this.steps > MAX_STEPS)
      throw new Bailout(`partial evaluation took over ${MAX_STEPS} steps`);
    throw TRIAL_FAILED;
  }

  spendOnCode(operandCount: number, isEffect: boolean): void {
    this.size += 4 + 3 * operandCount;
    if (isEffect) this.effects++;
    if (this.size > this.sizeLimit) throw TRIAL_FAILED;
  }

  /** Runs `trial`, unless it takes more than this much code or work: then the result is undefined. */
  within<T>(size: number, steps: number, trial: () => T): T | undefined {
    const { sizeLimit, stepLimit } = this;
    this.sizeLimit = Math.min(sizeLimit, this.size + size);
    this.stepLimit = Math.min(stepLimit, this.steps + steps);
    try {
      return trial();
    } catch (error) {
      if (error !== TRIAL_FAILED) throw error;
      return undefined;
    } finally {
      this.sizeLimit = sizeLimit;
      this.stepLimit = stepLimit;
    }
  }

  /** Gives up the innermost trial. */
  failTrial(): never {
    throw TRIAL_FAILED;
  }
}
