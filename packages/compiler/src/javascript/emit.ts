/** The JavaScript back end: one function per unit, written for V8 to optimize and people to read. */
import type { Code as UnitCode } from "perigord/runtime";
import { ControlFlow } from "../graph/control-flow";
import type { Block, Graph, Instruction, Operand, Resumable, Terminator } from "../graph/graph";
import { Code, js } from "./code";
import { ConstantPool } from "./constant-pool";
import { Expressions } from "./expressions";
import { Layout } from "./layout";

export interface JavaScript {
  readonly text: string;
  instantiate(): UnitCode;
}

let unitCount = 0;

/** With `hasRest`, the last parameter takes all remaining arguments. */
export function emitJavaScript(graph: Graph, hasRest: boolean): JavaScript {
  const pool = new ConstantPool();
  const unit = new Emitter(graph, pool).emitFunction(hasRest);
  const { text } = Code.join([js`"use strict";`, ...pool.declarations(), unit], "\n");
  return { text, instantiate: () => new Function("constants", text)(pool.values) };
}

function exitFunction(exit: Resumable): (...values: unknown[]) => unknown {
  return (...values) => exit.resume(values);
}

class Emitter {
  private readonly lines: Code[] = [];
  private indentation = 1;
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

  emitFunction(hasRest: boolean): Code {
    const { entry } = this.graph;
    const parameters = entry.parameters.map((parameter) => this.values.name(parameter));
    if (hasRest) parameters.push(js`...${parameters.pop()!}`);
    if (this.layout.hoisted.size > 0) {
      this.line(
        js`let ${Code.join([...this.layout.hoisted].map((variable) => this.values.name(variable)))};`,
      );
    }
    this.emitFrom(entry);
    // V8 shares type feedback between equal texts, so the number also keeps each one unique.
    const head = js`return function unit${++unitCount}(${Code.join(parameters)}) {`;
    return Code.join([head, ...this.lines, js`};`], "\n");
  }

  private line(code: Code): void {
    this.lines.push(code.indented(this.indentation));
  }

  private open(head: Code): void {
    this.line(js`${head} {`);
    this.indentation++;
  }

  /** `implied` is a statement that the closing brace makes unnecessary. */
  private close(implied?: Code): void {
    if (this.lines.at(-1)!.text === implied?.indented(this.indentation).text) this.lines.pop();
    this.indentation--;
    this.line(js`}`);
  }

  /** Each step gives the block that comes next at the same level, so long chains need no recursion. */
  private emitFrom(block: Block | undefined): void {
    while (block !== undefined) {
      block =
        this.flow.loopOf(block)?.header === block ? this.emitLoop(block) : this.emitBlock(block);
    }
  }

  private emitLoop(header: Block): Block | undefined {
    return this.followedBy(this.layout.followersOfLoop(header), () => {
      this.open(js`loop${header.id}: for (;;)`);
      this.emitFrom(this.emitBlock(header));
      this.close(js`continue loop${header.id};`);
      return undefined;
    });
  }

  private emitBlock(block: Block): Block | undefined {
    const { instructions, terminator } = block;
    const plain = terminator.kind === "try" ? instructions.slice(0, -1) : instructions;
    for (const instruction of plain) this.emitInstruction(instruction);
    return this.followedBy(this.layout.followersOf(block), () =>
      this.emitTerminator(block, terminator),
    );
  }

  private followedBy(
    followers: readonly Block[],
    emitBody: () => Block | undefined,
  ): Block | undefined {
    for (const follower of followers.toReversed()) this.open(js`block${follower.id}:`);
    let next = emitBody();
    for (const follower of followers) {
      this.emitFrom(next);
      this.close(js`break block${follower.id};`);
      next = follower;
    }
    return next;
  }

  private emitInstruction(instruction: Instruction): void {
    const { values } = this;
    if (values.isNested(instruction)) return;
    const { result } = instruction;
    const code = values.compute(instruction);
    if (!values.isUsed(result)) this.line(js`${code};`);
    else if (this.layout.hoisted.has(result)) this.line(js`${values.name(result)} = ${code};`);
    else this.line(js`const ${values.name(result)} = ${code};`);
  }

  private emitTerminator(block: Block, terminator: Terminator): Block | undefined {
    const { values, layout } = this;
    switch (terminator.kind) {
      case "jump":
        this.assignParameters(terminator.target, terminator.inputs);
        if (!this.flow.isBackEdge(block, terminator.target)) return this.goTo(terminator.target);
        this.line(js`continue loop${terminator.target.id};`);
        return undefined;
      case "branch": {
        const { then, otherwise, inputs } = terminator;
        const weight = (arm: Block): number => (layout.hasLabel(arm) ? 0 : layout.weightOf(arm));
        const nestsThen = otherwise.terminator.kind !== "exit" && weight(then) <= weight(otherwise);
        this.open(
          js`if (${nestsThen ? values.expression(inputs[0]) : values.negation(inputs[0])})`,
        );
        this.emitFrom(this.goTo(nestsThen ? then : otherwise));
        this.close();
        return this.goTo(nestsThen ? otherwise : then);
      }
      case "try":
        this.open(js`try`);
        this.emitInstruction(block.instructions.at(-1)!);
        this.close();
        this.open(js`catch (exception)`);
        this.line(js`${values.name(terminator.caught.parameters[0])} = exception;`);
        this.emitFrom(terminator.caught);
        this.close();
        return this.goTo(terminator.then);
      case "exit": {
        const exit = this.pool.bind(exitFunction(terminator.resume), "exit");
        this.line(js`return ${exit}(${values.list(terminator.inputs)});`);
        return undefined;
      }
      default:
        this.line(
          js`${Code.identifier(terminator.kind)} ${values.expression(terminator.inputs[0])};`,
        );
        return undefined;
    }
  }

  /** Gives the block back if it is to be written in place. */
  private goTo(target: Block): Block | undefined {
    if (!this.layout.hasLabel(target)) return target;
    this.line(js`break block${target.id};`);
    return undefined;
  }

  /** The assignments are simultaneous: on a back edge, one parameter may be passed to another. */
  private assignParameters({ parameters, id }: Block, inputs: readonly Operand[]): void {
    const { values } = this;
    const assigned = new Set<Operand>();
    const sources = inputs.map((input, index) => {
      const isOverwritten = assigned.has(input);
      if (input !== parameters[index]) assigned.add(parameters[index]);
      if (!isOverwritten) return values.expression(input);
      this.line(js`const old${id}_${index} = ${values.expression(input)};`);
      return js`old${id}_${index}`;
    });
    parameters.forEach((parameter, index) => {
      if (inputs[index] !== parameter)
        this.line(js`${values.name(parameter)} = ${sources[index]};`);
    });
  }
}
