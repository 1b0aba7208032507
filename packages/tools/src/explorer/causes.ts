/**
 * Works out why code was discarded. The engine tells of a discard before it knows the outcome, so
 * the answer is put together from the events around it:
 *
 *     exit at +, discard, rewrite of +   compiled code met a new case; what did + learn?
 *     discard, discard, rewrite of +     + was replaced or changed, under code that held it
 *     discard                            an assumption broke, in the call that is running now
 *
 * A profile learns without any event. So a node is looked at when code leaves at it, and again at
 * the next exit or compilation, by when the interpreter has taken the slow path.
 */
import type { EngineEvent, Node, RootNode } from "perigord/runtime/internal";
import { knowledgeOf } from "./node-forms";
import type { Change, Invalidation, Knowledge } from "./report";

type ExitEvent = Extract<EngineEvent, { kind: "exit" }>;
type InvalidationEvent = Extract<EngineEvent, { kind: "invalidation" }>;
type Blame = Pick<Invalidation<Node>, "cause" | "node" | "hostLocation" | "change">;

/** How far down the guest stack to look for a call with a position. */
const SEARCHED_ACTIVATIONS = 4;

const NOTHING: Knowledge = { state: "uninitialized", cases: [], fields: [] };

export class Causes {
  private previous: EngineEvent | undefined = undefined;
  /** What each node had learned as of its last rewrite. */
  private readonly knowledge = new WeakMap<Node, Knowledge>();
  /** Changes that are still going on. */
  private readonly open = new Map<Node, Change>();
  /** The discards that changes of trees have caused since the last event of another kind. */
  private unexplained: { discard: Invalidation<Node>; root: RootNode }[] = [];

  /** Looking at a node costs more than its rewrite did, so only so many rewrites get a look. */
  constructor(private looksLeft: number) {}

  /** Hears every event, after it has been recorded. */
  observe(event: EngineEvent): void {
    if (event.kind === "rewrite") this.blameRewrite(event.node);
    if (event.kind === "exit" || event.kind === "compilation") this.settle();
    if (event.kind !== "invalidation") this.unexplained = [];
    this.previous = event;
  }

  /** The exit that has just discarded the code, if an exit has. */
  exitBehind({ cause }: InvalidationEvent): ExitEvent | undefined {
    return cause.kind === "exit" && this.previous?.kind === "exit" ? this.previous : undefined;
  }

  blameExit({ node, hostLocation }: ExitEvent): Blame {
    return {
      cause: "exit",
      node,
      hostLocation,
      change: node && this.watch(node, knowledgeOf(node)),
    };
  }

  /** Blames an assumption, until a rewrite turns out to have broken it. */
  suspect(discard: Invalidation<Node>, { unit, cause }: InvalidationEvent): void {
    const running = unit.root.context.stack.activations(SEARCHED_ACTIVATIONS);
    const places = [...running.map(({ location }) => location), ...running.map(({ root }) => root)];
    discard.node = places.find((node) => node?.getSourceSection() !== undefined);
    if (cause.kind === "tree") this.unexplained.push({ discard, root: cause.root });
  }

  settle(): void {
    for (const [node, change] of this.open) {
      change.after = knowledgeOf(node);
      this.knowledge.set(node, change.after);
    }
    this.open.clear();
  }

  private blameRewrite(node: Node): void {
    for (const { discard, root } of this.unexplained) {
      if (root !== node.getRoot()) continue;
      const change =
        this.looksLeft > 0
          ? this.watch(node, this.knowledge.get(node) ?? NOTHING)
          : this.open.get(node);
      Object.assign(discard, { cause: "rewrite", node, change } satisfies Blame);
    }
    if (this.looksLeft-- > 0) this.knowledge.set(node, knowledgeOf(node));
  }

  private watch(node: Node, before: Knowledge): Change {
    if (!this.open.has(node)) this.open.set(node, { before, after: before });
    return this.open.get(node)!;
  }
}
