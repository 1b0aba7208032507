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
 * Under a timeout, that exit is also when most code looks at the clock: even a rare call in a loop
 * would cost V8 its registers. Only what may be slow asks first whether a look is due.
 */
import type { Operator } from "perigord/ir";
import type { Meter } from "perigord/runtime/internal";
import { CallSite } from "../deopt/exits";
import { ControlFlow, type Loop } from "../graph/control-flow";
import { mayThrow } from "../graph/effects";
import {
  type Block,
  Constant,
  type Graph,
  type Instruction,
  type Operand,
  successors,
} from "../graph/graph";
import { OffloadSite } from "../graph/offload";
import { isStep } from "../graph/steps";
import { ANY, BIGINT, BOOLEAN, Kind, NUMBER, STRING } from "../graph/types";

const MARGIN = 32;
/**
 * The most instructions, over all its paths, that a loop may have without looking at the clock. The
 * meter counts on a step taking about 100 ns at the most.
 */
const LARGEST_QUICK_LOOP = 1000;

/** What a path knows of the fuel, which is `base - taken`. */
interface Fuel {
  /** `undefined` stands for the meter's field. */
  readonly base: Operand | undefined;
  readonly taken: number;
  readonly isSaved: boolean;
  /** How many more steps the last test has vouched for. */
  readonly credit: number;
  /** Whether the path has asked for the clock since that test. */
  readonly hasLooked: boolean;
}

const IN_METER: Fuel = { base: undefined, taken: 0, isSaved: true, credit: 0, hasLooked: false };

export function lowerSteps(graph: Graph, meter: Meter): void {
  new StepLowering(graph, meter).run();
}

class StepLowering {
  private readonly object: Constant;
  private readonly flow: ControlFlow;
  private readonly arrivals = new Map<Block, { block: Block; fuel: Fuel }[]>();
  /** The instructions of each loop, without those of inner ones. */
  private readonly sizes = new Map<Loop | undefined, number>();
  /** Where instructions go. */
  private block: Block;
  private fuel = IN_METER;

  constructor(
    private readonly graph: Graph,
    private readonly meter: Meter,
  ) {
    this.object = new Constant(meter);
    this.flow = new ControlFlow(graph);
    for (const block of this.flow.order) {
      const loop = this.flow.loopOf(block);
      this.sizes.set(loop, (this.sizes.get(loop) ?? 0) + block.instructions.length);
    }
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
    const targets = successors(block);
    const isLarge = this.sizes.get(this.flow.loopOf(block))! > LARGEST_QUICK_LOOP;
    block.instructions = [];
    this.block = block;
    this.fuel = fuel;
    for (const instruction of instructions) {
      if (isStep(instruction)) {
        if (terminator.kind !== "branch") throw new Error("A step does not end its block.");
        if (isLarge && this.fuel.credit === 0) this.lookIfDue();
        return this.lowerStep(terminator.then, terminator.otherwise);
      }
      if (mayTakeLong(instruction) && !isBookkeeping(instruction)) this.lookIfDue();
      const usesMeter = mayUseMeter(instruction);
      if (usesMeter || mayThrow(instruction.effect)) this.save();
      if (usesMeter) this.fuel = { ...IN_METER, hasLooked: this.fuel.hasLooked };
      this.block.instructions.push(instruction);
    }
    this.block.terminator = terminator;
    if (targets.length === 0) this.save();
    for (const target of targets) {
      if (this.flow.isBackEdge(block, target)) this.passFuel();
      else this.goTo(target);
    }
  }

  private lowerStep(stop: Block, onward: Block): void {
    if (this.fuel.credit > 0) {
      const { taken, credit } = this.fuel;
      this.fuel = { ...this.fuel, taken: taken + 1, isSaved: false, credit: credit - 1 };
      this.block.terminator = { kind: "jump", inputs: [], target: onward };
      return this.goTo(onward);
    }
    const base = this.compute("|", this.compute("-", this.current(), 1), 0);
    const inputs = [this.compute("<", base, MARGIN)];
    this.block.terminator = { kind: "branch", inputs, then: stop, otherwise: onward };
    this.fuel = { base, taken: 0, isSaved: false, credit: MARGIN, hasLooked: false };
    this.goTo(stop);
    this.goTo(onward);
  }

