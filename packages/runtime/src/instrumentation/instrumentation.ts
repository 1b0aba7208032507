/**
 * Puts tools' probes into trees, and takes them out again.
 *
 *     Block ─┬─ Assign (statement)                     Block ─┬─ CountingProbe ─ Assign
 *            └─ Return (statement)     ──attach──▶            └─ CountingProbe ─ Return
 *
 * That is an ordinary change of a tree: its compiled code is discarded, running code exits when it
 * next looks at the tree, and the probes are compiled with the rest once it is hot again.
 *
 * While no tool is attached, nothing here knows any tree, so trees can be collected. Afterwards a
 * tree becomes known when it gets its call target, is found on the stack, or is next called.
 */
import type { CallStack } from "../calls/call-stack";
import { RootNode } from "../calls/root-node";
import { Node, type Tag } from "../nodes/node";
import { Assumption } from "../speculation/assumption";
import { Inline, NeverInline } from "../speculation/directives";
import { Monotonic, decoratedFields } from "../speculation/fields";
import { type Executable, Probe, RootBody } from "./probe";

/** Gives a new probe for a tagged node, or `undefined` to leave the node alone. */
export type ProbeFactory = (node: Node) => Probe | undefined;

interface Attachment {
  readonly tag: Tag;
  readonly createProbe: ProbeFactory;
}

/** Where a parent holds a child: in a field of its own, or in an element of an array. */
interface Slot {
  readonly parent: Node;
  readonly holder: Record<string | number, unknown>;
  readonly key: string | number;
}

const UNUSED = "no tool is attached";

const owners = new WeakMap<Probe, Attachment>();

@NeverInline
export class Instrumentation {
  @Monotonic private unused = new Assumption(UNUSED);
  private attachments: readonly Attachment[] = [];
  private roots: RootNode[] = [];

  constructor(private readonly stack: CallStack) {}

  /**
   * Offers each node that has `tag`, now or later, to `createProbe`: the nodes of a tree from top to
   * bottom and left to right. It may be called while the guest runs. Returns the way to detach.
   */
  attach(tag: Tag, createProbe: ProbeFactory): () => void {
    const attachment = { tag, createProbe };
    this.attachments = [...this.attachments, attachment];
    this.unused.invalidate();
    for (const root of this.roots) this.rewire(root, [attachment]);
    for (const { root } of this.stack.activations()) this.noticeRoot(root);
    return () => this.detach(attachment);
  }

  /** For the engine. Compiled code assumes the answer. */
  @Inline
  isUnused(): boolean {
    return this.unused.isValid();
  }

  /** For the engine: gives a tree its probes, unless it has them. */
  noticeRoot(root: RootNode): void {
    if (root.probedBody !== undefined) return;
    root.prepareTree();
    root.probedBody = new RootBody();
    root.adoptChildren();
    root.reportChange("a tool was attached");
    this.roots.push(root);
    this.rewire(root, this.attachments);
  }

  /** For the engine: gives their probes to the nodes under one that was made at run time. */
  noticeInsertion(node: Node): void {
    if (node.getRoot()?.probedBody !== undefined) this.rewire(node, this.attachments);
  }

  private detach(attachment: Attachment): void {
    if (!this.attachments.includes(attachment)) return;
    this.attachments = this.attachments.filter((other) => other !== attachment);
    for (const root of this.roots) this.rewire(root, []);
    if (this.attachments.length > 0) return;
    for (const root of this.roots) {
      root.probedBody = undefined;
      root.reportChange("the last tool was detached");
    }
    this.roots = [];
    this.unused = new Assumption(UNUSED);
  }

  /** Below `top`, removes the probes of detached tools and adds those of `offered`. */
  private rewire(top: Node, offered: readonly Attachment[]): void {
    const newParents = new Set<Node>();
    const pending = slotsOf(top).reverse();
    for (let slot = pending.pop(); slot !== undefined; slot = pending.pop()) {
      const present: Probe[] = [];
      let node = slot.holder[slot.key] as Executable;
      for (; node instanceof Probe; node = node.next) present.push(node);
      const wanted = this.probesFor(node instanceof RootBody ? top : node, present, offered);
      if (wanted.length !== present.length || wanted[0] !== present[0]) {
        wanted.forEach((probe, index) => (probe.next = wanted[index + 1] ?? node));
        slot.holder[slot.key] = wanted[0] ?? node;
        for (const parent of [slot.parent, ...wanted]) newParents.add(parent);
      }
      for (const below of slotsOf(node).reverse()) pending.push(below);
    }
    for (const parent of newParents) parent.adoptChildren();
    if (newParents.size > 0) top.getRoot()!.reportChange("a tool changed its probes");
  }

  /** Outermost first. New probes go outside, so a node that has started does not run into them. */
  private probesFor(node: Node, present: Probe[], offered: readonly Attachment[]): Probe[] {
    const probes = present.filter((probe) => this.attachments.includes(owners.get(probe)!));
    for (const attachment of offered) {
      if (!node.hasTag(attachment.tag)) continue;
      if (probes.some((probe) => owners.get(probe) === attachment)) continue;
      const probe = attachment.createProbe(node);
      if (probe === undefined) continue;
      owners.set(probe, attachment);
      probes.unshift(probe);
    }
    return probes;
  }
}

function slotsOf(parent: Node): Slot[] {
  const slots: Slot[] = [];
  const add = (container: object, key: string | number): void => {
    const holder = container as Slot["holder"];
    const child = holder[key];
    if (child instanceof Node && !(child instanceof RootNode)) slots.push({ parent, holder, key });
  };
  for (const { name, role } of decoratedFields(parent)) {
    const value: unknown = Reflect.get(parent, name);
    if (role === "child") add(parent, name);
    if (role === "children" && Array.isArray(value)) value.forEach((_, index) => add(value, index));
  }
  return slots;
}
