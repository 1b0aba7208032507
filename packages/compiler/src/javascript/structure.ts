/** Turns a unit's graph into statements. */
import { ControlFlow } from "../graph/control-flow";
import type { Block, Graph, Instruction, Operand, Resumable, Variable } from "../graph/graph";
import { ANY } from "../graph/types";
import { type JsText, js } from "./js-text";
import type { ConstantPool } from "./constant-pool";
import { Expressions } from "./expressions";
import type { Clause, Fragment, Jump, Statement } from "./statements";
import { type JumpKind, Structurer, type Writer } from "./structurer";

export function structure(graph: Graph, pool: ConstantPool): Statement[] {
  const structurer = new UnitStructurer(graph, pool);
  return structurer.collect(() => graph.entry);
}

/** This function stands at the top level so that the closure holds nothing but the exit. */
function resumer(exit: Resumable): unknown {
  return (...values: unknown[]) => exit.resume(values);
}

/** V8 looks up the position of each `throw`, in time that grows with the size of its function. */
function raise(exception: unknown): never {
  throw exception;
}

/**
 * V8 drops unused arithmetic even where it would throw, but does not look into this function. An
 * unused load needs no such help, since V8 keeps the check of its object.
 */
const KEEP = Function.prototype;

class UnitStructurer extends Structurer<Statement> {
  private readonly exits = new Map<Resumable, unknown>();
  private lastIf: { statement: Statement; condition: Fragment; returned?: string } | undefined;
  private readonly values: Expressions;

  constructor(
    private readonly graph: Graph,
    private readonly pool: ConstantPool,
  ) {
    super(new ControlFlow(graph));
    this.values = new Expressions(this.flow, pool);
  }

  protected jump(kind: JumpKind, { id }: Block): Jump {
    return { kind, label: kind === "continue" ? js`loop${id}` : js`block${id}` };
  }

  protected labelled(kind: JumpKind, target: Block, body: Statement[]): Statement {
    const { label } = this.jump(kind, target);
    // A jump at the very end of the statement that it leaves is redundant.
    const last = body.at(-1);
    if (last?.kind === kind && last.label.text === label.text) body.pop();
    const head = this.values.fragment(kind === "continue" ? js`${label}: for (;;)` : js`${label}:`);
    return { kind: "compound", label, clauses: [{ head, body }] };
  }

  private clause(head: JsText, write: Writer): Clause {
    return { head: this.values.fragment(head), body: this.collect(write) };
  }

  protected writeInstructions({ instructions, terminator }: Block): void {
    const plain = terminator.kind === "try" ? instructions.slice(0, -1) : instructions;
    for (const instruction of plain) this.writeInstruction(instruction);
  }

  private writeInstruction(instruction: Instruction): undefined {
    const { values } = this;
    if (values.isNested(instruction)) return;
    const target = instruction.result;
    const code = values.compute(instruction);
    if (values.isUsed(target)) {
      this.body.push({ kind: "assign", target, value: values.fragment(code), isOnly: true });
      return;
    }
    const isKeptToThrow = instruction.effect === "throw" && instruction.operation !== "load";
    const text = isKeptToThrow ? js`${this.pool.bind(KEEP, "keep")}(${code})` : code;
    this.body.push({ kind: "plain", text: values.fragment(text) });
  }

  protected writeTerminator(block: Block): Block | undefined {
    const { values, body } = this;
    const { terminator } = block;
    const [input] = terminator.inputs;
    switch (terminator.kind) {
      case "jump":
        this.assignParameters(terminator.target, terminator.inputs);
        return this.goTo(block, terminator.target);
      case "branch": {
        const [nested, following] = this.orderArms(terminator.then, terminator.otherwise);
        const condition =
          nested === terminator.then ? values.expression(input) : values.negation(input, true);
        this.writeIf(values.fragment(condition), () => this.goTo(block, nested));
        return this.goTo(block, following);
      }
      case "try": {
        const { then, caught } = terminator;
        const attempt = this.clause(js`try`, () =>
          this.writeInstruction(block.instructions.at(-1)!),
        );
        const [target] = caught.parameters;
        const handler = !values.isUsed(target)
          ? this.clause(js`catch`, () => caught)
          : this.clause(js`catch (exception)`, () => {
              const value = values.fragment(js`exception`);
              this.body.push({ kind: "assign", target, value, isOnly: true });
              return caught;
            });
        body.push({ kind: "compound", clauses: [attempt, handler] });
        return this.goTo(block, then);
      }
      case "exit": {
        const callee = this.pool.bind(this.exitFunction(terminator.resume), "exit");
        this.pool.exits.set(callee.text, terminator.resume);
        const args = values.fragment(values.list(terminator.inputs));
        const value = { ...args, code: js`${callee}(${args.code})` };
        return void body.push({ kind: "return", value, exit: { callee, args } });
      }
      case "return":
        return void body.push({ kind: "return", value: values.fragment(values.expression(input)) });
      case "throw":
        return void body.push({
          kind: "plain",
          text: values.fragment(js`throw ${this.pool.bind(raise)}(${values.expression(input)})`),
        });
    }
  }

  private exitFunction(exit: Resumable): unknown {
    if (!this.exits.has(exit)) this.exits.set(exit, resumer(exit));
    return this.exits.get(exit);
  }

  /** Writes `if (condition) { ... }`, joined to the last statement if both take the same exit. */
  private writeIf(condition: Fragment, write: Writer): void {
    const body = this.collect(write);
    const returned =
      body.length === 1 && body[0].kind === "return" ? body[0].value.code.text : undefined;
    const last = this.lastIf;
    if (
      returned !== undefined &&
      last?.returned === returned &&
      last.statement === this.body.at(-1)
    ) {
      this.body.pop();
      const variables = [...last.condition.variables, ...condition.variables];
      condition = { code: js`${last.condition.code} || ${condition.code}`, variables };
    }
    const head = { ...condition, code: js`if (${condition.code})` };
    const statement: Statement = { kind: "compound", clauses: [{ head, body }] };
    this.body.push(statement);
    this.lastIf = { statement, condition, returned };
  }

  /** The assignments are simultaneous: on a back edge, one parameter may be passed to another. */
  private assignParameters({ parameters }: Block, inputs: readonly Operand[]): void {
    const assign = (target: Variable, source: Operand, isOnly: boolean): Operand => {
      const value = this.values.fragment(this.values.expression(source));
      this.body.push({ kind: "assign", target, value, isOnly });
      return target;
    };
    const changed = new Set<Operand>();
    const sources = inputs.map((input, index) => {
      const source = changed.has(input) ? assign(this.graph.newVariable(ANY), input, true) : input;
      if (input !== parameters[index]) changed.add(parameters[index]);
      return source;
    });
    parameters.forEach((parameter, index) => {
      if (changed.has(parameter)) assign(parameter, sources[index], false);
    });
  }
}
