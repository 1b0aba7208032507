import { type ContextOptions, type EngineEvent, type Mode, MODES } from "perigord";

export const COMPILED_MODES: readonly Mode[] = MODES.filter((mode) => mode !== "no-compile");

/** What the engine did in one mode. */
export interface Activity {
  /** How many units got baseline code, and how many optimized code. */
  printings: number;
  compilations: number;
  exits: number;
  forcedExits: number;
}

export interface Difference {
  /** A mode, or the name of a peer. */
  readonly rival: string;
  readonly description: string;
}

/** Compares what programs print in the interpreter with the compiled modes, and with peers. */
export class ModeComparison {
  /** Over all programs so far. It shows whether they get hot, and then change their behaviour. */
  readonly activity = Object.fromEntries(
    MODES.map((mode) => [mode, { printings: 0, compilations: 0, exits: 0, forcedExits: 0 }]),
  ) as Readonly<Record<Mode, Activity>>;

  /**
   * @param run Runs a program in a new context with these options, and gives its output and ending.
   * @param peers Other implementations of the language, by name.
   */
  constructor(
    private readonly run: (program: string, options: ContextOptions) => string,
    private readonly peers: Readonly<Record<string, (program: string) => string>> = {},
  ) {}

  get rivals(): string[] {
    return [...Object.keys(this.peers), ...COMPILED_MODES];
  }

  /** The first of `rivals` that prints something else, crashes or bails out. */
  findDifference(program: string, seed: number, rivals = this.rivals): Difference | undefined {
    let rival = "no-compile";
    try {
      const expected = this.outputIn(rival, program, seed);
      for (rival of rivals) {
        const actual = this.outputIn(rival, program, seed);
        if (actual !== expected) return { rival, description: firstDifference(expected, actual) };
      }
    } catch (error) {
      return { rival, description: (error as Error).stack ?? String(error) };
    }
    return undefined;
  }

  private outputIn(rival: string, program: string, seed: number): string {
    const mode = MODES.find((each) => each === rival);
    if (mode === undefined) return this.peers[rival](program);
    const activity = this.activity[mode];
    const listener = (event: EngineEvent): void => {
      if (event.kind === "baseline") activity.printings++;
      if (event.kind === "compilation") activity.compilations++;
      if (event.kind === "exit") activity[event.forced ? "forcedExits" : "exits"]++;
    };
    return this.run(program, { mode, seed, strict: true, listener });
  }
}

/** Describes where two unequal texts part. */
export function firstDifference(expected: string, actual: string): string {
  const [wanted, got] = [expected.split("\n"), actual.split("\n")];
  let line = 0;
  while (line < wanted.length && wanted[line] === got[line]) line++;
  const show = (text: string | undefined): string => JSON.stringify(text) ?? "nothing";
  return `line ${line + 1} of the output: expected ${show(wanted[line])}, got ${show(got[line])}`;
}
