/**
 * Makes counting steps cheap. The meter's fuel lives in a variable, and is written back only before
 * calls and as the unit ends. Only the first step of an iteration, or after a call, is tested. It
 * exits a margin early, and leaves the last steps to the interpreter, so the next few need no test
 * and are subtracted together:
 *
 *     fuel = meter.fuel
 *     for (;;) {
 *       if (fuel < MARGIN) { meter.fuel = fuel - 1; exit }
 *       ...two inlined calls...
 *       fuel = fuel - 3
 *     }
 *
 * Under a timeout, tested steps also look at the clock when that is due. In a tight loop even a rare
 * call would cost V8 its registers, so there the clock waits for the exit, when the fuel runs out.
 */
import type { Meter } from "perigord/runtime";
import { ControlFlow, type Loop } from "../graph/control-flow";
import {
  type Block,
  Constant,
  type Graph,
  type Instruction,
  type Operand,
  successors,
  type Variable,
} from "../graph/graph";
import { addLiteral } from "../graph/literals";
import { isStep } from "../graph/steps";
import { ANY, BIGINT, BOOLEAN, NUMBER, STRING } from "../graph/types";
import type { Operator } from "../ir";
import { simplify } from "./simplify";

const MARGIN = 32;
/** In instructions. The meter counts on such a loop taking about 100 ns a step at the most. */
const LARGEST_TIGHT_LOOP = 300;

/** What a path knows of the fuel, which is `base - taken`. */
interface Fuel {
  /** `undefined` stands for the meter's field. */
  readonly base: Operand | undefined;
  readonly taken: number;
  readonly isSaved: boolean;
  /** How many more steps the last test has vouched for. */
  readonly credit: number;
}

const IN_METER: Fuel = { base: undefined, taken: 0, isSaved: true, credit: 0 };

/** `realCalls` are the results of the instructions that may run guest code. */
export function lowerSteps(graph: Graph, meter: Meter, realCalls: ReadonlySet<Variable>): void {
  new StepLowering(graph, meter, realCalls).run();
  simplify(graph);
}

class StepLowering {
  private readonly object: Constant;
  private readonly flow: ControlFlow;
  private readonly arrivals = new Map<Block, { block: Block; fuel: Fuel }[]>();
  private readonly needsClock: (block: Block) => boolean;
  /** Where instructions go. */
  private block: Block;
  private fuel = IN_METER;

  constructor(
    private readonly graph: Graph,
    private readonly meter: Meter,
    private readonly realCalls: ReadonlySet<Variable>,
  ) {
    this.object = new Constant(meter);
    this.flow = new ControlFlow(graph);
    this.needsClock = meter.timeout === Infinity ? () => false : this.findSlowPlaces();
    this.block = graph.entry;
    this.goTo(graph.entry);
  }

  run(): void {
    for (const block of this.flow.order) {
      const fuel = this.merge(block);
      if (fuel !== undefined) this.lowerBlock(block, fuel);
    }
  }

  private lowerBlock(block: Block, fuel: Fuel): void {
    const { instructions, terminator } = block;
    block.instructions = [];
    this.block = block;
    this.fuel = fuel;
    for (const instruction of instructions) {
      if (isStep(instruction)) {
        if (terminator.kind !== "branch") throw new Error("A step does not end its block.");
        return this.lowerStep(terminator.then, terminator.otherwise);
      }
      const usesMeter = this.mayUseMeter(instruction);
      if (usesMeter || mayThrow(instruction)) this.save();
      if (usesMeter) this.fuel = IN_METER;
      block.instructions.push(instruction);
    }
    const targets = successors(block);
    if (targets.length === 0) this.save();
    for (const target of targets) {
      if (this.flow.isBackEdge(block, target)) this.passFuel();
      else this.goTo(target);
    }
  }

  private lowerStep(stop: Block, onward: Block): void {
    if (this.fuel.credit > 0) {
      const { base, taken, credit } = this.fuel;
      this.fuel = { base, taken: taken + 1, isSaved: false, credit: credit - 1 };
      this.block.terminator = { kind: "jump", inputs: [], target: onward };
      return this.goTo(onward);
    }
    if (this.needsClock(this.block)) this.lookIfDue();
    const base = this.compute("|", this.compute("-", this.current(), 1), 0);
    const inputs = [this.compute("<", base, MARGIN)];
    this.block.terminator = { kind: "branch", inputs, then: stop, otherwise: onward };
    this.fuel = { base, taken: 0, isSaved: false, credit: MARGIN };
    this.goTo(stop);
    this.goTo(onward);
  }

