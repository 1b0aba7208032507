/**
 * Random expressions. None of them assigns to a variable, since Lua leaves the order of operands
 * open. No operator has only constants, which `lua5.1` folds with a fault in the sign of zero.
 */
import { Random } from "perigord/testing";
import { type Kind, PRELUDE_VARIABLES, type Variable } from "./prelude";

const NUMBERS = ["0", "1", "2", "3", "7", "(-1)", "100", "0.5", "(-2.25)", "65536"];
const RARE_NUMBERS = [
  "2147483647",
  "(-2147483648)",
  "4294967296",
  "9007199254740992",
  "1e308",
  "0.1",
];
const STRINGS = ['""', '"a"', '"key"', '"12"', '"x"', '"hello world"', '"__proto__"', '"\\255\\1"'];
export const FIELDS = ["x", "y", "z"];

export class Expressions extends Random {
  /** Those in scope, oldest first. */
  protected readonly variables = [...PRELUDE_VARIABLES];
  protected hasVarargs = false;
  /** How often the main loop of the current section runs. */
  protected ticks = 1;

  protected variablesOf(kind: Kind): Variable[] {
    return this.variables.filter((variable) => variable.kind === kind);
  }

  /** The newer ones more often. */
  protected variable(kind: Kind): string {
    const all = this.variablesOf(kind);
    return this.pick(this.oneIn(2) ? all.slice(-2) : all).name;
  }

  /** A condition that first holds when the code around it is hot. */
  protected late(): string {
    const moment = this.ticks - this.below(Math.ceil(this.ticks / 6));
    return `tick ${this.pick(["==", ">="])} ${moment}`;
  }

  protected number(depth = 2): string {
    if (depth <= 0) return this.oneIn(3) ? this.pick(NUMBERS) : this.variable("number");
    const inner = (): string => this.number(depth - 1);
    // An error names the last operand of an `or` in lua5.1, whichever one the value came from.
    const unnamed = (): string => `${inner()} * 1`;
    const rooted = (): string =>
      this.oneIn(2) ? this.variable("number") : `${this.variable("object")}.${this.pick(FIELDS)}`;
    return this.weighted(
      [12, () => this.number(0)],
      [16, () => `(${rooted()} ${this.pick(["+", "+", "-", "*", "/", "%"])} ${inner()})`],
      [6, () => `((${inner()} + ${rooted()}) % ${this.pick(["7", "100", "(-5)", "2.5"])})`],
      [2, () => `(-${rooted()})`],
      [4, () => `(${this.variable("list")}[${this.index()}] or ${unnamed()})`],
      [3, () => `#${this.variable(this.pick(["list", "string"]))}`],
      [3, () => `${this.variable("object")}:get(${this.any(0)})`],
      [2, () => `(${this.variable("object")} ${this.pick(["+", "*", "/", "%"])} ${inner()})`],
      [3, () => `math.${this.pick(["floor", "ceil", "abs"])}(whole(${inner()}) / 4)`],
      [2, () => `math.${this.pick(["min", "max", "fmod"])}(whole(${inner()}), 3)`],
      [3, () => `(${this.condition(depth - 1)} and ${inner()} or ${unnamed()})`],
      [2, () => `digest(${this.any(depth - 1)})`],
      [this.hasVarargs ? 3 : 0, () => 'select("#", ...)'],
      [2, () => `(${this.late()} and ${this.surprise()} or ${unnamed()})`],
    );
  }

  /** What may turn up in place of a small number. */
  private surprise(): string {
    return this.weighted(
      [8, () => this.pick(RARE_NUMBERS)],
      [2, () => '"12"'],
      [1, () => this.variable("object")],
      [1, () => this.pick(["true", '"x"'])],
    );
  }

  protected index(): string {
    return this.weighted(
      [2, () => `${1 + this.below(4)}`],
      [
        3,
        () =>
          `${this.pick(["tick", `whole(${this.variable("number")})`])} % ${this.pick([3, 8, 50])} + 1`,
      ],
    );
  }

