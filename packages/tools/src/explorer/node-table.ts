/** Flattens live trees into the nodes, forms and sources of a report. */
import {
  decodeText,
  decoratedFields,
  type Encoding,
  Node,
  Probe,
  RootBody,
  RootNode,
  type Source,
  type SourceSection,
} from "perigord/runtime/internal";
import { leftOut, type Limits, shorten } from "./limits";
import { formOf } from "./node-forms";
import { NONE, type NodeForm, type NodeRecord, type SourceText, type State } from "./report";

type Labelled = readonly [node: Node, label: string];

export class NodeTable {
  readonly nodes: NodeRecord[] = [];
  readonly forms: NodeForm[] = [];
  readonly sources: SourceText[] = [];
  private readonly nodeIndices = new Map<Node, number>();
  private readonly formIndices = new Map<string, number>();
  private readonly sourceIndices = new Map<Source, number>();
  /** For each source of bytes, where they come to stand once it is decoded. */
  private readonly offsets: (Int32Array | undefined)[] = [];
  private sourceCharacters = 0;
  private droppedNodes = 0;

  constructor(
    private readonly limits: Limits,
    private readonly reportedStates: WeakMap<Node, State>,
    private readonly encoding: Encoding,
  ) {}

  /** Without recursion, since a long expression is a deep tree. */
  addTree(root: RootNode): void {
    const pending: [Labelled, parent: number][] = [[[root, shorten(root.name)], NONE]];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const [[node, label], parent] = next;
      if (this.nodeIndices.has(node)) continue;
      const fits = this.nodes.length < this.limits.nodes;
      if (!fits) this.droppedNodes++;
      const index = fits ? this.add(node, label, parent) : NONE;
      for (const child of childrenOf(node).reverse()) pending.push([child, index]);
    }
  }

  /** Call it after the last tree. A node that is in none is added, as a child of its root. */
  indexOf(node: Node): number {
    const known = this.nodeIndices.get(node);
    if (known !== undefined) return known;
    if (node instanceof RootNode) return this.add(node, shorten(node.name), NONE);
    const root = node.getRoot();
    return this.add(node, "", root === undefined ? NONE : this.indexOf(root));
  }

  /** Stands for a node where there is only text, as in a syntax error. */
  addSection(name: string, section: SourceSection): number {
    return this.addRecord(NONE, name, { name, specializations: [], fields: [] }, section);
  }

  addSource(source: Source): number {
    if (this.sourceIndices.has(source)) return this.sourceIndices.get(source)!;
    const { name, text } = source;
    const fits = this.sourceCharacters + text.length <= this.limits.sourceCharacters;
    const index = fits ? this.sources.push({ name: shorten(name), text }) - 1 : NONE;
    if (fits) this.sourceCharacters += text.length;
    if (fits && this.encoding === "bytes") this.offsets[index] = decodedOffsets(text);
    this.sourceIndices.set(source, index);
    return index;
  }

  omissions(): string[] {
    return [
      ...leftOut(this.droppedNodes, "nodes"),
      ...leftOut(this.sourceIndices.size - this.sources.length, "sources"),
    ];
  }

  private add(node: Node, label: string, parent: number): number {
    const form = formOf(node, this.reportedStates.get(node));
    this.nodeIndices.set(node, this.nodes.length);
    return this.addRecord(parent, label, form, node.getSourceSection());
  }

  private addRecord(
    parent: number,
    label: string,
    form: NodeForm,
    section?: SourceSection,
  ): number {
    const source = section === undefined ? NONE : this.addSource(section.source);
    const [start, end] = [section?.start ?? 0, section?.end ?? 0].map(
      (offset) => this.offsets[source]?.[offset] ?? offset,
    );
    return this.nodes.push([parent, label, this.addForm(form), source, start, end]) - 1;
  }

  private addForm(form: NodeForm): number {
    const key = JSON.stringify(form);
    if (!this.formIndices.has(key)) this.formIndices.set(key, this.forms.push(form) - 1);
    return this.formIndices.get(key)!;
  }
}

function childrenOf(node: Node): Labelled[] {
  return decoratedFields(node).flatMap(({ name, role }): Labelled[] => {
    const value = (node as unknown as Record<string, unknown>)[name];
    if (role === "child") return labelled(value, name.replace(/^\$/, ""));
    if (role !== "children" || !Array.isArray(value)) return [];
    // Generated cache entries are shown with their specialization, so only what they hold is a child.
    if (name.startsWith("$")) return value.flatMap(childrenOf);
    return value.flatMap((child, index) => labelled(child, `${name}[${index}]`));
  });
}

/** What other tools have put into the tree is no part of the program. */
function labelled(child: unknown, label: string): Labelled[] {
  if (child instanceof Probe) return labelled(child.next, label);
  return child instanceof Node && !(child instanceof RootBody) ? [[child, label]] : [];
}

function decodedOffsets(bytes: string): Int32Array {
  const offsets = new Int32Array(bytes.length + 1);
  let from = 0;
  for (const part of bytes.split(/([\x80-\xff]+)/)) {
    const { length } = decodeText(part, "bytes");
    const base = offsets[from];
    for (let index = 1; index <= part.length; index++)
      offsets[++from] = base + Math.min(index, length);
  }
  return offsets;
}
