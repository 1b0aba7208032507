/** Compares the compiled modes with the interpreter. */
import { type EngineEvent, type Mode, MODES } from "perigord";
import { run } from "./run";

/** What the engine did in one mode. */
export class Activity {
  compilations = 0;
  exits = 0;
  forcedExits = 0;

  record(event: EngineEvent): void {
    if (event.kind === "compilation") this.compilations++;
    if (event.kind !== "exit") return;
    if (event.forced) this.forcedExits++;
    else this.exits++;
  }
}

export interface Difference {
  readonly mode: Mode;
  readonly description: string;
}

export const COMPILED_MODES: readonly Mode[] = MODES.filter((mode) => mode !== "no-compile");

export class ModeComparison {
  readonly activity = Object.fromEntries(MODES.map((mode) => [mode, new Activity()])) as Record<
    Mode,
    Activity
  >;

  /** The first of `modes` that differs from the interpreter, crashes or bails out. */
  findDifference(text: string, seed: number, modes = COMPILED_MODES): Difference | undefined {
    const expected = this.run(text, seed, "no-compile");
    for (const mode of modes) {
      try {
        const actual = this.run(text, seed, mode);
        if (actual !== expected) return { mode, description: firstDifference(expected, actual) };
      } catch (error) {
        return { mode, description: (error as Error).stack ?? String(error) };
      }
    }
    return undefined;
  }

  private run(text: string, seed: number, mode: Mode): string {
    const listener = (event: EngineEvent): void => this.activity[mode].record(event);
    return run("random.sl", text, { mode, seed, strict: true, listener });
  }
}

/** Describes where two unequal texts part. */
export function firstDifference(expected: string, actual: string): string {
  const [wanted, got] = [expected.split("\n"), actual.split("\n")];
  let line = 0;
  while (wanted[line] === got[line]) line++;
  const show = (text: string | undefined): string => JSON.stringify(text) ?? "nothing";
  return `line ${line + 1} of the output: expected ${show(wanted[line])}, got ${show(got[line])}`;
}

/** Removes lines, each with the block that it opens, for as long as the program still `fails`. */
export function shrink(text: string, fails: (text: string) => boolean): string {
  let lines = text.split("\n");
  for (let start = lines.length - 1; start >= 0; start--) {
    let end = start;
    let open = 0;
    do open += lines[end].split("{").length - lines[end].split("}").length;
    while (++end < lines.length && open > 0);
    const shorter = [...lines.slice(0, start), ...lines.slice(end)];
    if (open === 0 && fails(shorter.join("\n"))) lines = shorter;
  }
  return lines.join("\n");
}
