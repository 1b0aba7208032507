/**
 * Random programs that get hot and then change their behaviour.
 *
 * `main` plays many rounds and prints the state after each. At chosen rounds integers overflow,
 * types and shapes change, cold branches run, functions are redefined, and now and then an error
 * ends the program. It always ends: loops count, functions call only earlier ones, recursion has a
 * depth, and a stored number is reduced by a modulus.
 *
 * A line holds one statement or opens a block, and whatever makes a loop or a recursion end is on
 * its opening line. So a program still ends after `shrink` has removed any lines.
 */
import { Random } from "perigord/testing";
import { ARRAY_SIZE, type Callee, RandomExpressions } from "./random-expressions";

interface Size {
  readonly functions: number;
  /** Of blocks, and of expressions. */
  readonly depth: number;
  /** It takes over a thousand to get hot in the default mode. */
  readonly rounds: number;
}

/** Compiling takes most of a run's time, so most programs are small. */
function randomSize(random: Random): Size {
  if (random.oneIn(20)) return { functions: 1 + random.below(3), depth: 2, rounds: 1100 };
  return { functions: random.oneIn(4) ? 2 : 1, depth: 1, rounds: random.oneIn(3) ? 1060 : 50 };
}

/** Enough that the exits of a function share their values, and start over from the last effect. */
const WIDE_LOCALS = 9;
const FUNCTION_BUDGET = 30;
const ROUND_BUDGET = 60;
const MODULI = ["1009", "1000003", "4294967311", "9007199254740997", "1" + "0".repeat(24) + "7"];

const HELPERS = `function nothing() {}
function plus(left, right) { return left + right; }
function mod(a, b) { return a - a / b * b; }
function after(t, round, early, late) { if (t < round) { return early; } return late; }
function other(t, o, a) { return a % 5; }`;

const FAULTS = [
  "a = a / (t - t);",
  "a = a - v.k;",
  "b = o.missing;",
  "missing(a);",
  "o.ints[0] = 0.5;",
  `x = o.doubles[${ARRAY_SIZE}];`,
  "if (a) {}",
  'x = x * "s";',
  "a = toInt(0.0 / 0);",
  "exit(3);",
];

