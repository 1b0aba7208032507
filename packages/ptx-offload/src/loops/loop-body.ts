import {
  type Block,
  type Constant,
  type ControlFlow,
  type Instruction,
  isStep,
  type Loop,
  mayWrite,
  type Operand,
  successors,
  Variable,
} from "perigord/compiler";
import { isInt } from "perigord/runtime/internal";
import { Refusal } from "./offloader";

/** Whether an instruction reads or writes an element of a numeric array. */
export function isElementAccess({ operation, inputs: [object, key] }: Instruction): boolean {
  if ((operation !== "load" && operation !== "store") || object.tag === "constant") return false;
  if (key.tag === "constant" && typeof key.value !== "number") return false;
  return object.hint === "numeric storage";
}

function isObstacle(instruction: Instruction): boolean {
  return mayWrite(instruction.effect) && !isElementAccess(instruction) && !isStep(instruction);
}

/**
 * The paths through a loop whose only effects are on array elements, and where their values come
 * from. An iteration that takes any other path, say to print, is left to the CPU.
 */
export class CountedBody {
  /** In reverse post-order. */
  readonly blocks = new Set<Block>();
  readonly latch: Block;
  private readonly sources = new Map<Variable, Operand[]>();
  private readonly offsets = new Map<Variable, [Variable, number] | undefined>();

  constructor(
    loop: Loop,
    private readonly flow: ControlFlow,
  ) {
    const { header } = loop;
    const reached = new Set([header]);
    for (const block of loop.blocks) {
      if (!reached.has(block) || block.terminator.kind === "try") continue;
      if (block.instructions.some(isObstacle)) continue;
      this.blocks.add(block);
      for (const next of successors(block)) reached.add(next);
    }
    const latches = this.predecessors(header);
    if (latches.length !== 1) throw new Refusal(describeObstacles(loop));
    this.latch = latches[0];
    const useful = new Set(latches);
    for (const block of useful) this.predecessors(block).forEach((from) => useful.add(from));
    for (const block of this.blocks) if (!useful.has(block)) this.blocks.delete(block);

    for (const block of this.blocks) {
      for (const { result, inputs } of block.instructions) this.sources.set(result, inputs);
      if (block === header) continue;
      const jumps = this.predecessors(block).map(({ terminator }) => terminator);
      block.parameters.forEach((parameter, index) => {
        this.sources.set(
          parameter,
          jumps.map(({ inputs }) => inputs[index]),
        );
      });
    }
  }

  predecessors(block: Block): Block[] {
    return this.flow.predecessors(block).filter((from) => this.blocks.has(from));
  }

  /** The variables among `roots`, and all that they are computed from within one iteration. */
  slice(roots: readonly Operand[]): Set<Variable> {
    const slice = new Set(roots.filter((root) => root instanceof Variable));
    for (const variable of slice) {
      for (const source of this.sources.get(variable) ?? []) {
        if (source instanceof Variable) slice.add(source);
      }
    }
    return slice;
  }

  /** The constants that `value` may be, if on every other path it is `parameter`. */
  alternativesTo(parameter: Variable, value: Operand): Constant[] | undefined {
    const choices = new Set([value]);
    const constants: Constant[] = [];
    for (const choice of choices) {
      if (choice === parameter) continue;
      if (choice.tag === "constant") constants.push(choice);
      else if (choice.definition !== undefined || !this.sources.has(choice)) return undefined;
      else this.sources.get(choice)!.forEach((source) => choices.add(source));
    }
    return constants;
  }

  /** A variable from before the iteration and a constant, if `value` is their sum on every path. */
  offsetOf(value: Operand): [base: Variable, offset: number] | undefined {
    if (value.tag === "constant") return undefined;
    if (!this.sources.has(value)) return [value, 0];
    if (!this.offsets.has(value)) {
      this.offsets.set(value, undefined); // The answer for a cycle through an inner loop.
      this.offsets.set(value, this.computeOffset(value));
    }
    return this.offsets.get(value);
  }

  private computeOffset(value: Variable): [Variable, number] | undefined {
    const inputs = this.sources.get(value)!;
    if (value.definition === undefined) {
      const [first, ...others] = inputs.map((input) => this.offsetOf(input));
      const agree = others.every((other) => other?.[0] === first?.[0] && other?.[1] === first?.[1]);
      return agree ? first : undefined;
    }
    const { operator } = value.definition;
    if (operator !== "+" && operator !== "-" && operator !== "|") return undefined;
    const isSwapped = operator === "+" && inputs[0].tag === "constant";
    const [base, addend] = isSwapped ? [inputs[1], inputs[0]] : inputs;
    if (addend.tag !== "constant" || !isInt(addend.value)) return undefined;
    // Launches keep counters within 32 bits, so `| 0` changes nothing.
    if (operator === "|" && addend.value !== 0) return undefined;
    const inner = this.offsetOf(base);
    return inner && [inner[0], inner[1] + (operator === "-" ? -addend.value : addend.value)];
  }
}

function describeObstacles({ blocks }: Loop): string {
  const obstacles = [...blocks].flatMap(({ instructions }) => instructions.filter(isObstacle));
  const call = obstacles.find(({ operation }) => operation !== "store");
  if (call === undefined) return "every iteration writes to something other than a numeric array";
  const [callee] = call.inputs;
  const target = callee.tag === "constant" ? callee.value : undefined;
  const name = (typeof target === "function" && target.name) || "a function";
  return `every iteration makes a residual call, such as to ${name}`;
}
