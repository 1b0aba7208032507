/**
 * Random Lua programs that end, and whose output the language defines. A program is a few sections,
 * each a protected loop that gets hot, and prints a hash after each.
 *
 * A function calls only older ones, or itself to a fixed depth. `cost` estimates the statements that
 * run, so that loops and calls stay within a budget. Each statement is a line, or a block between
 * two lines, and none is needed for a loop to end: `shrink` can take out any.
 */
import { Expressions, FIELDS } from "./expressions";
import { type Kind, PRELUDE, type Variable } from "./prelude";

const SECTION_BUDGET = 20_000;
const FUNCTION_BUDGET = 40;
const MAX_DEPTH = 4;
const DATA_KINDS = ["number", "number", "string", "list", "bag", "object", "any"] as const;

export function randomProgram(seed: number, isBrief: boolean = false): string {
  return new ProgramWriter(seed).write(isBrief);
}

class ProgramWriter extends Expressions {
  private readonly lines: string[] = [];
  private depth = 0;
  private nameCount = 0;
  private cost = 0;
  private budget = Infinity;
  /** How often the current statement runs in one call of its function. */
  private repeats = 1;
  private isInLoop = false;
  private canReturn = false;

  write(isBrief: boolean): string {
    for (let sections = isBrief ? 1 : 2 + this.below(2); sections > 0; sections--) this.section();
    return `${PRELUDE}${this.lines.join("\n")}\n`;
  }

  private section(): void {
    this.ticks = this.pick([12, 40, 150, 1300]);
    this.some(2, () => this.declareFunction());
    this.cost = 0;
    this.budget = SECTION_BUDGET;
    this.block(`report(${this.pick(["pcall", "pcall", "threaded"])}(function()`, "end))", () => {
      this.some(4, () => (this.oneIn(3) ? this.declareFunction() : this.declare()));
      this.loop(`for _ = 1, ${this.ticks} do tick = tick + 1`, "end", this.ticks, [], 8);
    });
    this.line("print(digest(n0), digest(g0), s0, contents(l0), contents(b0), contents(o0))");
  }

  private line(text: string, cost = 1): void {
    this.lines.push("  ".repeat(this.depth) + text);
    this.cost += cost * this.repeats;
  }

  private block(open: string, close: string | undefined, body: () => void): void {
    const scope = this.variables.length;
    this.line(open);
    this.depth++;
    body();
    this.depth--;
    this.variables.length = scope;
    if (close !== undefined) this.line(close, 0);
  }

  private newVariable(kind: Kind, details: Partial<Variable> = {}): Variable {
    return { name: `${kind[0]}${++this.nameCount}${kind === "any" ? "_" : ""}`, kind, ...details };
  }

  private affords(cost: number): boolean {
    return this.cost + cost * this.repeats <= this.budget;
  }

  private statements(most = 3): void {
    this.statement();
    this.some(most, () => this.statement());
  }

  private statement(): void {
    const nested = this.depth < MAX_DEPTH && this.affords(6) ? 1 : 0;
    this.weighted(
      [5, () => this.declare()],
      [5, () => this.assign()],
      [4, () => this.line(`note(${this.values().join(", ")})`, 2)],
      [6, () => this.changeTable()],
      [7, () => this.useCall()],
      [1, () => this.changeLate()],
      [2, () => this.leave()],
      [3 * nested, () => this.branch()],
      [3 * nested, () => this.innerLoop()],
      [2 * nested, () => this.declareFunction()],
      [2 * nested, () => this.protect()],
    );
  }

  private declare(): void {
    const kind = this.pick(DATA_KINDS);
    const variable = this.newVariable(kind);
    this.line(`local ${variable.name} = ${this.ofKind(kind)}`);
    this.variables.push(variable);
  }

  private assign(): void {
    const assignable = this.variables.filter(
      ({ kind, isFixed }) => kind !== "function" && !isFixed,
    );
    const targets = [
      ...new Set([this.pick(assignable), ...this.some(1, () => this.pick(assignable))]),
    ];
    const values = targets.map(({ kind }) => this.ofKind(kind as Exclude<Kind, "function">));
    this.line(`${targets.map(({ name }) => name).join(", ")} = ${values.join(", ")}`);
  }

