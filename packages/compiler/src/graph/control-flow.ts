import { type Block, type Graph, successors } from "./graph";

export interface Loop {
  readonly header: Block;
  /** The blocks that can reach the back edge, those of inner loops too, in reverse post-order. */
  readonly blocks: Set<Block>;
  readonly parent: Loop | undefined;
}

/** The order, dominators and loops of a graph's reachable blocks. Make a new one after a change. */
export class ControlFlow {
  /** Reverse post-order: each block comes after all its predecessors, back edges aside. */
  readonly order: Block[];
  /** Outer loops before the loops inside them. */
  readonly loops: Loop[] = [];
  private readonly indices: number[] = [];
  private readonly incoming: Block[][] = [];
  private readonly dominators: Block[] = [];
  private readonly innermostLoops: (Loop | undefined)[] = [];

  constructor(graph: Graph) {
    this.order = postOrder(graph.entry).reverse();
    this.order.forEach((block, index) => {
      this.indices[block.id] = index;
      this.incoming.push([]);
    });
    for (const block of this.order) {
      for (const next of successors(block)) this.predecessors(next).push(block);
    }
    for (const block of this.order) {
      const predecessors = this.predecessors(block);
      // In a reducible graph, back edges do not affect dominators, so one pass finds them.
      const forward = predecessors.filter((from) => !this.isBackEdge(from, block));
      // From the last to the first, the search climbs the tree once, and not once for each.
      this.dominators.push(
        forward.reduceRight((a, b) => this.commonDominator(a, b), forward[forward.length - 1]),
      );
      if (forward.length < predecessors.length) this.addLoop(block);
    }
  }

  /** The block's place in `order`. */
  indexOf(block: Block): number {
    return this.indices[block.id];
  }

  predecessors(block: Block): Block[] {
    return this.incoming[this.indexOf(block)];
  }

  isBackEdge(from: Block, to: Block): boolean {
    return this.indexOf(to) <= this.indexOf(from);
  }

  /** `undefined` for the entry. */
  immediateDominator(block: Block): Block | undefined {
    return this.dominators[this.indexOf(block)];
  }

  dominates(dominator: Block, block: Block): boolean {
    return this.commonDominator(dominator, block) === dominator;
  }

  /** The innermost loop that holds the block. */
  loopOf(block: Block): Loop | undefined {
    return this.innermostLoops[this.indexOf(block)];
  }

  commonDominator(a: Block, b: Block): Block {
    while (a !== b) {
      if (this.indexOf(a) > this.indexOf(b)) a = this.immediateDominator(a)!;
      else b = this.immediateDominator(b)!;
    }
    return a;
  }

  private addLoop(header: Block): void {
    const found = new Set([header]);
    const pending = this.predecessors(header).filter((from) => this.isBackEdge(from, header));
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      if (found.has(block)) continue;
      found.add(block);
      pending.push(...this.predecessors(block));
    }
    const blocks = new Set([...found].sort((a, b) => this.indexOf(a) - this.indexOf(b)));
    const loop = { header, blocks, parent: this.loopOf(header) };
    for (const block of blocks) this.innermostLoops[this.indexOf(block)] = loop;
    this.loops.push(loop);
  }
}

function postOrder(entry: Block): Block[] {
  const order: Block[] = [];
  const seen = new Set([entry]);
  const path = [{ block: entry, remaining: successors(entry) }];
  while (path.length > 0) {
    const { block, remaining } = path[path.length - 1];
    const next = remaining.pop();
    if (next === undefined) {
      order.push(block);
      path.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      path.push({ block: next, remaining: successors(next) });
    }
  }
  return order;
}
