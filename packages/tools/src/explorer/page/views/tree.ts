/** Every function's tree, as the run left it. */
import type { TreeNode } from "../model/run";
import type { Selection, View } from "../model/selection";
import { button, div, span } from "../widgets/dom";
import { RowList } from "../widgets/row-list";
import { excerptOf, type Links } from "./links";

const INDENT_PIXELS = 14;
/** Deeper nodes are indented no further, and show their depth as a number. */
const DEEPEST_INDENT = 24;

export class TreeView implements View {
  private readonly rows = new RowList("tree", "Tree", (index) => this.drawRow(this.shown[index]));
  readonly element = this.rows.element;
  private readonly roots: readonly TreeNode[];
  /** Roots start closed and other nodes open. These are the other way round. */
  private readonly toggled = new Set<TreeNode>();
  private shown: TreeNode[] = [];
  private selected: TreeNode | undefined = undefined;

  constructor(private readonly links: Links) {
    const { run } = links;
    const sourceOf = ({ source }: TreeNode): number => source?.id ?? run.sources.length;
    this.roots = run.nodes
      .filter((node) => node.parent === undefined && run.isInTree(node))
      .sort((a, b) => sourceOf(a) - sourceOf(b) || a.start - b.start);
    if (this.roots.length > 0) this.setOpen(this.roots[0], true);
  }

  update(selection: Selection, previous?: Selection): void {
    const node = (this.selected = this.links.run.node(selection.node));
    if (node === undefined || selection.node === previous?.node) return this.draw();
    for (let each = node.parent ?? node; ; each = each.parent) {
      this.setOpen(each, true);
      if (each.parent === undefined) break;
    }
    this.draw();
    this.rows.reveal(this.shown.indexOf(node));
  }

  private isOpen(node: TreeNode): boolean {
    return (node.parent === undefined) === this.toggled.has(node);
  }

  private setOpen(node: TreeNode, isOpen: boolean): void {
    if (this.isOpen(node) !== isOpen && !this.toggled.delete(node)) this.toggled.add(node);
  }

  private draw(): void {
    const { nodes } = this.links.run;
    this.shown = [];
    for (const root of this.roots) {
      for (
        let id = root.id;
        id < root.next;
        id = this.isOpen(nodes[id]) ? id + 1 : nodes[id].next
      ) {
        this.shown.push(nodes[id]);
      }
    }
    this.rows.show(this.shown.length);
  }

  private drawRow(node: TreeNode): HTMLElement {
    const { name, state, specializations } = node.form;
    const isOpen = this.isOpen(node);
    const toggle = button(isOpen ? "▾" : "▸", isOpen ? "Collapse" : "Expand", () => {
      this.setOpen(node, !isOpen);
      this.draw();
    });
    toggle.disabled = node.next === node.id + 1;
    toggle.style.marginLeft = `${Math.min(node.depth, DEEPEST_INDENT) * INDENT_PIXELS}px`;
    const active = specializations
      .filter(({ status }) => status === "active")
      .map(({ name, entries }) => span("fact", name, entries.length > 1 && ` ×${entries.length}`));
    const sharesSection = node.start === node.parent?.start && node.end === node.parent.end;
    const link = this.links.to(
      { node: node.id },
      "",
      node.depth > DEEPEST_INDENT && span("faint", `${node.depth} `),
      span(node.parent === undefined ? "subject" : "faint", node.label),
      " ",
      span(state === undefined ? "" : `swatch ${state}`, name),
      " ",
      active,
      !sharesSection && span("excerpt", excerptOf(node)),
    );
    return div(node === this.selected ? "row selected" : "row", toggle, link);
  }
}
