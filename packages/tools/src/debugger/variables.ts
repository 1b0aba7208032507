import { Handles } from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { decodeText, type Inspector, type Variable } from "perigord/runtime/internal";
import { abridge, preview } from "../inspection/preview";
import type { Evaluator, Level } from "./evaluator";
import { Refusal } from "./protocol";

/** A longer list ends in an entry that opens to the next page. */
const PAGE_SIZE = 500;
const LONGEST_SHOWN_VALUE = 10_000;

/** A scope, or the members of a value. It is read anew each time, since it may have been changed. */
interface List {
  read(): Iterable<Variable>;
  /** Where a new value for one of its variables is evaluated. */
  readonly level: Level | undefined;
  readonly start: number;
}

type Shown = Pick<DebugProtocol.Variable, "value" | "variablesReference">;

/** Scopes and values as the protocol shows them. */
export class Variables {
  private readonly lists = new Handles<List>();

  constructor(
    private readonly inspector: Inspector,
    private readonly evaluator: Evaluator,
  ) {}

  /** References last until the guest resumes. */
  reset(): void {
    this.lists.reset();
  }

  scopes(level: Level): DebugProtocol.Scope[] {
    const { inspector } = this;
    const read = (): ReturnType<Inspector["scopes"]> =>
      inspector.scopes(level.frame, level.location);
    const scopes = read().map(({ name }, index) => ({
      name,
      variablesReference: this.refer(() => read()[index].variables, level),
      expensive: false,
    }));
    if (inspector.globals() === undefined) return scopes;
    const variablesReference = this.refer(() => inspector.globals()!, level);
    return [...scopes, { name: "Globals", variablesReference, expensive: true }];
  }

  list(reference: number): DebugProtocol.Variable[] {
    const { read, level, start } = this.listAt(reference);
    const shown: DebugProtocol.Variable[] = [];
    let index = 0;
    for (const { name, value, set } of read()) {
      if (index++ < start) continue;
      if (shown.length === PAGE_SIZE) {
        const variablesReference = this.refer(read, level, start + PAGE_SIZE);
        return [...shown, { name: "(more)", value: "", variablesReference }];
      }
      const presentationHint = set === undefined ? { attributes: ["readOnly"] } : undefined;
      shown.push({ name: this.decode(name), ...this.show([value], level), presentationHint });
    }
    return shown;
  }

  assign(reference: number, name: string, text: string): Shown {
    const { read, level } = this.listAt(reference);
    for (const variable of read()) {
      if (this.decode(variable.name) !== name || variable.set === undefined) continue;
      const values = this.evaluator.evaluate(text, level);
      if (values.length !== 1) throw new Refusal("Give an expression with one value.");
      variable.set(values[0]);
      return this.show(values, level);
    }
    throw new Refusal(`${name} cannot be changed.`);
  }

  /** One value opens to its members, and several to a list of them. */
  show(values: readonly unknown[], level: Level | undefined): Shown {
    const { inspector } = this;
    const text = values.map((value) => preview(inspector, value, 1)).join(", ");
    const read = (): Iterable<Variable> | undefined =>
      values.length > 1
        ? values.map((value, index) => ({ name: `#${index + 1}`, value }))
        : values.map((value) => inspector.members(value))[0];
    return {
      value: this.decode(abridge(text, LONGEST_SHOWN_VALUE)),
      variablesReference: read() === undefined ? 0 : this.refer(() => read()!, level),
    };
  }

  private refer(read: List["read"], level: Level | undefined, start: number = 0): number {
    return this.lists.create({ read, level, start });
  }

  private listAt(reference: number): List {
    const list = this.lists.get(reference);
    if (list === undefined) throw new Refusal("These variables are from an earlier stop.");
    return list;
  }

  private decode(text: string): string {
    return decodeText(text, this.inspector.context.encoding);
  }
}
