/**
 * Random expressions, by type, so that a program seldom fails before it is hot.
 *
 * Every function has these locals: the round `t`, integers `a` and `b`, numbers `x` and `y` that
 * may be integers or floats, any value `v`, and the shared object `o`.
 */
import type { Random } from "perigord/testing";

/** By this round the default mode has compiled what each round calls. */
const FIRST_LATE_ROUND = 1010;
export const ARRAY_SIZE = 8;

// prettier-ignore
const EDGES = [
  "2147483647", "2147483648", "(-2147483648)", "4294967296", "94906266", "4503599627370496",
  "9007199254740991", "(-9007199254740991)", "9007199254740992", "9223372036854775807",
  "(-18446744073709551616)",
];
/** Where an integer changes its representation. */
const BORDERS = ["2147483648", "(-2147483648)", "9007199254740991", "(-9007199254740991)"];
const MULTIPLIERS = ["48271", "1103515245", "(-25214903917)", "6364136223846793005"];
const WORD_MODULI = [
  "2147483647",
  "4294967296",
  "281474976710656",
  "18446744073709551616",
  "(-97)",
];
const FLOATS = ["0.0", "(-0.0)", "0.5", "1.0", "(-2.25)", "0.1", "3.0e9", "1.0e300", "1.0e-300"];
const KEYS = ['"k"', '"__proto__"', '"constructor"', '"1"', "1", '"-0"', "1.5", "t % 3", "t % 90"];

/** A function that the one being written may call. */
export interface Callee {
  readonly name: string;
  /** Roughly how many statements a call runs. */
  readonly cost: number;
}

export class RandomExpressions {
  /** Loop counters and block locals in scope. All hold integers. */
  readonly integers: string[] = [];
  /** How many statements each call of the function may still spend. */
  budget = 0;
  /** How often the present block runs in each call. */
  repeats = 1;

  constructor(
    private readonly random: Random,
    private readonly callees: readonly Callee[],
    private readonly rounds: number,
  ) {}

  /** A round at which behaviour changes: early for low thresholds, or after the default one. */
  turningPoint(): number {
    const { random } = this;
    if (this.rounds < FIRST_LATE_ROUND || random.oneIn(4)) return 3 + random.below(30);
    return FIRST_LATE_ROUND + random.below(this.rounds - FIRST_LATE_ROUND);
  }

  integer(depth: number): string {
    const { random } = this;
    const next = (): string => this.integer(depth - 1);
    if (depth <= 0) {
      return random.weighted(
        [12, () => random.pick(["a", "b", "t", ...this.integers])],
        [6, () => String(random.below(10))],
        [1, () => random.pick(EDGES)],
        [3, () => `o.${random.pick(["p", "q"])}`],
        [1, () => `o.ints[${this.index()}]`],
      );
    }
    return random.weighted(
      [4, () => this.integer(0)],
      [8, () => `(${next()} ${random.pick(["+", "-", "*"])} ${next()})`],
      [2, () => `(${next()} ${random.pick(["/", "%"])} ${this.divisor(depth - 1)})`],
      [2, () => `(${next()} + t / ${this.turningPoint()} * ${random.pick(EDGES)})`],
      [2, () => this.modular(depth - 1)],
      [1, () => this.crossing(random.pick(BORDERS))],
      [1, () => `${random.pick(["-", "abs", "floor", "toInt"])}(${next()})`],
      [1, () => `${random.pick(["min", "max", "plus"])}(${next()}, ${next()})`],
      [1, () => `toInt(sin(${next()}) * 100)`],
      [4, () => this.call(depth - 1)],
    );
  }

  number(depth: number): string {
    const { random } = this;
    const next = (): string => this.number(depth - 1);
    if (depth <= 0) {
      return random.weighted(
        [6, () => random.pick(["x", "y", "o.r"])],
        [2, () => random.pick(FLOATS)],
        [2, () => this.integer(0)],
        [2, () => `o.${random.pick(["doubles", "singles"])}[${this.index()}]`],
      );
    }
    return random.weighted(
      [3, () => this.number(0)],
      [6, () => `(${next()} ${random.pick(["+", "-", "*"])} ${next()})`],
      [1, () => `(${next()} ${random.pick(["/", "%"])} toFloat(${next()}))`],
      [2, () => `${random.pick(["-", "abs", "floor", "sqrt", "cos", "exp", "log"])}(${next()})`],
      [1, () => `${random.pick(["min", "max", "pow", "plus"])}(${next()}, ${next()})`],
      [1, () => `after(t, ${this.turningPoint()}, ${next()}, ${next()})`],
    );
  }