  private lookIfDue(): void {
    if (this.meter.timeout === Infinity || this.fuel.hasLooked) return;
    const { graph } = this;
    const inputs = [this.compute("<", this.current(), this.load("lookAt"))];
    const before = this.fuel;
    const [look, skip, after] = [graph.newBlock(), graph.newBlock(), graph.newBlock()];
    this.block.terminator = { kind: "branch", inputs, then: look, otherwise: skip };
    skip.terminator = { kind: "jump", inputs: [this.current()], target: after };
    this.block = look;
    this.save();
    graph.append(look, "call", [new Constant(this.meter.lookAtClock), this.object], ANY, "write");
    this.fuel = IN_METER;
    look.terminator = { kind: "jump", inputs: [this.current()], target: after };
    after.parameters.push(graph.newVariable(NUMBER));
    this.block = after;
    this.fuel = { ...before, base: after.parameters[0], hasLooked: true };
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
    return { base, taken: 0, isSaved: false, credit: isHeader ? 0 : credit, hasLooked: false };
  }

  private passFuel(): void {
    const { terminator } = this.block;
    terminator.inputs = [...terminator.inputs, this.current()];
  }

  private goTo(target: Block): void {
    if (!this.arrivals.has(target)) this.arrivals.set(target, []);
    this.arrivals.get(target)!.push({ block: this.block, fuel: this.fuel });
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
    const inputs = [this.object, this.key("fuel"), this.current()];
    this.graph.append(this.block, "store", inputs, ANY, "write");
    this.fuel = { ...this.fuel, isSaved: true };
  }

  private key(field: keyof Meter): Constant {
    return this.graph.literal(field);
  }

  private load(field: keyof Meter): Operand {
    return this.graph.append(this.block, "load", [this.object, this.key(field)], NUMBER, "read");
  }

  private compute(operator: Operator, left: Operand, right: Operand | number): Operand {
    const inputs = [left, typeof right === "number" ? new Constant(right) : right];
    const type = operator === "<" ? BOOLEAN : NUMBER;
    return this.graph.append(this.block, "operator", inputs, type, "none", operator);
  }
}

/** A call that runs no guest code, and is given nothing of the guest's, takes constant time. */
function isBookkeeping({ inputs, effect }: Instruction): boolean {
  return effect !== "any" && inputs.every(({ tag }) => tag === "constant");
}

function mayUseMeter({ operation, inputs, effect }: Instruction): boolean {
  return effect === "any" || (operation === "call" && holds(inputs, OffloadSite));
}

function holds(
  inputs: readonly Operand[],
  type: abstract new (...args: never[]) => object,
): boolean {
  return inputs.some((input) => input.tag === "constant" && input.value instanceof type);
}

/** Whether it is a call of the host, or its time grows with the size of a string or a bigint. */
function mayTakeLong({ operation, operator, inputs }: Instruction): boolean {
  // A guest function that is called looks at the clock for itself.
  if (operation === "call") return !holds(inputs, CallSite) && !holds(inputs, OffloadSite);
  // V8 joins strings lazily, and copies the parts when one is first indexed or compared.
  if (operation === "load")
    return inputs[0].type === STRING && inputs[1].type.kinds === Kind.Number;
  if (operation === "store" || operation === "test") return false;
  if (inputs.some(({ type }) => type === BIGINT)) return true;
  if (operator === "===" || operator === "!==")
    return inputs.every(({ tag, type }) => tag !== "constant" && (type.kinds & Kind.String) !== 0);
  return operator !== "+" && inputs.some(({ type }) => type === STRING);
}
