/** The report as linked objects, which is how the views want it. */
import {
  type NodeForm,
  NONE,
  type Report,
  type RunEvent,
  type SourceText,
  type UnitRecord,
} from "../../report";
import { floorIndex } from "./lists";

export type ShownEvent = RunEvent & {
  readonly id: number;
  /** Which compilation of its unit it is or belongs to, counted from 1; or which kernel or printing. */
  readonly version: number;
};
export type EventOf<Kind> = Extract<ShownEvent, { kind: Kind }>;

export interface TreeNode {
  readonly id: number;
  readonly parent: TreeNode | undefined;
  readonly label: string;
  readonly form: NodeForm;
  readonly source: SourceFile | undefined;
  readonly start: number;
  readonly end: number;
  readonly depth: number;
  /** The id of its root. */
  readonly root: number;
  /** The id after its last descendant. */
  next: number;
}

export interface Unit extends UnitRecord {
  readonly id: number;
  readonly events: ShownEvent[];
  /** How many compilations or kernels it has had. */
  versions: number;
  printings: number;
}

export class SourceFile {
  readonly name: string;
  readonly text: string;
  /** The nodes of the trees that stand in it. */
  readonly nodes: TreeNode[] = [];
  readonly lineStarts: readonly number[];

  constructor(
    readonly id: number,
    { name, text }: SourceText,
  ) {
    this.name = name;
    this.text = text;
    const breaks = text.matchAll(/(\r\n?|\n)(?!$)/g);
    this.lineStarts = [0, ...Array.from(breaks, (match) => match.index + match[0].length)];
  }

  /** Counted from 0. */
  lineAt(offset: number): number {
    return floorIndex(this.lineStarts, offset);
  }

  /** Where a line's text ends, before its break. */
  lineEnd(line: number): number {
    let end = this.lineStarts[line + 1] ?? this.text.length;
    while (end > this.lineStarts[line] && "\r\n".includes(this.text[end - 1])) end--;
    return end;
  }
}

export class Run {
  readonly sources: readonly SourceFile[];
  readonly nodes: TreeNode[] = [];
  readonly units: readonly Unit[];
  readonly events: readonly ShownEvent[];
  /** Those that had the most trouble come first. */
  readonly rankedUnits: readonly Unit[];

  constructor(readonly report: Report) {
    this.sources = report.sources.map((source, id) => new SourceFile(id, source));
    this.linkNodes();
    this.units = report.units.map((unit, id) => ({
      ...unit,
      id,
      events: [],
      versions: 0,
      printings: 0,
    }));
    this.events = report.events.map((event, id) => {
      const unit = this.unit(event.unit);
      if (event.kind === "compilation" || event.kind === "kernel") unit!.versions++;
      const latest = event.kind === "baseline" ? ++unit!.printings : (unit?.versions ?? 0);
      const shown = Object.assign(event, {
        id,
        version: event.kind === "exit" ? event.version : latest,
      });
      unit?.events.push(shown);
      return shown;
    });
    // A loop that was only turned down for offloading is the least news.
    const trouble = this.units.map(
      ({ events, versions, printings }) =>
        events.filter(isTrouble).length || (versions > 0 ? 0 : printings > 0 ? -1 : -2),
    );
    this.rankedUnits = this.units.toSorted((a, b) => trouble[b.id] - trouble[a.id]);
  }

  node(id: number | undefined): TreeNode | undefined {
    return this.nodes[id ?? NONE];
  }

  unit(id: number | undefined): Unit | undefined {
    return this.units[id ?? NONE];
  }

  event(id: number | undefined): ShownEvent | undefined {
    return this.events[id ?? NONE];
  }

  isInTree(node: TreeNode): boolean {
    return node.id < this.report.treeSize;
  }

  /** The units of the function that holds a node. */
  unitsAround(node: TreeNode): Unit[] {
    return this.units.filter((unit) => this.nodes[unit.node].root === node.root);
  }

  private linkNodes(): void {
    const { nodes, report } = this;
    report.nodes.forEach(([parentId, label, form, source, start, end], id) => {
      const parent = this.node(parentId);
      nodes.push({
        id,
        parent,
        label,
        form: report.forms[form],
        source: this.sources[source],
        start,
        end,
        depth: parent === undefined ? 0 : parent.depth + 1,
        root: parent?.root ?? id,
        next: id + 1,
      });
      if (id < report.treeSize) nodes[id].source?.nodes.push(nodes[id]);
    });
    for (let id = report.treeSize - 1; id >= 0; id--) {
      const { parent, next } = nodes[id];
      if (parent !== undefined) parent.next = Math.max(parent.next, next);
    }
  }
}

export function isTrouble({ kind }: ShownEvent): boolean {
  return kind === "invalidation" || kind === "bailout";
}

/** Whether the event made JavaScript, in either tier. */
export function isTranslation<E extends RunEvent>(
  event: E,
): event is Extract<E, { milliseconds: number }> {
  return event.kind === "compilation" || event.kind === "baseline";
}