  condition(depth: number): string {
    const { random } = this;
    const order = random.pick(["<", "<=", ">", ">=", "==", "!="]);
    const border = random.pick(BORDERS);
    const next = (): string => this.condition(depth - 1);
    return random.weighted(
      [4, () => `${this.integer(depth)} ${order} ${this.integer(0)}`],
      [2, () => `${this.number(depth)} ${order} ${this.number(0)}`],
      [2, () => `${this.crossing(border)} ${order} ${border}`],
      [3, () => `t ${random.pick([">", "==", "<"])} ${this.turningPoint()}`],
      [2, () => `${this.integer(0)} % ${2 + random.below(5)} == 0`],
      [2, () => `v ${random.pick(["==", "!="])} ${this.anything(0)}`],
      [1, () => random.pick(["isNull(v)", "isExecutable(v)", "isInstance(typeOf(x), v)"])],
      [depth > 0 ? 3 : 0, () => `(${next()} ${random.pick(["&&", "||"])} ${next()})`],
    );
  }

  /** Text is made only of numbers, so that it cannot grow from round to round. */
  anything(depth: number): string {
    const { random } = this;
    const next = (): string => this.anything(depth - 1);
    return random.weighted(
      [2, () => this.integer(depth)],
      [2, () => this.number(depth)],
      [2, () => random.pick(["v", "o.s", "o", "nothing()", "plus", '"s"', "new()", "o.ints"])],
      [1, () => `plus(${this.number(0)}, "|")`],
      [1, () => `("#" + ${this.integer(depth)})`],
      [depth > 0 ? 1 : 0, () => `(${this.condition(depth - 1)})`],
      [depth > 0 ? 3 : 0, () => `after(t, ${this.turningPoint()}, ${next()}, ${next()})`],
    );
  }

  key(): string {
    return this.random.pick(KEYS);
  }

  index(): string {
    const counter = this.random.pick(["t", ...this.integers]);
    return `abs(${counter}) % ${ARRAY_SIZE}`;
  }

  call(depth: number): string {
    const affordable = this.callees.filter(({ cost }) => cost * this.repeats <= this.budget);
    if (affordable.length === 0) return this.integer(0);
    const { name, cost } = this.random.pick(affordable);
    this.budget -= cost * this.repeats;
    // The first function is also reached through the shared object, which may come to hold another.
    const callee = name === this.callees[0].name && this.random.oneIn(2) ? "o.f" : name;
    const extra = this.random.oneIn(3) ? `, ${this.anything(0)}` : "";
    return `${callee}(t, o, ${this.integer(depth)}, ${this.number(0)}${extra})`;
  }

  /** A step of a hash or a generator, with the remainder taken in one of three ways. */
  private modular(depth: number): string {
    const { random } = this;
    const factor = random.oneIn(4) ? this.integer(0) : random.pick(MULTIPLIERS);
    const value = `(${this.integer(depth)} * ${factor} ${random.pick(["+", "-"])} ${this.integer(0)})`;
    const modulus = random.oneIn(4) ? this.divisor(0) : random.pick(WORD_MODULI);
    const plain = random.pick(["a", "b", "t"]);
    return random.pick([
      `(${value} % ${modulus})`,
      `mod(${value}, ${modulus})`,
      `(${plain} - ${plain} / ${modulus} * ${modulus})`,
    ]);
  }

  /** An integer that passes `border`, up or down, at a turning point. */
  private crossing(border: string): string {
    return `(${border} ${this.random.pick(["+", "-"])} (t - ${this.turningPoint()}))`;
  }

  private divisor(depth: number): string {
    const { random } = this;
    if (random.oneIn(2)) return random.pick(["2", "3", "10", "(-1)", "(-7)", ...EDGES]);
    return `(${this.integer(depth)} * 2 + 1)`;
  }
}
