import { nameHint } from "perigord/ir";
import type { Constant, Resumable } from "../graph/graph";
import { JsText, js } from "./js-text";

/** Live values reach generated code as `const` bindings of its closure, which V8 treats as constants. */
export class ConstantPool {
  readonly values: unknown[] = [];
  /** The exits among the values, by name. */
  readonly exits = new Map<string, Resumable>();
  private readonly names = new Map<unknown, JsText>();

  /** `literals` are the strings that may stand in the source. */
  constructor(readonly literals: ReadonlySet<string>) {}

  refer({ value }: Constant): JsText {
    if (typeof value === "string")
      return this.literals.has(value) ? JsText.literal(value) : this.bind(value);
    const isPlain =
      typeof value === "number" || typeof value === "boolean" || (value ?? null) === null;
    return isPlain ? JsText.literal(value as number) : this.bind(value);
  }

  bind(value: unknown, hint: string = nameHint(value)): JsText {
    let name = this.names.get(value);
    if (name === undefined) {
      name = JsText.identifier(`${hint}_${this.values.push(value) - 1}`);
      this.names.set(value, name);
    }
    return name;
  }

  declarations(): JsText[] {
    return [...this.names.values()].map((name, index) => js`const ${name} = constants[${index}];`);
  }
}
