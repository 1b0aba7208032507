/**
 * Recognizes a loop that counts, and that carries nothing but its counter between iterations.
 *
 *     header(i, t):  branch i < n          the bound; the blocks up to it are the prefix
 *                    u = x[i] * 2
 *                    y[i] = u
 *                    jump header(i + 1, u)
 *
 * Here `t` does no harm: only exits and code after the loop read it, and any one whole iteration
 * sets it. With `t + u` or `c ? u : t` in the place of `u`, the loop would be refused.
 */
import {
  type Block,
  type ControlFlow,
  type Instruction,
  type Loop,
  type Operand,
  type Operator,
  Variable,
} from "perigord/compiler";
import { isInt } from "perigord/runtime";
import { Refusal } from "../refusal";

/** The loop goes on while the counter is at most `slack` past the limit, as `step` points. */
export interface Counting {
  readonly step: number;
  readonly slack: number;
}

export interface CountedLoop {
  readonly loop: Loop;
  /** The block that jumps into the loop. */
  readonly preheader: Block;
  readonly counter: Variable;
  readonly counting: Counting;
  readonly limit: Operand;
  /** From the header to the test of the limit. These blocks only read. */
  readonly prefix: readonly Block[];
  /** Where the loop goes on after that test. */
  readonly body: Block;
  /** What the loop's branches and stores depend on, values from before the loop included. */
  readonly needed: ReadonlySet<Variable>;
}

export function countIterations({ step, slack }: Counting, start: number, limit: number): number {
  return Math.floor(((limit - start) * Math.sign(step) + slack) / Math.abs(step)) + 1;
}

export function findCountedLoop(loop: Loop, flow: ControlFlow): CountedLoop {
  const { header, blocks } = loop;
  const edges = flow.predecessors(header);
  const latch = edges.find((from) => blocks.has(from))!;
  const dataFlow = new DataFlow(loop, flow);
  const stores = findStores(loop);
  const conditions = [...blocks].flatMap(({ terminator }) =>
    terminator.kind === "branch" ? terminator.inputs : [],
  );
  const needed = dataFlow.slice([...conditions, ...stores.map(({ result }) => result)]);
  const handedOn = dataFlow.slice(latch.terminator.inputs);
  const carried = header.parameters.filter((value) => needed.has(value) || handedOn.has(value));
  if (carried.length > 1) throw new Refusal("a variable carries a value to the next iteration");
  const [counter] = carried;
  const next = latch.terminator.inputs[header.parameters.indexOf(counter)];
  const step = counter && dataFlow.offset(next, counter);
  if (!step) throw new Refusal("it has no counter with a constant step");
  if (stores.some(({ inputs }) => !dataFlow.slice([inputs[1]]).has(counter))) {
    throw new Refusal("its iterations write to the same place");
  }

  const prefix: Block[] = [];
  for (const block of blocks) {
    if (flow.loopOf(block) !== loop || block.instructions.some(isWrite)) break;
    prefix.push(block);
    const { terminator } = block;
    if (terminator.kind !== "branch" || !flow.dominates(block, latch)) continue;
    const staysIf = blocks.has(terminator.then);
    if (staysIf === blocks.has(terminator.otherwise)) continue;
    const bound = readBound(terminator.inputs[0], staysIf, counter, step, dataFlow);
    if (bound === undefined) continue;
    const { limit, slack } = bound;
    const preheader = edges.find((from) => from !== latch)!;
    const body = staysIf ? terminator.then : terminator.otherwise;
    return { loop, preheader, counter, counting: { step, slack }, limit, prefix, body, needed };
  }
  throw new Refusal("it does not begin by comparing its counter with a limit");
}

function isWrite({ effect }: Instruction): boolean {
  return effect === "write";
}

function findStores({ blocks }: Loop): Instruction[] {
  const writes = [...blocks].flatMap((block) => block.instructions.filter(isWrite));
  if (writes.some(({ operation }) => operation !== "store")) {
    throw new Refusal("it calls or allocates");
  }
  if ([...blocks].some(({ terminator }) => terminator.kind === "try")) {
    throw new Refusal("it catches exceptions");
  }
  return writes;
}

