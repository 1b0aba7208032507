import { isDeepStrictEqual } from "node:util";
import { GuestException, ProgramExit } from "perigord";
import { showValue } from "./failure";

/** All that can be seen of one run. */
export class Outcome {
  private constructor(
    private readonly threw: boolean,
    private readonly value: unknown,
    readonly output: string,
  ) {}

  /** An error of the host is a bug even if every tier has it, so it is no outcome: it passes. */
  static of(run: () => unknown, takeOutput: () => string): Outcome {
    try {
      return new Outcome(false, run(), takeOutput());
    } catch (error) {
      const isGuests = error instanceof GuestException || error instanceof ProgramExit;
      if (error instanceof Error && !isGuests) throw error;
      return new Outcome(true, error, takeOutput());
    }
  }

  /** The result. If the run threw, so does this. */
  unwrap(): unknown {
    if (this.threw) throw this.value;
    return this.value;
  }

  equals(other: Outcome): boolean {
    return isDeepStrictEqual(this.essentials(), other.essentials());
  }

  toString(): string {
    const [threw, value, output] = this.essentials();
    const shown = this.value instanceof Error ? value : showValue(value);
    const printed = output === "" ? "" : `prints ${showValue(output)} and `;
    return `${printed}${threw ? "throws" : "gives"} ${shown}`;
  }

  /** An error holds nodes and stacks, which differ from one context to the next. */
  private essentials(): [threw: boolean, value: unknown, output: string] {
    const { value } = this;
    const position = value instanceof GuestException ? value.sourceSection : undefined;
    const essence = value instanceof Error ? `${value}${position ? ` (${position})` : ""}` : value;
    return [this.threw, essence, this.output];
  }
}
