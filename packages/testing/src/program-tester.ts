import { type Frame, type LanguageClass, type Mode, Source } from "perigord";
import { type FunctionUnit, VARIADIC } from "perigord/runtime/internal";
import { CheckFailure } from "./failure";
import { COMPILED_MODES } from "./mode-comparison";
import { type Compilation, judge, type OptimizedOptions } from "./optimized";
import type { Outcome } from "./outcome";
import { keepCompiled, Session, type SessionOptions } from "./session";

export interface ProgramOptions extends Omit<SessionOptions, "mode"> {
  /** What messages call the source. By default, "test". */
  readonly name?: string;
  /** How often `assertConsistent` runs the program in each context. */
  readonly runs?: number;
}

/** Enough for code that a program runs only once to be compiled, at the low thresholds. */
const DEFAULT_RUNS = 5;

/** The share of a function's calls that warm it up. The others try its code's speculations. */
const WARM_SHARE = 0.9;

interface Calls {
  readonly session: Session;
  calls: number;
  /** The number of the last call that was the first of its unit. */
  lastNewcomer: number;
  readonly units: Set<FunctionUnit>;
  /** The names of the other functions that were called. */
  readonly others: Set<string>;
}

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
   * Compiles the guest function of this name late in a run of the program, and checks that no call
   * or allocation is left. Returns the JavaScript.
   */
  assertOptimized(name: string, options: OptimizedOptions = {}): string {
    // A second run in one context would define everything again, and so undo its constants.
    const { calls, lastNewcomer, units: counted, others } = this.watchCalls(name, Infinity);
    if (counted.size === 0) {
      throw new CheckFailure(
        `The program calls no function "${name}", only ${[...others].join(", ")}.`,
      );
    }
    const { session, units } = this.watchCalls(name, Math.max(lastNewcomer, WARM_SHARE * calls));
    for (const unit of units) unit.optimizeIfDue();
    const latest = new Map<object, Compilation>();
    for (const event of session.events)
      if (event.kind === "compilation") latest.set(event.unit, event);
    return judge(
      name,
      [...units].flatMap((unit) => latest.get(unit) ?? []),
      options,
    );
  }

  /** Runs the program in a fresh context. After `warmUp` calls of `name`, the rest are compiled. */
  private watchCalls(name: string, warmUp: number): Calls {
    const { session, run } = this.load("no-compile");
    const { safepoints, stack } = session.context;
    const seen: Calls = { session, calls: 0, lastNewcomer: 0, units: new Set(), others: new Set() };
    const stopWatching = safepoints.add((node) => {
      const root = node.getRoot()!;
      if (node !== root) return;
      if (root.name !== name) return void seen.others.add(root.name);
      const { args } = stack.entries[stack.depth - 1] as Frame;
      const unit = root.getCallTarget().unitFor(Math.min(args.length, VARIADIC));
      seen.calls++;
      if (!seen.units.has(unit)) seen.lastNewcomer = seen.calls;
      seen.units.add(unit);
      if (seen.calls + 1 <= warmUp) return;
      stopWatching();
      for (const each of seen.units) keepCompiled(each.root);
    });
    run().unwrap();
    return seen;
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