/** For each ordering: the sign of `right - left` when it holds, and whether equality is enough. */
const ORDERINGS: Partial<Record<Operator, { direction: number; isInclusive: boolean }>> = {
  "<": { direction: 1, isInclusive: false },
  "<=": { direction: 1, isInclusive: true },
  ">": { direction: -1, isInclusive: false },
  ">=": { direction: -1, isInclusive: true },
};

/**
 * Reads "`condition` is `staysIf`" as a bound on the counter. It only sizes launches: the kernel
 * keeps the test, and the loop itself runs whatever is left.
 */
function readBound(
  condition: Operand,
  staysIf: boolean,
  counter: Variable,
  step: number,
  dataFlow: DataFlow,
): { limit: Operand; slack: number } | undefined {
  const definition = condition instanceof Variable ? condition.definition : undefined;
  if (definition?.operator === undefined) return undefined;
  const { operator, inputs } = definition;
  if (operator === "!") return readBound(inputs[0], !staysIf, counter, step, dataFlow);
  const side = inputs.findIndex((input) => dataFlow.offset(input, counter) !== undefined);
  if (inputs.length !== 2 || side < 0) return undefined;
  const limit = inputs[1 - side];
  if (dataFlow.slice([limit]).has(counter)) return undefined;
  const lead = dataFlow.offset(inputs[side], counter)! * Math.sign(step);
  if (operator === (staysIf ? "!==" : "===")) return { limit, slack: -1 - lead };
  const ordering = ORDERINGS[operator];
  if (ordering === undefined) return undefined;
  const direction = ordering.direction * (side === 0 ? 1 : -1) * (staysIf ? 1 : -1);
  if (direction !== Math.sign(step)) return undefined;
  return { limit, slack: (ordering.isInclusive === staysIf ? 0 : -1) - lead };
}

/** Where values come from within one iteration. */
class DataFlow {
  private readonly sources = new Map<Variable, Operand[]>();
  private readonly offsets = new Map<Variable, number | undefined>();

  constructor({ header, blocks }: Loop, flow: ControlFlow) {
    for (const block of blocks) {
      for (const { result, inputs } of block.instructions) this.sources.set(result, inputs);
      if (block === header) continue;
      block.parameters.forEach((parameter, index) => {
        const inputs = flow.predecessors(block).map((from) => from.terminator.inputs[index]);
        this.sources.set(parameter, inputs);
      });
    }
  }

  /** The variables among `roots`, and all that they are computed from. */
  slice(roots: readonly Operand[]): Set<Variable> {
    const slice = new Set(roots.filter((root) => root instanceof Variable));
    for (const variable of slice) {
      for (const source of this.sources.get(variable) ?? []) {
        if (source instanceof Variable) slice.add(source);
      }
    }
    return slice;
  }

  /** The constant `c`, if `value` is `counter + c` on every path. */
  offset(value: Operand, counter: Variable): number | undefined {
    if (value === counter) return 0;
    if (!(value instanceof Variable) || !this.sources.has(value)) return undefined;
    if (!this.offsets.has(value)) {
      this.offsets.set(value, undefined); // The answer for a cycle through an inner loop.
      this.offsets.set(value, this.computeOffset(value, counter));
    }
    return this.offsets.get(value);
  }

  private computeOffset(value: Variable, counter: Variable): number | undefined {
    const inputs = this.sources.get(value)!;
    if (value.definition === undefined) {
      const offsets = inputs.map((input) => this.offset(input, counter));
      return offsets.every((offset) => offset === offsets[0]) ? offsets[0] : undefined;
    }
    const { operator } = value.definition;
    if (operator !== "+" && operator !== "-") return undefined;
    const isSwapped = operator === "+" && inputs[0].tag === "constant";
    const [base, addend] = isSwapped ? [inputs[1], inputs[0]] : inputs;
    if (addend.tag !== "constant" || !isInt(addend.value)) return undefined;
    const offset = this.offset(base, counter);
    if (offset === undefined) return undefined;
    return operator === "+" ? offset + addend.value : offset - addend.value;
  }
}
