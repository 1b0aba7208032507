import { type LanguageClass, type Mode, type RootNode, Source } from "perigord";
import { CheckFailure } from "./failure";
import { COMPILED_MODES } from "./mode-comparison";
import { checkOptimized, type OptimizedOptions } from "./optimized";
import type { Outcome } from "./outcome";
import { Session, type SessionOptions } from "./session";

export interface ProgramOptions extends Omit<SessionOptions, "mode"> {
  /** What messages call the source. By default, "test". */
  readonly name?: string;
  /** How often `assertConsistent` runs the program in each context. */
  readonly runs?: number;
}

/** Enough for code that a program runs only once to be compiled, at the low thresholds. */
const DEFAULT_RUNS = 5;

/** Tests a whole program, as in `testProgram(MyLanguage, "1 + 2").run()`. */
export function testProgram(
  language: LanguageClass,
  text: string,
  options: ProgramOptions = {},
): ProgramTester {
  return new ProgramTester(language, new Source(options.name ?? "test", text), options);
}

export class ProgramTester {
  /** Use `testProgram`. */
  constructor(
    private readonly language: LanguageClass,
    private readonly source: Source,
    private readonly options: ProgramOptions,
  ) {}

  /** Returns what the launcher would print. A guest error is thrown. */
  run(mode: Mode = "default"): string {
    return outputOf(this.load(mode).run());
  }

  /** Like `run`, but in every mode, and checks that they agree. */
  assertConsistent(): string {
    const outcomesIn = (mode: Mode): Outcome[] =>
      Array.from({ length: this.options.runs ?? DEFAULT_RUNS }, this.load(mode).run);
    const expected = outcomesIn("no-compile");
    for (const mode of COMPILED_MODES) {
      outcomesIn(mode).forEach((outcome, run) => {
        if (outcome.equals(expected[run])) return;
        throw new CheckFailure(`The tiers disagree on run ${run + 1} of ${this.source.name}.`, [
          `In no-compile mode it ${expected[run]}.`,
          `In ${mode} mode it ${outcome}.`,
        ]);
      });
    }
    return outputOf(expected[0]);
  }

  /**
   * Warms the program up, compiles the guest function of this name, and checks that no call or
   * allocation is left. Returns the JavaScript.
   */
  assertOptimized(name: string, options: OptimizedOptions = {}): string {
    const { session, run } = this.load("no-compile");
    const called = new Set<RootNode>();
    const stopWatching = session.context.safepoints.add((node) => called.add(node.getRoot()!));
    run().unwrap();
    stopWatching();
    const roots = new Set([...called].filter((root) => root.name === name));
    if (roots.size === 0) {
      const names = [...new Set([...called].map((root) => root.name))].join(", ");
      throw new CheckFailure(`The program calls no function "${name}", only ${names}.`);
    }
    return checkOptimized(session, roots, () => run().unwrap(), options);
  }

  /** Parses the program in a fresh context, to run there any number of times. */
  private load(mode: Mode): { session: Session; run: () => Outcome } {
    const session = new Session(this.language, { ...this.options, mode });
    const { context } = session;
    const target = context.language.parse(this.source);
    const execute = (): string | undefined => {
      try {
        return context.language.formatResult(target.call([]));
      } catch (error) {
        throw context.toGuestException(error) ?? error;
      }
    };
    return { session, run: () => session.observe(execute) };
  }
}

function outputOf(outcome: Outcome): string {
  const result = outcome.unwrap();
  return result === undefined ? outcome.output : `${outcome.output}${result}\n`;
}
