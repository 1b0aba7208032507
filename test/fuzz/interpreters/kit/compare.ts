/** Runs the interpreters of one project in each mode. This is the main program of that project. */
import { createContext, runInContext } from "node:vm";
import {
  type CallTarget,
  Context,
  type ContextOptions,
  Continuation,
  type EngineEvent,
  type LanguageClass,
  Source,
} from "perigord";
import { type Activity, type Difference, ModeComparison } from "perigord/testing";
import { Box, show, type Value } from "./values";
import type { World } from "./world";

/** A run ends after the round in which it has had this many effects. */
const MOST_EFFECTS = 40_000;
/** Only a hang takes this many milliseconds. */
const TIMEOUT = 120_000;

type WorldClass = LanguageClass<World> & { readonly maxSteps: number };

export interface Job {
  readonly language: WorldClass;
  /** Chooses the forced exits. */
  readonly seed: number;
  /** The modes to compare with the interpreter. By default, all. */
  readonly rivals?: string[];
}

export interface Verdict {
  readonly difference?: Difference;
  /** By mode. */
  readonly activity: Record<string, Activity & { bailouts: number }>;
}

function call(target: CallTarget<Value>, args: Value[], pauses: boolean): Value {
  if (!pauses) return target.call(args);
  const continuation = new Continuation(target, args);
  for (;;) {
    const result = Continuation.resume(continuation);
    if (continuation.state === "done") return result as Value;
  }
}

/** Gives the results, errors and other effects, one to a line. */
function run(language: WorldClass, options: ContextOptions): string {
  const context = new Context(language, { verify: true, ...options, maxSteps: language.maxSteps });
  const world = context.language;
  const main = world.parse(new Source("random", ""));
  // The interpreter's run stays plain, as the one to compare with.
  const pauses = options.mode !== "no-compile" && options.seed! % 2 === 0;
  world.pausePeriod = [1, 7, 2003][options.seed! % 3];
  for (; world.round < world.rounds && world.effects.length < MOST_EFFECTS; world.round++) {
    const { round } = world;
    const extra = round < world.rounds * 0.95 ? round % 5 : [0.5, "text", new Box(2)][round % 3];
    try {
      world.log(context.run(() => call(main, [1, round, extra], pauses)));
    } catch (error) {
      world.logError(error);
    }
    world.clock++;
  }
  const state: Value[] = [
    world.pair,
    world.total,
    world.global.get(),
    world.cell.value,
    context.stack.depth,
  ];
  const lines = [...world.effects, ...state];
  return lines.map((value) => (typeof value === "string" ? value : show(value))).join("\n");
}

const sandbox = createContext();

function withTimeout(action: () => string): string {
  sandbox.action = action;
  return runInContext("action()", sandbox, { timeout: TIMEOUT });
}

function judge({ language, seed, rivals }: Job): Verdict {
  const bailouts: Record<string, number> = {};
  const comparison = new ModeComparison((_program, options) => {
    const refusals: string[] = [];
    const listener = (event: EngineEvent): void => {
      options.listener!(event);
      if (event.kind !== "bailout") return;
      bailouts[options.mode!] = (bailouts[options.mode!] ?? 0) + 1;
      // A unit that keeps changing is given up at last, which is no fault.
      if (!/compiled \d+ times/.test(event.reason)) refusals.push(event.reason);
    };
    // A strict context would throw into the interpreter, which may catch anything.
    const finish = (): string =>
      run(language, { ...options, strict: false, eager: true, listener });
    const output = withTimeout(finish);
    if (refusals.length > 0) throw new Error(`The compiler bailed out: ${refusals[0]}`);
    return output;
  });
  const difference = comparison.findDifference("", seed, rivals);
  const activity = Object.entries(comparison.activity).map(([mode, counts]) => [
    mode,
    { ...counts, bailouts: bailouts[mode] ?? 0 },
  ]);
  return { difference, activity: Object.fromEntries(activity) };
}

export function printVerdicts(jobs: readonly Job[]): void {
  console.log(JSON.stringify(jobs.map(judge)));
}