export function randomProgram(seed: number): string {
  return new ProgramWriter(new Random(Math.imul(seed, 0x2545f491))).write();
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** Prints those of `places` that `code` assigns to. */
function printWritten(places: string[], code: string): string {
  const written = places.filter((place) => code.includes(`${place} = `));
  return written.map((place) => `println(${place});`).join(" ");
}

class ProgramWriter {
  private readonly callees: Callee[] = [];
  private readonly expressions: RandomExpressions;
  private readonly size: Size;
  private readonly looksAtFrames: boolean;
  /** Naming `defineFunction` exposes locals, so most programs do not. */
  private readonly redefines: boolean;
  private readonly fails: boolean;
  private names = 0;
  private loopDepth = 0;
  private isMain = false;

  constructor(private readonly random: Random) {
    this.size = randomSize(random);
    this.expressions = new RandomExpressions(random, this.callees, this.size.rounds);
    this.looksAtFrames = random.oneIn(6);
    this.redefines = random.oneIn(4);
    this.fails = random.oneIn(4);
  }

  write(): string {
    const count = this.size.functions;
    const functions = Array.from({ length: count }, (_, index) => this.function(`f${index}`));
    const text = functions.flat().join("\n");
    return [HELPERS, text, ...this.main(text), ""].join("\n");
  }

  private function(name: string): string[] {
    const { expressions, random } = this;
    const { depth } = this.size;
    const levels = random.oneIn(6) ? 3 : 1;
    expressions.budget = FUNCTION_BUDGET;
    expressions.repeats = levels;
    const wide = Array.from({ length: random.oneIn(8) ? WIDE_LOCALS : 0 }, (_, i) => `c${i}`);
    const body = [
      ...wide.map((local, i) => `${local} = t + ${i};`),
      ...this.statements(depth),
      `return ${this.reduced(`(${["a", "b", ...wide, expressions.integer(depth)].join(" + ")})`)};`,
    ];
    body.splice(-1, 0, printWritten(["x", "y", "v"], body.join()));
    this.callees.push({ name, cost: FUNCTION_BUDGET - expressions.budget + 2 });
    const locals = "b = t % 7; y = 1; hello = 0;";
    if (levels === 1) return [`function ${name}(t, o, a, x, v) { ${locals}`, ...indent(body), "}"];
    const inner = `${name}r(t, o, a + 1, x, v, d - 1)`;
    return [
      `function ${name}r(t, o, a, x, v, d) { ${locals} if (d > 0) { b = ${inner}; }`,
      ...indent(body),
      "}",
      `function ${name}(t, o, a, x, v) { return ${name}r(t, o, a, x, v, t % ${levels}); }`,
    ];
  }

  private main(functions: string): string[] {
    const { expressions } = this;
    this.isMain = true;
    expressions.budget = ROUND_BUDGET;
    expressions.repeats = 1;
    const last = this.callees.at(-1)!.name;
    const round = [
      ...(this.size.depth > 1 ? this.statements(1) : this.statement(0)),
      `a = ${last}(t, o, b, x, v);`,
      ...(this.redefines ? [this.redefinition()] : []),
    ];
    const text = functions + round.join();
    if (text.includes("o.f("))
      round.push(`if (t == ${expressions.turningPoint()}) { o.f = other; }`);
    round.push(printWritten(["a", "b", "x", "y", "v"], round.join()));
    round.push(printWritten(["o.p", "o.q", "o.r", "o.s"], text));
    const arrays = `o.ints = intArray(${ARRAY_SIZE}); o.doubles = floatArray(${ARRAY_SIZE}); o.singles = float32Array(${ARRAY_SIZE});`;
    return [
      "function main() {",
      `  o = new(); o.p = 1; o.q = 2; o.r = 3; o.s = 4; o.f = f0; o.map = new(); ${arrays}`,
      "  o.list = new(); o.list[0] = 0; o.list[1] = 0.5; o.list[2] = 2;",
      `  a = 1; b = 2; x = ${this.random.pick(["3", "0.5"])}; y = 4; v = 5; hello = 0;`,
      `  t = 0; while (t < ${this.size.rounds}) { t = t + 1;`,
      ...indent(indent(round)),
      "  }",
      ...["o.ints", "o.doubles", "o.singles"].map(
        (array) =>
          `  println(${Array.from({ length: ARRAY_SIZE }, (_, i) => `${array}[${i}]`).join(' + " " + ')});`,
      ),
      "}",
    ];
  }

  private redefinition(): string {
    const { random } = this;
    const code = random.pick([
      `function ${random.pick(this.callees).name}(t, o, a) { return a % 11 + ${random.below(9)}; }`,
      "function plus(left, right) { return right + left; }",
      "function floor(x) { return x + 1; }",
    ]);
    return `if (t == ${this.expressions.turningPoint()}) { defineFunction("${code}"); }`;
  }

  private statements(depth: number): string[] {
    const { integers } = this.expressions;
    const outer = integers.length;
    const lines = Array.from({ length: 1 + this.random.below(this.size.depth + depth) }, () =>
      this.statement(depth),
    );
    integers.length = outer;
    return lines.flat();
  }

  private statement(depth: number): string[] {
    const { expressions, random } = this;
    expressions.budget -= expressions.repeats;
    const mayNest = depth > 0 && expressions.budget > 0;
    return random.weighted(
      [10, () => [this.assignment()]],
      [4, () => [this.guardedStatement()]],
      [mayNest ? 3 : 0, () => this.branch(depth - 1)],
      [mayNest ? 4 : 0, () => this.loop(depth - 1)],
    );
  }

  private assignment(): string {
    const { expressions: make, random } = this;
    const number = (): string => this.reduced(make.number(this.size.depth));
    const array = random.pick(["doubles", "singles"]);
    return random.weighted(
      [
        6,
        () =>
          `${random.pick(["a", "b", "o.p", "o.q"])} = ${this.reduced(make.integer(this.size.depth))};`,
      ],
      [4, () => `${random.pick(["x", "y", "o.r"])} = ${number()};`],
      [3, () => `${random.pick(["v", "o.s"])} = ${make.anything(1)};`],
      [1, () => `o.${array}[${make.index()}] = ${number()};`],
      [1, () => `o.ints[${make.index()}] = ${make.integer(1)} % 2147483648;`],
      [1, () => `k = ${make.key()}; o.map[k] = ${make.anything(0)}; v = o.map["" + k];`],
      [
        1,
        () =>
          `n = new(); n[${make.key()}] = x; n.w = ${make.integer(1)}; b = n.w % 1009; ${random.pick(["", "v = n;"])}`,
      ],
      [
        1,
        () => `${make.condition(0)} && (w${++this.names} = ${number()}) == 0; v = w${this.names};`,
      ],
      [2, () => this.declaration()],
      [2, () => this.changeOfKind()],
    );
  }

  /** Reads a place, and stores floats in it until a turning point and integers after, or the reverse. */
  private changeOfKind(): string {
    const { expressions: make, random } = this;
    const place = random.pick(["y", "o.r", "o.list[0]", "o.list[t % 3]", "o.list[t % 3]"]);
    const kinds = random.pick([`t * 0.5, t`, `t, ${place} % 9 + 0.5`]);
    return `x = ${place}; ${place} = after(t, ${make.turningPoint()}, ${kinds});`;
  }

  private declaration(): string {
    const value = this.reduced(this.expressions.integer(1));
    const name = `l${++this.names}`;
    this.expressions.integers.push(name);
    return `${name} = ${value};`;
  }

  private guardedStatement(): string {
    const { expressions: make, random } = this;
    const when = (condition: string, statement: string): string =>
      `if (${condition}) { ${statement} }`;
    const once = `t == ${make.turningPoint()}`;
    const frames = ["println(stacktrace());", "helloEqualsWorld(); v = hello;"];
    return random.weighted(
      [
        this.loopDepth > 0 ? 6 : 0,
        () => when(make.condition(1), random.pick(["break;", "continue;"])),
      ],
      [
        this.isMain ? 0 : 2,
        () => when(make.condition(0), `return ${this.reduced(make.integer(1))};`),
      ],
      [this.looksAtFrames ? 8 : 0, () => when(`${once} || t % 350 == 9`, random.pick(frames))],
      [this.fails ? 3 : 0, () => when(once, random.pick(FAULTS))],
      [1, () => when(make.condition(0), `println(${make.anything(1)});`)],
    );
  }

  private branch(depth: number): string[] {
    const lines = [`if (${this.expressions.condition(1)}) {`, ...indent(this.statements(depth))];
    if (this.random.oneIn(2)) lines.push("} else {", ...indent(this.statements(depth)));
    return [...lines, "}"];
  }

  private loop(depth: number): string[] {
    const { expressions, random } = this;
    const counter = `i${++this.names}`;
    const trips = 2 + random.below(3);
    const bound = random.pick([trips, `t % ${trips + 1}`]);
    expressions.integers.push(counter);
    expressions.repeats *= trips;
    this.loopDepth++;
    const body = this.statements(depth);
    this.loopDepth--;
    expressions.repeats /= trips;
    const header = `${counter} = 0; while (${counter} < ${bound}) { ${counter} = ${counter} + 1;`;
    return [header, ...indent(body), "}"];
  }

  private reduced(expression: string): string {
    return `${expression} % ${this.random.pick(MODULI)}`;
  }
}
