import type { RootNode } from "../calls/root-node";
import type { Context } from "../context/context";
import type { NodeState } from "../context/events";
import { reserveStack } from "../errors/stack-reserve";
import type { SourceSection } from "../source/source";
import { NeverInline, transferToInterpreterAndInvalidate } from "../speculation/directives";
import { Monotonic, decoratedFields } from "../speculation/fields";

type Fields = Record<string, unknown>;

/**
 * What a node is to tools. A language and its own tools may agree on further tags.
 *
 * - `root`: a function. Every `RootNode` has it.
 * - `statement`: what is stepped over, stopped at, counted and timed. It needs a source section.
 * - `halt`: a statement at which a debugger always stops.
 */
export type Tag = "root" | "statement" | "halt" | (string & {});

/**
 * A node of a guest program's tree. Subclasses declare their own `execute` methods, and mark the
 * fields that hold children with `@Child` or `@Children`.
 */
export abstract class Node {
  @Monotonic private parentNode: Node | undefined = undefined;
  /** Kept in each node, since walking up a deep tree for every rewrite would take quadratic time. */
  @Monotonic private adoptingRoot: RootNode | undefined = undefined;
  private ownSection: SourceSection | undefined = undefined;
  private ownTags: Tag | readonly Tag[] | undefined = undefined;
  /** Set by `replace`, because a replaced node may still be executing further up the stack. */
  private successorNode: Node | undefined = undefined;

  getParent(): Node | undefined {
    return this.parentNode;
  }

  /** The root of this node's tree, once a call target has adopted that tree. */
  getRoot(): RootNode | undefined {
    return this.adoptingRoot;
  }

  /** The context that this node runs in. It is a constant of compiled code. */
  getContext(): Context {
    const root = this.getRoot();
    if (root === undefined) throw notAdopted(this);
    return root.context;
  }

  /** This node's source section, or else that of its nearest ancestor with one. */
  @NeverInline
  getSourceSection(): SourceSection | undefined {
    return this.ownSection ?? this.parentNode?.getSourceSection();
  }

  setSourceSection(section: SourceSection | undefined): this {
    this.ownSection = section;
    return this;
  }

  /** Lets tools put probes around this node, so its parent may only call its `execute(frame)`. */
  @NeverInline
  addTag(tag: Tag): this {
    this.ownTags = this.ownTags === undefined ? tag : [this.ownTags, tag].flat();
    return this;
  }

  @NeverInline
  hasTag(tag: Tag): boolean {
    return typeof this.ownTags === "object" ? this.ownTags.includes(tag) : this.ownTags === tag;
  }

  @NeverInline
  getChildren(): Node[] {
    const children: Node[] = [];
    for (const { name, role } of decoratedFields(this)) {
      const value = (this as unknown as Fields)[name];
      if (role === "child" && value instanceof Node) children.push(value);
      if (role !== "children" || !Array.isArray(value)) continue;
      for (const element of value) if (element instanceof Node) children.push(element);
    }
    return children;
  }

  /** Makes this node the parent of its children, and so on down. */
  @NeverInline
  adoptChildren(): void {
    // Each node is followed by its parent and its root.
    const found: (Node | undefined)[] = [this, undefined, this.getRoot()];
    for (let at = 0; at < found.length; at += 3) {
      const node = found[at]!;
      const root = node.getRoot() === node ? node : found[at + 2];
      for (const child of node.getChildren()) {
        if (child.parentNode !== node || child.adoptingRoot !== root) found.push(child, node, root);
      }
    }
    // A node that has its parent is not searched again, so a stack overflow must not stop this half way.
    for (let at = 3; at < found.length; at += 3) {
      found[at]!.parentNode = found[at + 1];
      found[at]!.adoptingRoot = found[at + 2] as RootNode | undefined;
    }
  }

  /** Adopts a node made at run time. Store the result in a `@Child` field. */
  insert<T extends Node>(child: T): T {
    transferToInterpreterAndInvalidate();
    this.getRoot()?.reportChange("a node was inserted");
    this.insertCached(child);
    return child;
  }

  /** For generated code: adopts the node of a new cache entry, which baseline code can do without. */
  @NeverInline
  insertCached(child: Node): void {
    const root = this.getRoot();
    child.parentNode = this;
    child.adoptingRoot = root;
    child.adoptChildren();
    root?.context.instrumentation.noticeInsertion(child);
  }

  /** Puts `replacement` in this node's place, and discards compiled code that holds this node. */
  replace<T extends Node>(replacement: T, reason: string): T {
    transferToInterpreterAndInvalidate();
    reserveStack();
    const current = this.latestSuccessor();
    const parent = current.parentNode;
    if (parent === undefined || !parent.swapChild(current, replacement)) {
      throw notAdopted(current);
    }
    replacement.ownSection ??= current.ownSection;
    // Tags belong to the place, whose probes stay where they are.
    const tags = current.ownTags;
    current.ownTags = undefined;
    replacement.ownTags = tags ?? replacement.ownTags;
    replacement.successorNode = undefined;
    parent.insert(replacement);
    // A node that its replacement took as a child is still in the tree, and stands for itself.
    if (current !== replacement && current.parentNode === parent)
      current.successorNode = replacement;
    replacement.reportRewrite(`replaces ${current.getNodeName()}: ${reason}`);
    return replacement;
  }

  /** Tells the engine that this node has changed its state, and discards the code that holds it. */
  @NeverInline
  reportRewrite(description: string, state?: NodeState): void {
    const root = this.getRoot();
    root?.reportChange(`${this.getNodeName()} rewrote itself`);
    root?.context.listener?.({ kind: "rewrite", node: this, description, state });
  }

  /**
   * For generated code: the same for a change after which the earlier state is still right, so that code
   * can stay until it meets the new case itself. Describing a change takes longer than making it, so that is put off.
   */
  @NeverInline
  reportNewCase(describe: () => string, state?: NodeState): void {
    const root = this.getRoot();
    if (root === undefined) return;
    root.treeVersion++;
    root.context.listener?.({ kind: "rewrite", node: this, description: describe(), state });
  }

  /** The name of the class as its author wrote it, whatever state the node is in. */
  getNodeName(): string {
    return this.constructor.name;
  }

  private latestSuccessor(): Node {
    return this.successorNode?.latestSuccessor() ?? this;
  }

  private swapChild(child: Node, replacement: Node): boolean {
    const fields = this as unknown as Fields;
    for (const { name, role } of decoratedFields(this)) {
      const value = fields[name];
      if (role === "child" && value === child) {
        fields[name] = replacement;
        return true;
      }
      if (role === "children" && Array.isArray(value) && value.includes(child)) {
        value[value.indexOf(child)] = replacement;
        return true;
      }
    }
    return false;
  }
}

/** @NeverInline */
export function notAdopted(node: Node): Error {
  return new Error(
    `${node.getNodeName()} is not part of an adopted tree. ` +
      "Mark the field that holds it with @Child or @Children, and run it through a call target.",
  );
}
