/** Prints statements, declaring each variable in the innermost body that holds all its uses. */
import type { Variable } from "../graph/graph";
import { JsText, js } from "./js-text";
import { bodiesOf, fragmentsOf, type Jump, type Statement } from "./statements";

type Body = readonly Statement[];

interface BodyScope {
  readonly body: Body;
  readonly parent: BodyScope | undefined;
  readonly depth: number;
}

/** A function split off from the unit. It returns a number that says where control goes next. */
interface Part {
  readonly labels: Set<string>;
  /** Way `n + 1` is `ways[n]`; way 0 is the next statement. */
  readonly ways: (Jump | "return")[];
}

export function variableName(variable: Variable): JsText {
  return js`v${variable.id}`;
}

export function printBody(body: Body, parameters: readonly Variable[]): JsText[] {
  const printer = new Printer(body, parameters);
  printer.printBody(body, undefined);
  return printer.hasParts ? [js`  let result;`, ...printer.lines] : printer.lines;
}

class Printer {
  readonly lines: JsText[] = [];
  hasParts = false;
  private indentation = 0;
  private partCount = 0;
  private readonly homes = new Map<Variable, BodyScope>();
  private readonly declared = new Map<Body, Set<Variable>>();

  constructor(body: Body, parameters: readonly Variable[]) {
    this.findHomes({ body, parent: undefined, depth: 0 });
    for (const parameter of parameters) this.homes.delete(parameter);
    for (const [variable, { body }] of this.homes) {
      this.declared.set(body, (this.declared.get(body) ?? new Set<Variable>()).add(variable));
    }
  }

  printBody(body: Body, part: Part | undefined): void {
    const declared = this.declared.get(body) ?? new Set();
    const constants = new Set<Statement>(
      body.filter((each) => each.kind === "assign" && each.isOnly && declared.delete(each.target)),
    );
    this.indentation++;
    if (declared.size > 0) this.line(js`let ${JsText.join([...declared].map(variableName))};`);
    for (const statement of body) this.print(statement, constants.has(statement), part);
    this.indentation--;
  }

  private findHomes(scope: BodyScope): void {
    const mention = (variable: Variable): void => {
      let home = this.homes.get(variable) ?? scope;
      for (let other = scope; home !== other;) {
        if (home.depth > other.depth) home = home.parent!;
        else other = other.parent!;
      }
      this.homes.set(variable, home);
    };
    for (const statement of scope.body) {
      if (statement.kind === "assign") mention(statement.target);
      for (const { variables } of fragmentsOf(statement)) variables.forEach(mention);
      for (const body of bodiesOf(statement))
        this.findHomes({ body, parent: scope, depth: scope.depth + 1 });
    }
  }

  private line(code: JsText): void {
    this.lines.push(code.indented(this.indentation));
  }

  private print(statement: Statement, isConstant: boolean, part: Part | undefined): void {
    switch (statement.kind) {
      case "plain":
        return this.line(js`${statement.text.code};`);
      case "assign": {
        const assignment = js`${variableName(statement.target)} = ${statement.value.code};`;
        return this.line(isConstant ? js`const ${assignment}` : assignment);
      }
      case "return":
        if (part === undefined) return this.line(js`return ${statement.value.code};`);
        this.line(js`result = ${statement.value.code};`);
        return this.line(leave("return", part));
      case "break":
      case "continue":
        return this.line(leave(statement, part));
      case "part":
        return this.printPart(statement.body, part);
      case "compound":
        if (statement.label !== undefined) part?.labels.add(statement.label.text);
        for (const { head, body } of statement.clauses) {
          this.line(js`${head.code} {`);
          this.printBody(body, part);
          this.line(js`}`);
        }
    }
  }

  private printPart(body: Body, outer: Part | undefined): void {
    const part: Part = { labels: new Set(), ways: [] };
    const way = js`way${++this.partCount}`;
    this.hasParts = true;
    this.line(js`const ${way} = (() => {`);
    this.printBody(body, part);
    this.line(js`  return 0;`);
    this.line(js`})();`);
    part.ways.forEach((target, index) =>
      this.line(js`if (${way} === ${index + 1}) ${leave(target, outer)}`),
    );
  }
}

/** The statement that makes a jump, or returns `result`, from inside `part`. */
function leave(target: Jump | "return", part: Part | undefined): JsText {
  if (target !== "return" && (part === undefined || part.labels.has(target.label.text))) {
    return js`${JsText.identifier(target.kind)} ${target.label};`;
  }
  if (part === undefined) return js`return result;`;
  const nameOf = (way: Jump | "return"): string => (way === "return" ? way : way.label.text);
  const index = part.ways.findIndex((way) => nameOf(way) === nameOf(target));
  return js`return ${index >= 0 ? index + 1 : part.ways.push(target)};`;
}
