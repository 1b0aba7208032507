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
  type Constant,
  type ControlFlow,
  type Instruction,
  type Loop,
  type Operand,
  type Operator,
  Variable,
} from "perigord/compiler";
import { Refusal } from "../refusal";
import { DataFlow } from "./data-flow";

const SAME_PLACE = "its iterations write to the same place";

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
  /**
   * Variables that an iteration either keeps or sets to one constant, as happens to the locals of
   * an inner loop. They carry nothing if they enter the loop with that value.
   */
  readonly resets: ReadonlyMap<Variable, Constant>;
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
  const resets = new Map<Variable, Constant>();
  header.parameters.forEach((parameter, index) => {
    const value = dataFlow.resetValue(latch.terminator.inputs[index], parameter);
    if (value !== undefined && handedOn.has(parameter)) resets.set(parameter, value);
  });
  const carried = header.parameters.filter(
    (parameter) => needed.has(parameter) || (handedOn.has(parameter) && !resets.has(parameter)),
  );
  if (carried.length > 1) throw new Refusal("a variable carries a value to the next iteration");
  const [counter] = carried;
  const next = latch.terminator.inputs[header.parameters.indexOf(counter)];
  const step = counter && dataFlow.offset(next, counter);
  if (!step) throw new Refusal("it has no counter with a constant step");
  if (stores.some(({ inputs }) => !dataFlow.slice([inputs[1]]).has(counter))) {
    throw new Refusal(SAME_PLACE);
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
    const counting = { step, slack };
    return { loop, preheader, counter, counting, limit, prefix, body, needed, resets };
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
  if (writes.some(({ inputs: [, key] }) => key.tag === "constant")) {
    throw new Refusal(SAME_PLACE);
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
