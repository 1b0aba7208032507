import type { RootNode } from "perigord/runtime/internal";

/** Compiling one node, here and in V8, costs about as much as this many calls. */
const CALLS_PER_NODE = 5000;

/** Counts the calls that compiled code makes in place of inlining, until inlining would have paid. */
export class Promotion {
  private callsLeft = 0;
  private readonly candidates = new WeakSet<RootNode>();

  constructor(private readonly promote: () => void) {}

  /** Adds a function that the promoted unit would have to compile. */
  addCandidate(root: RootNode, nodes: number): this {
    if (!this.candidates.has(root)) this.callsLeft += CALLS_PER_NODE * nodes;
    this.candidates.add(root);
    return this;
  }

  countCall(): void {
    if (--this.callsLeft === 0) this.promote();
  }
}
