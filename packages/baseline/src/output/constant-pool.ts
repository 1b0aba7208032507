import { nameHint } from "perigord/ir";

/**
 * Live values reach printed code as parameters of a function around it, which V8 treats as
 * constants. This is the only way for a string to get there, unless it stands in the interpreter's
 * own source. So no guest text becomes code.
 */
export class ConstantPool {
  readonly values: unknown[] = [];
  readonly names: string[] = [];
  private readonly known = new Map<unknown, string>();

  /** Code that `isForPeople` names each constant after its class. */
  constructor(private readonly isForPeople: boolean) {}

  refer(value: unknown, isLiteral: boolean = false): string {
    switch (typeof value) {
      case "undefined":
      case "boolean":
        return `${value}`;
      case "number":
        return value > 0 || Object.is(value, 0) ? `${value}` : `(${value === 0 ? "-0" : value})`;
      case "string":
        return isLiteral ? JSON.stringify(value) : this.bind(value);
      default:
        return value === null ? "null" : this.bind(value);
    }
  }

  /** `hint` must come from the interpreter's source. */
  bind(value: unknown, hint: (value: unknown) => string = nameHint): string {
    let name = this.known.get(value);
    if (name === undefined) {
      const index = this.values.push(value) - 1;
      name = this.isForPeople ? `${hint(value)}_${index}` : `k${index}`;
      this.names.push(name);
      this.known.set(value, name);
    }
    return name;
  }
}
