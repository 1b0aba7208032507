/** Compares what a program prints in the interpreter with the other modes, and with lua5.1. */
import { Context, type EngineEvent, GuestException, type Mode, MODES, Source } from "perigord";
import { LuaLanguage } from "../..";
import { oracle } from "../oracle";

export type Rival = Mode | "lua5.1";
export const COMPILED_MODES: readonly Mode[] = MODES.filter((mode) => mode !== "no-compile");

const NAME = "random.lua";

export interface Difference {
  readonly rival: Rival;
  readonly description: string;
}

export class Comparison {
  /** What the engine has done, over all programs and modes. */
  readonly activity = { compilations: 0, exits: 0, forcedExits: 0 };

  /** The first of `rivals` that prints something else, crashes or bails out. */
  findDifference(program: string, seed: number, rivals: readonly Rival[]): Difference | undefined {
    let rival: Rival = "no-compile";
    try {
      const expected = this.run(program, seed, rival).split("\n");
      for (rival of rivals) {
        const output = rival === "lua5.1" ? oracle(program, NAME) : this.run(program, seed, rival);
        if (output === expected.join("\n")) continue;
        const actual = output.split("\n");
        let line = 0;
        while (expected[line] === actual[line]) line++;
        const [ours, theirs] = [expected, actual].map((lines) => JSON.stringify(lines[line]));
        return { rival, description: `line ${line + 1} is ${theirs}, but interpreted ${ours}` };
      }
    } catch (error) {
      return { rival, description: (error as Error).stack ?? String(error) };
    }
    return undefined;
  }

  private run(program: string, seed: number, mode: Mode): string {
    let output = "";
    const io = { write: (text: string) => void (output += text), raw: true };
    const listener = (event: EngineEvent): void => this.record(event);
    const context = new Context(LuaLanguage, { mode, seed, strict: true, io, listener });
    try {
      context.eval(new Source(NAME, program, { encoding: "bytes" }));
    } catch (error) {
      if (!(error instanceof GuestException)) throw error;
      output += error.message;
    } finally {
      context.close();
    }
    return output;
  }

  private record(event: EngineEvent): void {
    if (event.kind === "compilation") this.activity.compilations++;
    if (event.kind === "exit") this.activity[event.forced ? "forcedExits" : "exits"]++;
  }
}