  protected key(): string {
    return this.weighted(
      [6, () => this.index()],
      [2, () => `whole(${this.number(1)})`],
      [1, () => `tick ${this.pick(["/ 2", "* 1000", "- 20", "- 1", "% 70"])}`],
      [3, () => this.string(1)],
      [1, () => this.pick(["true", "false", "0", this.variable("object"), "pass"])],
    );
  }

  protected string(depth = 2): string {
    if (depth <= 0) return this.oneIn(2) ? this.pick(STRINGS) : this.variable("string");
    const inner = (): string => this.string(depth - 1);
    return this.weighted(
      [4, () => this.string(0)],
      [2, () => `(${inner()} .. ${inner()}):sub(-12)`],
      [3, () => `(${inner()} .. whole(${this.number(1)})):sub(-9)`],
      [1, () => `(${inner()}):${this.pick(["upper()", "reverse()", "sub(2)"])}`],
      [1, () => `type(${this.any(depth - 1)})`],
      [1, () => `(${this.variable("object")} .. ${inner()})`],
      [1, () => `(${this.condition(depth - 1)} and ${inner()} or ${inner()})`],
    );
  }

  protected condition(depth = 2): string {
    const order = (): string => this.pick(["<", "<=", ">", ">=", "==", "~="]);
    const inner = (): string => this.condition(depth - 1);
    const nested = depth > 0 ? 2 : 0;
    return this.weighted(
      [4, () => `tick % ${2 + this.below(5)} == 0`],
      [2, () => this.late()],
      [4, () => `${this.number(depth - 1)} ${order()} ${this.number(0)}`],
      [1, () => `${this.string(0)} ${order()} ${this.string(0)}`],
      [1, () => `${this.variable("object")} ${order()} ${this.variable("object")}`],
      [nested, () => `${this.any(0)} ${this.pick(["==", "~="])} ${this.any(0)}`],
      [nested, () => this.any(depth - 1)],
      [nested, () => `(${inner()} ${this.pick(["and", "or"])} ${inner()})`],
      [nested, () => `not (${inner()})`],
    );
  }

  protected any(depth = 2): string {
    const nested = depth > 0 ? 2 : 0;
    return this.weighted(
      [4, () => this.number(depth)],
      [2, () => this.string(depth)],
      [2, () => this.pick(["nil", "true", "false"])],
      [3, () => this.pick(this.variables).name],
      [this.variablesOf("any").length > 0 ? 3 : 0, () => this.variable("any")],
      [this.hasVarargs ? 2 : 0, () => this.pick(["(...)", "(select(2, ...))"])],
      [nested, () => `${this.variable("bag")}[${this.key()}]`],
      [nested, () => `(${this.any(depth - 1)} ${this.pick(["and", "or"])} ${this.any(depth - 1)})`],
      [nested, () => `(${this.condition(depth - 1)})`],
    );
  }

  /** Any number of values. */
  protected values(): string[] {
    const tail = this.weighted<string[]>(
      [6, () => []],
      [this.hasVarargs ? 4 : 0, () => [this.pick(["...", "select(2, ...)"])]],
      [1, () => [`unpack(${this.variable("list")}, 1, ${this.pick(["2", "tick % 4"])})`]],
      [1, () => [`pass(${this.some(3, () => this.any(0)).join(", ")})`]],
    );
    return [...this.some(3, () => this.any(1)), ...tail];
  }

  protected ofKind(kind: Exclude<Kind, "function">): string {
    if (kind === "list") return `{ ${this.some(5, () => `whole(${this.number(1)})`).join(", ")} }`;
    if (kind === "bag") {
      const named = this.some(2, () => `[${this.pick(STRINGS)}] = ${this.any(1)}`);
      return `{ ${[...named, ...this.values()].join(", ")} }`;
    }
    if (kind !== "object") return this[kind]();
    const fields = this.some(3, () => `${this.pick(FIELDS)} = ${this.number(1)}`);
    return `setmetatable({ ${fields.join(", ")} }, ${this.metatable()})`;
  }

  protected metatable(): string {
    return `classes[${this.oneIn(4) ? "tick % 5 + 1" : 1 + this.below(5)}]`;
  }
}
