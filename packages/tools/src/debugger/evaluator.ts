import {
  type Context,
  decodeText,
  type Frame,
  GuestException,
  type Inspector,
  type Node,
  ProgramExit,
  type Snippet,
  Source,
  type Variable,
} from "perigord/runtime/internal";
import { Refusal } from "./protocol";

/** A stopped program cannot be paused, so an evaluation that does not end must be cut short. */
const LONGEST_EVALUATION_MS = 10_000;

/** An activation, and where it is. */
export interface Level {
  readonly frame: Frame;
  readonly location: Node;
}

/** Runs what the user has typed, with the variables of one activation. */
export class Evaluator {
  /** A condition in a hot loop is parsed once. */
  private readonly conditions = new Map<string, Snippet>();
  private deadline: number | undefined;

  constructor(
    private readonly context: Context,
    private readonly inspector: Inspector,
  ) {}

  get isRunning(): boolean {
    return this.deadline !== undefined;
  }

  /** Without a level it sees only the globals. An error of the guest becomes a `Refusal`. */
  evaluate(text: string, level: Level | undefined): readonly unknown[] {
    return this.run(level, (names) => this.parse(text, names));
  }

  holds(condition: string, level: Level): boolean {
    const values = this.run(level, (names) => {
      const key = `${names.join()}\n${condition}`;
      if (!this.conditions.has(key)) this.conditions.set(key, this.parse(condition, names));
      return this.conditions.get(key)!;
    });
    return values.length > 0 && this.inspector.isTrue(values[0]);
  }

  /** Call this at safepoints. */
  checkDeadline(): void {
    if (performance.now() <= (this.deadline ?? Infinity)) return;
    throw new Refusal(`The evaluation was stopped after ${LONGEST_EVALUATION_MS / 1000} s.`);
  }

  private parse(text: string, names: readonly string[]): Snippet {
    return this.inspector.parse(
      new Source("input", text).encodedAs(this.context.encoding),
      names,
      false,
    );
  }

  private run(level: Level | undefined, parse: (names: string[]) => Snippet): readonly unknown[] {
    const visible = this.variablesOf(level);
    const values = new Map<string, unknown>();
    for (const [name, { value }] of visible) values.set(name, value);
    this.deadline = performance.now() + LONGEST_EVALUATION_MS;
    try {
      return this.context.run(() => parse([...values.keys()]).run(values));
    } catch (error) {
      if (error instanceof ProgramExit) throw new Refusal("An evaluation cannot end the program.");
      if (!(error instanceof GuestException)) throw error;
      throw new Refusal(decodeText(error.message, this.context.encoding));
    } finally {
      this.deadline = undefined;
      for (const [name, variable] of visible) {
        if (!Object.is(values.get(name), variable.value)) variable.set?.(values.get(name));
      }
    }
  }

  private variablesOf(level: Level | undefined): Map<string, Variable> {
    const visible = new Map<string, Variable>();
    for (const { variables } of level ? this.inspector.scopes(level.frame, level.location) : []) {
      for (const variable of variables) {
        if (!visible.has(variable.name)) visible.set(variable.name, variable);
      }
    }
    return visible;
  }
}
