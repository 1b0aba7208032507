/**
 * Where each block goes in structured code, after Ramsey's "Beyond Relooper" (2022). A block with
 * one predecessor is written in place, in the arm that leads to it. Any other follows a labelled
 * statement around its dominator's terminator, and is reached by `break`. So is whatever comes
 * after a loop, which follows the loop itself.
 *
 *     b1: branch v0 b2 b3          b4: {
 *     b2: jump b4(1)                 if (v0) { v1 = 1; break b4; }
 *     b3: jump b4(2)                 v1 = 2;
 *     b4(v1): return v1            }
 *                                  return v1;
 */
import type { ControlFlow, Loop } from "../graph/control-flow";
import { type Block, successors } from "../graph/graph";

export class Layout {
  private readonly afterBlock = new Map<Block, Block[]>();
  private readonly afterLoop = new Map<Block, Block[]>();
  private readonly labelled = new Set<Block>();
  private readonly weights = new Map<Block, number>();
  /** The innermost loop whose text holds the block. A short way out of a loop stays inside it. */
  private readonly enclosingLoops = new Map<Block, Loop | undefined>();

  constructor(private readonly flow: ControlFlow) {
    for (const block of flow.order.slice(1)) this.place(block);
    for (const block of flow.order.toReversed()) {
      const dominator = flow.immediateDominator(block);
      const weight = this.weightOf(block) + block.instructions.length + 1;
      this.weights.set(block, weight);
      if (dominator !== undefined) this.weights.set(dominator, this.weightOf(dominator) + weight);
    }
  }

  /** Whether the block is reached by `break`. */
  hasLabel(block: Block): boolean {
    return this.labelled.has(block);
  }

  followersOf(block: Block): readonly Block[] {
    return this.afterBlock.get(block) ?? [];
  }

  followersOfLoop(header: Block): readonly Block[] {
    return this.afterLoop.get(header) ?? [];
  }

  /** How much code the block and those that it dominates make. */
  weightOf(block: Block): number {
    return this.weights.get(block) ?? 0;
  }

  private place(block: Block): void {
    const { flow } = this;
    const dominator = flow.immediateDominator(block)!;
    const isMerge =
      flow.predecessors(block).filter((from) => !flow.isBackEdge(from, block)).length > 1;
    const isDeadEnd = !isMerge && successors(block).length === 0;
    const mustStay =
      isDeadEnd || (dominator.terminator.kind === "try" && dominator.terminator.caught === block);
    let enclosing = this.enclosingLoops.get(dominator);
    let left: Loop | undefined;
    while (!mustStay && enclosing !== undefined && !enclosing.blocks.has(block)) {
      left = enclosing;
      enclosing = enclosing.parent;
    }
    const own = flow.loopOf(block);
    this.enclosingLoops.set(block, own?.header === block ? own : enclosing);
    if (left === undefined && !isMerge) return;
    const [lists, owner] =
      left === undefined ? [this.afterBlock, dominator] : [this.afterLoop, left.header];
    if (!lists.has(owner)) lists.set(owner, []);
    lists.get(owner)!.push(block);
    this.labelled.add(block);
  }
}
