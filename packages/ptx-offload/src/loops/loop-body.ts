import {
  type Block,
  type Constant,
  type ControlFlow,
  type GuestOrigin,
  type Instruction,
  isStep,
  type Loop,
  mayWrite,
  type Operand,
  successors,
  Variable,
} from "perigord/compiler";
import { isInt, isNumericArrayClass, storePastValues } from "perigord/runtime/internal";
import { Refusal } from "./offloader";

/** Whether an instruction reads or writes an element of a numeric array. */
export function isElementAccess({ operation, inputs: [object, key] }: Instruction): boolean {
  if ((operation !== "load" && operation !== "store") || object.tag === "constant") return false;
  if (key.tag === "constant" && typeof key.value !== "number") return false;
  return object.hint === "numeric storage";
}

export function makesNumericArray({ operation, effect, inputs: [type] }: Instruction): boolean {
  const isPlain = operation === "new" && effect !== "any";
  return isPlain && type.tag === "constant" && isNumericArrayClass(type.value);
}

/** Whether an instruction stores past the end of an object's list. */
export function isAppend({ operation, inputs: [callee] }: Instruction): boolean {
  return operation === "call" && callee.tag === "constant" && callee.value === storePastValues;
}

/**
 * The paths through a loop whose only effects are on array elements and on what the iteration has
 * made, and where their values come from. An iteration that takes any other path, say to print, is left to the CPU.
 */
export class CountedBody {
  /** In reverse post-order. */
  readonly blocks = new Set<Block>();
  readonly latch: Block;
  /** What an iteration allocates, and the parts of that. */
  private readonly locals = new Set<Operand>();
  private readonly obstacles = new Map<Block, Instruction>();
  private readonly sources = new Map<Variable, Operand[]>();
  private readonly offsets = new Map<Variable, [Variable, number] | undefined>();

  constructor(
    private readonly loop: Loop,
    private readonly flow: ControlFlow,
  ) {
    const { header } = loop;
    const reached = new Set([header]);
    for (const block of loop.blocks) {
      if (!reached.has(block)) continue;
      this.findLocals(block, header);
      const obstacle = block.instructions.findLast((each) => this.isObstacle(each));
      if (obstacle !== undefined) {
        this.obstacles.set(block, obstacle);
        continue;
      }
      this.blocks.add(block);
      const { terminator } = block;
      const onward = terminator.kind === "try" ? [terminator.then] : successors(block);
      for (const next of onward) reached.add(next);
    }
    const latches = this.predecessors(header);
    if (latches.length !== 1) throw refusalFor(mostTelling([...this.obstacles.values()]));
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

  private findLocals(block: Block, header: Block): void {
    const { locals } = this;
    const jumps = block === header ? [] : this.predecessors(block);
    block.parameters.forEach((parameter, index) => {
      if (jumps.some(({ terminator }) => locals.has(terminator.inputs[index])))
        locals.add(parameter);
    });
    for (const { operation, inputs, result } of block.instructions) {
      const isPart = operation === "load" && locals.has(inputs[0]);
      if (isPart || operation === "new" || operation === "array") locals.add(result);
    }
  }

  /** Whether the instruction changes nothing but what the same iteration has made. */
  isLocal(instruction: Instruction): boolean {
    const { operation, inputs } = instruction;
    if (operation === "store") return this.locals.has(inputs[0]);
    if (isAppend(instruction)) return this.locals.has(inputs[2]);
    return makesNumericArray(instruction);
  }

  private isObstacle(instruction: Instruction): boolean {
    if (!mayWrite(instruction.effect) || isStep(instruction)) return false;
    return !isElementAccess(instruction) && !this.isLocal(instruction);
  }

  /** Why kernels lack a path that starts with this block, unless it only leaves the loop. */
  refusalAt(start: Block): Refusal | undefined {
    const ahead = new Set([start]);
    for (const block of ahead) {
      if (this.obstacles.has(block)) return refusalFor(this.obstacles.get(block));
      for (const next of successors(block)) if (this.isAhead(block, next)) ahead.add(next);
    }
    return undefined;
  }

  private isAhead(block: Block, next: Block): boolean {
    return (
      this.loop.blocks.has(next) && !this.blocks.has(next) && !this.flow.isBackEdge(block, next)
    );
  }

  /** `first`, and the blocks that can be reached only through it. */
  regionOf(first: Block): Block[] {
    return [...this.blocks].filter((block) => this.flow.dominates(first, block));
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

  /** Where the guest computes a value, or else decides among those that it may be. */
  originOf(value: Operand): GuestOrigin | undefined {
    if (value.tag === "constant") return undefined;
    const merge = [...this.blocks].find(({ parameters }) => parameters.includes(value));
    const decider = merge && this.flow.immediateDominator(merge)!.terminator.inputs[0];
    return value.origin ?? (decider instanceof Variable ? decider.origin : undefined);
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

/** Calls are blamed first, since a store beside one is often the interpreter's own. */
function mostTelling(obstacles: readonly Instruction[]): Instruction | undefined {
  return obstacles.find(({ operation }) => operation !== "store") ?? obstacles[0];
}

function refusalFor(obstacle: Instruction | undefined): Refusal {
  if (obstacle === undefined) return new Refusal("its iterations end in more than one way");
  const action = isAppend(obstacle)
    ? "adds to a list"
    : obstacle.operation === "store"
      ? "writes to something other than a numeric array"
      : "does something that kernels cannot";
  return new Refusal(`every iteration ${action}`, obstacle.result.origin);
}
