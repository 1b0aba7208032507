/**
 * One attempt to run one specialization: nested tests, with each cast, default and cache computed
 * just before the first guard that needs it. Every kind of path is put together from these steps.
 *
 *     if (‹type tests› && this.isSmall(x)) {
 *       const key = x.key;
 *       if (key !== "") {
 *         return this.lookUp(x, key);
 *       }
 *     }
 */
import { entryField } from "perigord/dsl/support";
import { type Code, parametersUsedBy } from "../model/code";
import type { CachedParameter, Guard, OperandParameter, Specialization } from "../model/node";
import { operandsOf } from "../model/specializations";
import type { StateBits } from "../model/state-bits";
import { isTop } from "../model/types";
import type { MethodBody } from "./method-body";
import { type NodePlan, nodeAssumptionsOf } from "./node-plan";
import type { Writer } from "./writer";

export class Attempt {
  readonly plan: NodePlan;
  readonly writer: Writer;
  readonly bits: StateBits;
  /** Whether control can get past it: false if it has tested nothing. */
  mayFail = false;
  /** Where cached values come from: an entry, or their initializers. */
  caches: "entry" | "evaluated" | "evaluated and adopted" = "evaluated";
  private readonly startDepth: number;
  private conditions: string[] = [];
  private defined = new Set<number>();

  constructor(
    readonly body: MethodBody,
    readonly specialization: Specialization,
    /** Which source types of implicit casts it accepts. */
    private readonly sourceTypes: "seen" | "all",
  ) {
    this.plan = body.plan;
    this.writer = body.writer;
    this.bits = this.plan.bits.get(specialization)!;
    this.startDepth = this.writer.depth;
  }

  /** What follows runs only if this holds. */
  require(condition: string): void {
    this.conditions.push(condition);
    this.mayFail = true;
  }

  requireBits(bits: number, expected: "some" | "none"): void {
    if (bits !== 0) this.require(this.body.testBits(this.bits.word, bits, expected));
  }

  requireTypes(): void {
    for (const parameter of operandsOf(this.specialization)) {
      const tests = parameter.sources.map((_, source) => this.sourceTest(parameter, source));
      if (tests.length === 0) continue;
      const alternatives = tests.map((test) => (test.includes("&&") ? `(${test})` : test));
      const parts = alternatives.map((test, i) => (i < tests.length - 1 ? `${test} ||` : test));
      this.require(tests.length === 1 ? tests[0] : `(${this.writer.chain(parts, 2)})`);
    }
  }

  requireGuard({ condition }: Guard): void {
    this.define(parametersUsedBy(condition));
    this.require(this.render(condition));
  }

  requireNodeAssumptions(): void {
    for (const name of nodeAssumptionsOf(this.specialization)) {
      this.require(`this.${name}.isValid()`);
    }
  }

  /** Opens the block of the conditions so far, so that statements can follow. */
  flush(): void {
    if (this.conditions.length > 0) this.writer.openIf(this.conditions);
    this.conditions = [];
  }

  /** Writes an inner part, after which control goes on, and whose locals end with it. */
  branch(writePart: () => void): void {
    this.flush();
    const { depth } = this.writer;
    const defined = new Set(this.defined);
    writePart();
    this.writer.closeTo(depth);
    this.defined = defined;
  }

  end(): void {
    this.writer.closeTo(this.startDepth);
  }

  /** Computes these parameters, and first what they depend on. */
  define(indices: readonly number[]): void {
    for (const index of [...indices].sort((a, b) => a - b)) {
      const parameter = this.specialization.parameters[index];
      if (this.defined.has(index) || parameter.kind === "frame") continue;
      if (parameter.kind === "cached" && this.caches === "entry") continue;
      this.defined.add(index);
      if (parameter.kind === "operand") {
        if (parameter.sources.length > 1) this.declare(index, "", this.conversion(parameter));
        continue;
      }
      this.define(parametersUsedBy(parameter.initializer));
      const isOptional = parameter.kind === "cached" && parameter.onlyIfPresent;
      this.declare(
        index,
        isOptional ? " | null | undefined" : "",
        this.render(parameter.initializer),
      );
      if (parameter.kind === "cached") this.finishCache(parameter, index);
    }
  }

  defineAll(): void {
    this.define(this.specialization.parameters.map((_, index) => index));
  }