  private changeTable(): void {
    const [list, bag, object] = [
      this.variable("list"),
      this.variable("bag"),
      this.variable("object"),
    ];
    const element = (): string =>
      this.oneIn(3) ? `whole(${this.number()}) / 2` : `whole(${this.number()})`;
    const ifRoom = (statement: string): string =>
      `if #${list} < ${this.pick([6, 40, 150])} then ${statement} end`;
    this.line(
      this.weighted(
        [6, () => `${bag}[${this.key()}] = ${this.any()}`],
        [2, () => `${bag}[${this.key()}] = nil`],
        [
          4,
          () =>
            `${bag}[${this.pick(["tick", "tick", "200 - tick"])}] = tick / 8 + ${this.number(1)}`,
        ],
        [2, () => `${bag}[tick] = ${this.late()} and ${this.any(1)} or ${bag}[tick - 1] or 0.5`],
        [1, () => `${bag}.${this.pick(FIELDS)} = ${this.any()}`],
        [4, () => `${object}.${this.pick(FIELDS)} = ${this.number()}`],
        [1, () => `rawset(${object}, "${this.pick(FIELDS)}", nil)`],
        [2, () => ifRoom(`${list}[#${list} + 1] = ${element()}`)],
        [2, () => ifRoom(`table.insert(${list}, ${this.pick(["", "1, "])}${element()})`)],
        [2, () => `note(table.remove(${list}${this.pick(["", ", 1"])}))`],
        [1, () => `${list}[#${list}] = nil`],
        [2, () => `if ${list}[2] then ${list}[1], ${list}[2] = ${list}[2], ${element()} end`],
        [
          1,
          () =>
            `if tick % 9 == 0 then table.sort(${list}${this.pick(["", ", function(a, b) return a % 3 > b % 3 end"])}) end`,
        ],
        [1, () => `if ${this.late()} then note(contents(${bag}), table.concat(${list}, ",")) end`],
        [1, () => `if tick % 50 == 0 then for k in pairs(${bag}) do ${bag}[k] = nil end end`],
      ),
    );
  }

  /** Changes what compiled code may have taken for a constant. */
  private changeLate(): void {
    const functions = this.variablesOf("function");
    const target = this.pick(functions);
    const older = functions
      .slice(0, functions.indexOf(target))
      .filter(({ cost }) => cost! <= target.cost!);
    const change = this.weighted(
      [older.length > 0 ? 3 : 0, () => `${target.name} = ${this.pick(older).name}`],
      [
        2,
        () => `${this.pick(["Base", "Derived"])}.${this.pick(FIELDS)} = whole(${this.number(1)})`,
      ],
      [2, () => `setmetatable(${this.variable("object")}, ${this.metatable()})`],
      [1, () => `${this.metatable()}.__index = ${this.pick(["Base", "Derived"])}`],
      [1, () => `${this.metatable()}.__newindex = nil`],
      [
        1,
        () =>
          `${this.pick(["Base", "Derived", this.variable("object")])}.get = function() return ${this.below(9)} end`,
      ],
      [
        1,
        () =>
          `setmetatable(${this.variable("bag")}, { __index = ${this.pick(["Base", "function(_, k) return k end"])} })`,
      ],
    );
    this.line(`if ${this.late()} then ${change} end`);
  }

  private call(): string {
    const affordable = this.variablesOf("function").filter(
      ({ cost }) => cost === 1 || this.affords(cost!),
    );
    const [callee, other] = [this.pick(affordable.slice(-3)), this.pick(affordable)];
    this.cost += Math.max(callee.cost!, other.cost!) * this.repeats;
    const args = [this.number(1), ...this.values()].join(", ");
    return this.weighted(
      [10, () => `${callee.name}(${args})`],
      [2, () => `pass(${this.condition(1)} and ${callee.name} or ${other.name})(${args})`],
      [2, () => `${callee.name}(${this.number(0)}, ${other.name}(${args}))`],
      [3, () => `pcall(${callee.name}, ${args})`],
      [2, () => `${this.variable("object")}${this.pick([":both", ""])}(${args})`],
    );
  }

  private useCall(): void {
    const call = this.call();
    if (this.oneIn(2))
      return this.line(
        this.pick([call, `note(${call})`, `note(${call}, 1)`, `note(contents({ ${call} }))`]),
      );
    const results = [this.newVariable("any"), ...this.some(2, () => this.newVariable("any"))];
    this.line(`local ${results.map(({ name }) => name).join(", ")} = ${call}`);
    this.variables.push(...results);
  }

  private returnStatement(): string {
    return `return ${this.oneIn(3) ? this.call() : this.values().join(", ")}`;
  }

  private errorStatement(): string {
    return this.pick([
      `error(${this.string(1)})`,
      `error(${this.string(0)}, 0)`,
      `error(${this.variable("object")})`,
      `assert(nil, "no")`,
      `note(${this.variable("bag")}.missing.field)`,
    ]);
  }

  private leave(): void {
    const isMainLoop = !this.canReturn && this.repeats <= this.ticks;
    const way = this.weighted(
      [this.isInLoop ? 4 : 0, () => "break"],
      [this.canReturn ? 6 : 0, () => this.returnStatement()],
      [1, () => this.errorStatement()],
    );
    const condition =
      isMainLoop || /^(error|assert|note)/.test(way) ? this.late() : this.condition();
    this.line(`if ${condition} then ${way} end`);
  }

  private branch(): void {
    const heads = [
      `if ${this.condition()} then`,
      ...this.some(1, () => `elseif ${this.condition()} then`),
      ...this.some(1, () => "else"),
    ];
    for (const head of heads) this.block(head, undefined, () => this.statements(1));
    this.line("end", 0);
  }

