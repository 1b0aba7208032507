import {
  Context,
  type ContextOptions,
  type EngineEvent,
  type Language,
  type LanguageClass,
  type RootNode,
} from "perigord";
import { Outcome } from "./outcome";

export interface SessionOptions extends Pick<ContextOptions, "mode" | "strict" | "seed"> {
  /** The lines of standard input. Each observed run gets all of them. */
  readonly input?: readonly string[];
}

/** A fresh context, with a record of what it prints and of what its engine does. */
export class Session<L extends Language = Language> {
  readonly context: Context<L>;
  readonly events: EngineEvent[] = [];
  output = "";
  private linesRead = 0;

  constructor(
    language: LanguageClass<L>,
    { mode, strict = true, seed, input = [] }: SessionOptions,
  ) {
    this.context = new Context(language, {
      verify: true,
      mode,
      strict,
      seed,
      io: {
        write: (text) => void (this.output += text),
        readLine: () => input[this.linesRead++],
      },
      listener: (event) => void this.events.push(event),
    });
  }

  observe(run: () => unknown): Outcome {
    this.output = "";
    this.linesRead = 0;
    return Outcome.of(run, () => this.output);
  }
}

/** From now on, in any mode, a call of this function compiles it unless it is compiled already. */
export function keepCompiled(root: RootNode): void {
  root.heat = Infinity;
}