  /** The expression for a parameter that has been defined. */
  value(index: number): string {
    const { plan } = this;
    const parameter = this.specialization.parameters[index];
    if (parameter.kind === "frame") return this.body.frame();
    if (parameter.kind === "cached" && this.caches === "entry") {
      return `${plan.local("entry")}.${entryField(parameter.name)}`;
    }
    if (parameter.kind !== "operand") return plan.scope.name("parameter", parameter.name);
    const operand = plan.operandNames[parameter.operand];
    if (parameter.sources.length > 1) return plan.scope.name("cast", `${operand}Cast`);
    if (parameter.sources[0]?.narrows || isTop(parameter.type.members)) return operand;
    return `${operand} as ${plan.scope.render(parameter.type.code)}`;
  }

  /** Runs the body. `writeRecovery` writes what follows an exception listed in `rewriteOn`. */
  writeCall(writeRecovery: () => void): void {
    const { plan, writer } = this;
    const { name, parameters, rewriteOn } = this.specialization;
    this.defineAll();
    this.flush();
    const call = `this.${name}(${parameters.map((_, index) => this.value(index)).join(", ")})`;
    if (rewriteOn.length === 0) return this.body.writeReturn(call);
    const error = plan.local("error");
    const tests = rewriteOn.map(({ value }) => `${error} instanceof ${plan.scope.render(value)}`);
    writer.block("try", () => {
      this.body.writeReturn(call);
      writer.reopen(`catch (${error})`);
      writer.line(`if (!(${tests.join(" || ")})) throw ${error};`);
      writeRecovery();
    });
  }

  /** The test for one of a parameter's source types. */
  sourceTest(parameter: OperandParameter, source: number): string {
    const operand = this.plan.operandNames[parameter.operand];
    const test = this.plan.scope.render(parameter.sources[source].test, () => operand);
    const bit = this.sourceTypes === "seen" ? this.bits.seen[parameter.operand][source] : undefined;
    return bit === undefined
      ? test
      : `${this.body.testBits(this.bits.word, bit, "some")} && ${test}`;
  }

  /** An expression that is `results[i]` for an operand of source type `i`. */
  bySource(parameter: OperandParameter, results: readonly string[]): string {
    const choices = results.map((result, source) =>
      source === results.length - 1
        ? result
        : `${this.sourceTest(parameter, source)} ? ${result} :`,
    );
    return this.writer.chain(choices, 2);
  }

  private conversion(parameter: OperandParameter): string {
    const { scope, operandNames } = this.plan;
    const results = parameter.sources.map(({ type, cast }) => {
      const value = `${operandNames[parameter.operand]} as ${scope.render(type.code)}`;
      return cast === undefined ? `(${value})` : `${scope.render(cast)}(${value})`;
    });
    return this.bySource(parameter, results);
  }

  private declare(index: number, extraTypes: string, initializer: string): void {
    this.flush();
    if (this.writer.depth === this.startDepth) this.writer.open("");
    const type = this.plan.scope.render(this.specialization.parameters[index].type.code);
    this.writer.line(`const ${this.value(index)}: ${type}${extraTypes} = ${initializer};`);
  }

  private finishCache({ holds, onlyIfPresent }: CachedParameter, index: number): void {
    const { guards, parameters } = this.specialization;
    const name = this.value(index);
    const isUsedEarly =
      guards.some(({ uses }) => uses.includes(index)) ||
      parameters.some((p) => "initializer" in p && parametersUsedBy(p.initializer).includes(index));
    if (this.caches === "evaluated and adopted" && holds.startsWith("node") && isUsedEarly) {
      this.writer.line(`${this.plan.states}.adopt(this, ${name});`);
    }
    if (onlyIfPresent) this.require(`${name} !== undefined && ${name} !== null`);
  }

  /** A cast needs parentheses everywhere but as a whole argument. */
  private render(code: Code): string {
    const parts = code.map((part, position) => {
      if (typeof part === "string" || part.kind !== "parameter") return part;
      const value = this.value(part.index);
      const [before, after] = [code[position - 1], code[position + 1]].map(String);
      const isArgument = /[(,] ?$/.test(before) && /^[,)]/.test(after);
      return isArgument || !value.includes(" as ") ? value : `(${value})`;
    });
    return this.plan.scope.render(parts);
  }
}

/** A test that the assumptions in a cached value hold. */
export function validityTest(plan: NodePlan, { holds }: CachedParameter, value: string): string {
  const each = plan.local("assumption");
  return holds === "assumption"
    ? `${value}.isValid()`
    : `${value}.every((${each}) => ${each}.isValid())`;
}