  private loop(open: string, close: string, count: number, own: Variable[], length = 2): void {
    const { repeats, isInLoop } = this;
    this.block(open, close, () => {
      [this.repeats, this.isInLoop] = [repeats * count, true];
      this.variables.push(...own);
      this.statements(length);
    });
    [this.repeats, this.isInLoop] = [repeats, isInLoop];
  }

  private innerLoop(): void {
    const count = this.affords(200) ? this.pick([3, 8, 30]) : 2;
    const counter = this.newVariable("number", { isFixed: true });
    const value = this.newVariable("any");
    const [i, both] = [counter.name, `${counter.name}, ${value.name}`];
    const stop = `if ${i} > ${count} then break end`;
    const range = this.pick([
      `1, ${count}`,
      `${count}, 1, -1`,
      `0, ${count / 4}, 0.25`,
      `1, tick % ${count + 1}`,
      `2147483646, ${2147483645 + count}`,
      `0, ${count} * (tick % 2 - 0.5), tick % 2 - 0.5`,
    ]);
    const iterator = `function(s, k) if k < ${count} then return k + 1, s end end`;
    this.weighted(
      [4, () => this.loop(`for ${i} = ${range} do`, "end", count, [counter])],
      [
        1,
        () =>
          this.loop(
            `do local ${i} = 0 while ${i} < ${count} do ${i} = ${i} + 1`,
            "end end",
            count,
            [counter],
          ),
      ],
      [
        1,
        () =>
          this.loop(
            `do local ${i} = 0 repeat ${i} = ${i} + 1`,
            `until ${i} >= ${count} end`,
            count,
            [counter],
          ),
      ],
      [
        2,
        () =>
          this.loop(
            `for ${both} in ipairs(${this.variable(this.pick(["list", "bag"]))}) do ${stop}`,
            "end",
            count,
            [counter, value],
          ),
      ],
      [
        1,
        () =>
          this.loop(`for ${both} in ${iterator}, ${this.any(0)}, 0 do`, "end", count, [
            counter,
            value,
          ]),
      ],
    );
  }

  /** Writes a function's body, and gives its cost. */
  private functionBlock(open: string, close: string, body: () => void, hasVarargs = false): number {
    const { cost, budget, repeats, isInLoop, canReturn } = this;
    const outer = { cost, budget, repeats, isInLoop, canReturn, hasVarargs: this.hasVarargs };
    Object.assign(this, {
      cost: 0,
      budget: FUNCTION_BUDGET,
      repeats: 1,
      isInLoop: false,
      canReturn: true,
      hasVarargs,
    });
    this.block(open, close, body);
    const own = this.cost;
    Object.assign(this, outer);
    return own;
  }

  private declareFunction(): void {
    const { name } = this.newVariable("function");
    const own = [this.newVariable("number"), ...this.some(2, () => this.newVariable("any"))];
    const hasVarargs = this.oneIn(2);
    const parameters = [...own.map(({ name }) => name), ...(hasVarargs ? ["..."] : [])].join(", ");
    const style = this.pick(["plain", "plain", "recursive", "factory"] as const);
    const made = this.newVariable("number");
    const [open, close] = {
      plain: [`local function ${name}(${parameters})`, "end"],
      recursive: [
        `local ${name} do local function again(left, ${parameters}) if left == 0 then return ${own[0].name} end`,
        `end ${name} = function(...) return again(3, ...) end end`,
      ],
      factory: [
        `local ${name} = pass(function(${made.name}) return function(${parameters})`,
        `end end)(whole(tick))`,
      ],
    }[style];
    const body = (): void => {
      this.variables.push(...own, ...(style === "factory" ? [made] : []));
      this.statements();
      const again = `again(left - 1, ${[this.number(1), ...this.values()].join(", ")})`;
      if (style === "recursive")
        this.line(`return ${this.pick([again, `(${again})`, `1, ${again}`])}`);
      else if (!this.oneIn(5)) this.line(this.returnStatement());
    };
    const cost =
      this.functionBlock(open, close, body, hasVarargs) * (style === "recursive" ? 3 : 1);
    this.variables.push({ name, kind: "function", cost });
    // Closures outlive the iteration that made them.
    if (this.isInLoop && this.oneIn(2) && this.affords(cost)) {
      this.line(
        `if kept${name} then note(pcall(kept${name}, tick)) end kept${name} = ${name}`,
        cost,
      );
    }
  }

  private protect(): void {
    const [open, close] = this.oneIn(3)
      ? ["note(xpcall(function()", "end, digest))"]
      : ["note(pcall(function()", "end))"];
    const cost = this.functionBlock(open, close, () => {
      this.statements(1);
      this.line(`if ${this.condition()} then ${this.errorStatement()} end`);
      this.statement();
    });
    this.cost += cost * this.repeats;
  }
}