  /** Where steps may come slowly: in loops that are not tight, and outside loops if there are calls. */
  private findSlowPlaces(): (block: Block) => boolean {
    const { flow } = this;
    const sizes = new Map<Loop | undefined, number>();
    for (const block of flow.order) {
      const loop = flow.loopOf(block);
      const isSlow = block.instructions.some(
        (each) => this.realCalls.has(each.result) || mayTakeLong(each),
      );
      sizes.set(loop, (sizes.get(loop) ?? 0) + (isSlow ? Infinity : block.instructions.length));
    }
    return (block) => sizes.get(flow.loopOf(block))! > LARGEST_TIGHT_LOOP;
  }

  private lookIfDue(): void {
    const { graph } = this;
    const before = this.current();
    const [look, skip, after] = [graph.newBlock(), graph.newBlock(), graph.newBlock()];
    const inputs = [this.compute("<", before, this.load("lookAt"))];
    this.block.terminator = { kind: "branch", inputs, then: look, otherwise: skip };
    skip.terminator = { kind: "jump", inputs: [before], target: after };
    this.block = look;
    this.save();
    graph.append(look, "call", [new Constant(this.meter.lookAtClock), this.object], ANY, "write");
    this.fuel = IN_METER;
    look.terminator = { kind: "jump", inputs: [this.current()], target: after };
    after.parameters.push(graph.newVariable(NUMBER));
    this.block = after;
    this.fuel = { base: after.parameters[0], taken: 0, isSaved: false, credit: 0 };
  }

  /** Gives the fuel at the start of a block, if any path still leads there. */
  private merge(block: Block): Fuel | undefined {
    const arrivals = this.arrivals.get(block) ?? [];
    const isHeader = this.flow.loopOf(block)?.header === block;
    if (!isHeader && arrivals.length <= 1) return arrivals[0]?.fuel;
    if (!isHeader && arrivals.every(({ fuel }) => fuel.isSaved)) return IN_METER;
    const base = this.graph.newVariable(NUMBER);
    block.parameters.push(base);
    for (const arrival of arrivals) {
      Object.assign(this, arrival);
      this.passFuel();
    }
    const credit = arrivals.reduce((least, { fuel }) => Math.min(least, fuel.credit), MARGIN);
    return { base, taken: 0, isSaved: false, credit: isHeader ? 0 : credit };
  }

  private passFuel(): void {
    const { terminator } = this.block;
    terminator.inputs = [...terminator.inputs, this.current()];
  }

  private goTo(target: Block): void {
    if (!this.arrivals.has(target)) this.arrivals.set(target, []);
    this.arrivals.get(target)!.push({ block: this.block, fuel: this.fuel });
  }

  private mayUseMeter({ operation, effect, result }: Instruction): boolean {
    return this.realCalls.has(result) || (operation === "call" && effect === "write");
  }

  private current(): Operand {
    const { taken } = this.fuel;
    // `| 0` lets V8 keep the fuel in an integer register.
    let base = this.fuel.base ?? this.compute("|", this.load("fuel"), 0);
    if (taken > 0) base = this.compute("|", this.compute("-", base, taken), 0);
    this.fuel = { ...this.fuel, base, taken: 0 };
    return base;
  }

  private save(): void {
    if (this.fuel.isSaved) return;
    const inputs = [this.object, key("fuel"), this.current()];
    this.graph.append(this.block, "store", inputs, ANY, "write");
    this.fuel = { ...this.fuel, isSaved: true };
  }

  private load(field: keyof Meter): Operand {
    return this.graph.append(this.block, "load", [this.object, key(field)], NUMBER, "read");
  }

  private compute(operator: Operator, left: Operand, right: Operand | number): Operand {
    const inputs = [left, typeof right === "number" ? new Constant(right) : right];
    const type = operator === "<" ? BOOLEAN : NUMBER;
    return this.graph.append(this.block, "operator", inputs, type, "none", operator);
  }
}

/** A string or a bigint can outgrow the host, and the guest may catch that further out. */
function mayThrow({ operation, effect, result }: Instruction): boolean {
  if (operation !== "operator" && operation !== "builtin") return false;
  return effect === "write" || result.type === STRING;
}

/** Whether it is a call, or its time grows with the size of a string or a bigint. */
function mayTakeLong(instruction: Instruction): boolean {
  const { operation, inputs } = instruction;
  if (operation === "call") return !isStep(instruction);
  if (operation === "load" || operation === "store" || operation === "test") return false;
  const isShort = inputs.some(({ tag }) => tag === "constant") && operation === "operator";
  return inputs.some(({ type }) => type === BIGINT || (type === STRING && !isShort));
}

function key(field: keyof Meter): Constant {
  addLiteral(field);
  return new Constant(field);
}
