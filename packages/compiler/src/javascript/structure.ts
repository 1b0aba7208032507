/** Turns the graph into statements, as its layout directs. */
import { ControlFlow } from "../graph/control-flow";
import type {
  Block,
  Graph,
  Instruction,
  Operand,
  Resumable,
  Terminator,
  Variable,
} from "../graph/graph";
import { ANY } from "../graph/types";
import { type JsText, js } from "./js-text";
import type { ConstantPool } from "./constant-pool";
import { Expressions } from "./expressions";
import { Layout } from "./layout";
import type { Clause, Fragment, Jump, Statement } from "./statements";

export function structure(graph: Graph, pool: ConstantPool): Statement[] {
  const structurer = new Structurer(graph, pool);
  return structurer.collect(() => graph.entry);
}

/** At the top level, so that the closure holds nothing but the exit. */
function resumer(exit: Resumable): unknown {
  return (...values: unknown[]) => exit.resume(values);
}

/** V8 looks up the position of each `throw`, in time that grows with the size of its function. */
function raise(exception: unknown): never {
  throw exception;
}

function continueAt(header: Block): Jump {
  return { kind: "continue", label: js`loop${header.id}` };
}

function breakTo(block: Block): Jump {
  return { kind: "break", label: js`block${block.id}` };
}

/** Writes some statements, and gives the block to be written next at the same level, if any. */
type Writer = () => Block | undefined;

class Structurer {
  private body: Statement[] = [];
  private readonly exits = new Map<Resumable, unknown>();
  private lastIf: { statement: Statement; condition: Fragment; returned?: string } | undefined;
  private readonly flow: ControlFlow;
  private readonly layout: Layout;
  private readonly values: Expressions;

  constructor(
    private readonly graph: Graph,
    private readonly pool: ConstantPool,
  ) {
    this.flow = new ControlFlow(graph);
    this.layout = new Layout(this.flow);
    this.values = new Expressions(this.flow, pool);
  }

  /** Blocks that follow one another are written by this loop, so long chains need no recursion. */
  collect(write: Writer): Statement[] {
    const outer = this.body;
    const body: Statement[] = (this.body = []);
    for (let block = write(); block !== undefined;) {
      block =
        this.flow.loopOf(block)?.header === block ? this.writeLoop(block) : this.writeBlock(block);
    }
    this.body = outer;
    return body;
  }

  private clause(head: JsText, write: Writer): Clause & { body: Statement[] } {
    return { head: this.values.fragment(head), body: this.collect(write) };
  }

  /** A statement that `jump` names. At its end that jump goes without saying. */
  private writeLabelled(jump: Jump, head: JsText, write: Writer): void {
    const clause = this.clause(head, write);
    const last = clause.body.at(-1);
    if (last?.kind === jump.kind && last.label.text === jump.label.text) clause.body.pop();
    this.body.push({ kind: "compound", label: jump.label, clauses: [clause] });
  }

  private writeLoop(header: Block): Block | undefined {
    return this.followedBy(this.layout.followersOfLoop(header), () => {
      const jump = continueAt(header);
      this.writeLabelled(jump, js`${jump.label}: for (;;)`, () => this.writeBlock(header));
      return undefined;
    });
  }

  private writeBlock(block: Block): Block | undefined {
    const { instructions, terminator } = block;
    const plain = terminator.kind === "try" ? instructions.slice(0, -1) : instructions;
    for (const instruction of plain) this.writeInstruction(instruction);
    return this.followedBy(this.layout.followersOf(block), () =>
      this.writeTerminator(block, terminator),
    );
  }

  private followedBy(followers: readonly Block[], write: Writer): Block | undefined {
    const last = followers.at(-1);
    if (last === undefined) return write();
    const jump = breakTo(last);
    this.writeLabelled(jump, js`${jump.label}:`, () =>
      this.followedBy(followers.slice(0, -1), write),
    );
    return last;
  }

  private writeInstruction(instruction: Instruction): undefined {
    const { values } = this;
    if (values.isNested(instruction)) return;
    const target = instruction.result;
    const value = values.fragment(values.compute(instruction));
    this.body.push(
      values.isUsed(target)
        ? { kind: "assign", target, value, isOnly: true }
        : { kind: "plain", text: value },
    );
  }

  private writeTerminator(block: Block, terminator: Terminator): Block | undefined {
    const { values, layout, body } = this;
    const [input] = terminator.inputs;
    switch (terminator.kind) {
      case "jump":
        this.assignParameters(terminator.target, terminator.inputs);
        if (!this.flow.isBackEdge(block, terminator.target)) return this.goTo(terminator.target);
        return void body.push(continueAt(terminator.target));
      case "branch": {
        const { then, otherwise } = terminator;
        const weight = (arm: Block): number =>
          layout.hasLabel(arm) ? 0 : arm.terminator.kind === "exit" ? -1 : layout.weightOf(arm);
        const nestsThen = weight(then) <= weight(otherwise);
        const condition = nestsThen ? values.expression(input) : values.negation(input, true);
        this.writeIf(values.fragment(condition), () => this.goTo(nestsThen ? then : otherwise));
        return this.goTo(nestsThen ? otherwise : then);
      }
      case "try": {
        const { then, caught } = terminator;
        const attempt = this.clause(js`try`, () =>
          this.writeInstruction(block.instructions.at(-1)!),
        );
        const handler = this.clause(js`catch (exception)`, () => {
          const value = values.fragment(js`exception`);
          this.body.push({ kind: "assign", target: caught.parameters[0], value, isOnly: true });
          return caught;
        });
        body.push({ kind: "compound", clauses: [attempt, handler] });
        return this.goTo(then);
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

  /** Gives the block back if it is to be written in place. */
  private goTo(target: Block): Block | undefined {
    return this.layout.hasLabel(target) ? void this.body.push(breakTo(target)) : target;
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
