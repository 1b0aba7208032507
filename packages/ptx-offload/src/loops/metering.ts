/**
 * Keeps offloaded loops within a guest's limits. A launch cannot be stopped, so each is made small
 * enough: no row may take more than an allowance of steps, and no launch has more rows than the
 * remaining steps allow for, or than fit in a short time. The kernel adds up what the rows took:
 *
 *     header(i, total):  used = 0
 *                        ...  if (!(used < allowance)) fail;  used = used + 1  ...     each step
 *                        jump header(i + 1, total + used)
 *
 * A row that needs more fails, and the CPU runs it, so the guest stops at the very step where it
 * always does. If all rows take the same steps, the kernel is left without any of this.
 */
import {
  type Block,
  BOOLEAN,
  Constant,
  ControlFlow,
  type Graph,
  isStep,
  NUMBER,
  type Operand,
  type Variable,
} from "perigord/compiler";
import type { Meter } from "perigord/runtime/internal";
import type { Launcher, Timing } from "./offloader";

declare const performance: { now(): number };

const FIRST_ALLOWANCE = 2 ** 8;
const LARGEST_ALLOWANCE = 2 ** 24;
/** Under a timeout: what a launch should take, and the most steps that it can. */
const LAUNCH_MILLISECONDS = 40;
const STEPS_PER_LAUNCH = 2 ** 30;
const FIRST_REACH = 64;

const ZERO = new Constant(0);
const ONE = new Constant(1);

/** Rewrites the steps in the copy of a loop. Gives what turns that copy's launcher into the loop's. */
export function meterLoop(copy: Graph, meter: Meter): (inner: Launcher) => Launcher {
  const flow = new ControlFlow(copy);
  const [outermost] = flow.loops;
  const { header } = outermost;
  const latch = flow.predecessors(header).find((from) => from !== copy.entry)!;
  const stepping = flow.order.filter(({ instructions }) => instructions.some(isStep));
  const isUniform = stepping.every(
    (block) => flow.loopOf(block) === outermost && flow.dominates(block, latch),
  );
  const totalAt = header.parameters.length;
  if (isUniform) stepping.forEach(removeStep);
  else addUpSteps(copy, flow, latch);
  const counting = isUniform ? { stepsPerRow: stepping.length } : { totalAt };
  return (inner) => new MeteredLauncher(inner, meter, counting);
}

/** Gives the ways on from a step, which is the last instruction of its block. */
function removeStep(block: Block): { stop: Block; onward: Block } {
  const { terminator } = block;
  if (terminator.kind !== "branch" || !isStep(block.instructions.pop()!)) {
    throw new Error("A step does not end its block.");
  }
  block.terminator = { kind: "jump", inputs: [], target: terminator.otherwise };
  return { stop: terminator.then, onward: terminator.otherwise };
}

/** The entry gets two more parameters: the total, after the header's, and last the allowance. */
function addUpSteps(copy: Graph, flow: ControlFlow, latch: Block): void {
  const { entry } = copy;
  const { header, blocks } = flow.loops[0];
  const [start, total, allowance] = [0, 1, 2].map(() => copy.newVariable(NUMBER));
  entry.parameters.splice(header.parameters.length, 0, start);
  entry.parameters.push(allowance);
  entry.terminator.inputs.push(start);
  header.parameters.push(total);

  const add = (block: Block, left: Operand, right: Operand): Variable =>
    copy.append(block, "operator", [left, right], NUMBER, "none", "+");
  const atEnd = new Map<Block, Operand>();
  const afterSteps = new Set<Block>();
  const isMerge = (block: Block): boolean =>
    block !== header && blocks.has(block) && flow.predecessors(block).length > 1;
  for (const block of blocks) {
    let used = block === header ? ZERO : atEnd.get(flow.predecessors(block)[0])!;
    if (isMerge(block)) block.parameters.push((used = copy.newVariable(NUMBER)));
    const steps = block.instructions.some(isStep) ? removeStep(block) : undefined;
    if (afterSteps.has(block)) used = add(block, used, ONE);
    if (steps !== undefined) {
      const inputs = [copy.append(block, "operator", [used, allowance], BOOLEAN, "none", "<")];
      block.terminator = { kind: "branch", inputs, then: steps.onward, otherwise: steps.stop };
      afterSteps.add(steps.onward);
    }
    const { terminator } = block;
    if (terminator.kind === "jump" && isMerge(terminator.target)) terminator.inputs.push(used);
    atEnd.set(block, used);
  }

  // Only a sum that is checked counts as one of integers.
  const sum = add(latch, total, atEnd.get(latch)!);
  const test = [new Constant(Number.isSafeInteger), sum];
  const inputs = [copy.append(latch, "builtin", test, BOOLEAN, "none")];
  const [then, otherwise] = [copy.newBlock(), copy.newBlock()];
  then.terminator = { kind: "jump", inputs: [...latch.terminator.inputs, sum], target: header };
  otherwise.terminator = { kind: "throw", inputs: [] };
  latch.terminator = { kind: "branch", inputs, then, otherwise };
}

type Counting = { readonly stepsPerRow: number } | { readonly totalAt: number };

class MeteredLauncher implements Launcher {
  /** What a row must be allowed at least. It grows when one fails. */
  private leastAllowance: number;
  /** The rows that fit in the time of a launch. */
  private reach: number | undefined = undefined;

  constructor(
    private readonly inner: Launcher,
    private readonly meter: Meter,
    private readonly counting: Counting,
  ) {
    this.leastAllowance = "stepsPerRow" in counting ? counting.stepsPerRow : FIRST_ALLOWANCE;
  }

  explain(args: unknown[], count: number): void {
    this.inner.explain(this.extend(args, LARGEST_ALLOWANCE), count);
  }

  launch(args: unknown[], count: number, timing: Timing): number {
    const { meter } = this;
    const isTimed = meter.timeout !== Infinity;
    const fitting = Math.ceil(LAUNCH_MILLISECONDS / timing.perIteration);
    this.reach ??= !isTimed ? Infinity : fitting < Infinity ? fitting : FIRST_REACH;
    let done = 0;
    while (done < count) {
      const budget = Math.min(meter.available, isTimed ? STEPS_PER_LAUNCH : Infinity);
      const rows = Math.min(count - done, this.reach, Math.floor(budget / this.leastAllowance));
      if (rows < 1) break;
      const start = performance.now();
      const finished = this.launchRows(args, rows, budget, timing);
      done += finished;
      if (isTimed) {
        meter.lookAtClock();
        const time = performance.now() - start;
        if (time > 2 * LAUNCH_MILLISECONDS) this.reach = Math.ceil(rows / 2) + 1;
        else if (time < LAUNCH_MILLISECONDS && finished === this.reach) this.reach *= 2;
      }
      if (finished < rows) break;
    }
    return done;
  }

  private launchRows(args: unknown[], rows: number, budget: number, timing: Timing): number {
    const { counting, inner } = this;
    if ("stepsPerRow" in counting) {
      const finished = inner.launch(args, rows, timing);
      this.meter.spend(finished * counting.stepsPerRow);
      return finished;
    }
    // A power of two, since each new value means a new analysis.
    const allowance = Math.min(2 ** Math.floor(Math.log2(budget / rows)), LARGEST_ALLOWANCE);
    const extended = this.extend(args, allowance);
    const finished = inner.launch(extended, rows, timing);
    for (let index = 0; index < counting.totalAt; index++) args[index] = extended[index];
    this.meter.spend(extended[counting.totalAt] as number);
    if (finished < rows) this.leastAllowance = Math.min(4 * allowance, LARGEST_ALLOWANCE);
    return finished;
  }

  private extend(args: unknown[], allowance: number): unknown[] {
    const { counting } = this;
    return "totalAt" in counting ? [...args.toSpliced(counting.totalAt, 0, 0), allowance] : args;
  }
}
