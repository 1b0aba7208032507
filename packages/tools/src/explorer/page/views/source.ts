/** The guest's text, coloured by the state of the nodes, with what happened on each line. */
import { STATES } from "../../report";
import { groupBy } from "../model/lists";
import { ownersOf } from "../model/painting";
import type { ShownEvent, SourceFile, TreeNode } from "../model/run";
import { findText, type Match } from "../model/search";
import type { Selection, View } from "../model/selection";
import { type Content, div, element, fill, searchBox, span, titled } from "../widgets/dom";
import { counted, formatCount, shortPath } from "../widgets/format";
import { RowList } from "../widgets/row-list";
import { iconOf, type Links } from "./links";

/** Of a longer line, the part around the selected node is shown. */
const LONGEST_LINE = 2000;
/** A longer menu takes seconds to lay out. The tree leads to the other sources. */
const LISTED_SOURCES = 500;

export class SourceView implements View {
  readonly element: HTMLElement;
  private readonly lines = new RowList("listing", "Source", (line) => this.drawLine(line));
  private readonly picker = element("select", "");
  private readonly search = searchBox("Find text or :line");
  private source: SourceFile | undefined = undefined;
  private owners: Int32Array = new Int32Array();
  private eventsByLine = new Map<number, ShownEvent[]>();
  private selection!: Selection;
  private found: Match | undefined = undefined;

  constructor(private readonly links: Links) {
    const { sources } = links.run;
    this.picker.ariaLabel = "Source";
    this.picker.hidden = sources.length < 2;
    this.picker.onchange = () => this.show(sources[Number(this.picker.value)]);
    this.search.onkeydown = ({ key }) => void (key === "Enter" && this.findNext());
    const legend = span(
      "legend",
      STATES.map((state) => span(`swatch ${state}`, state)),
    );
    const toolbar = div("toolbar", this.picker, legend, this.search);
    this.element = element("section", "source", toolbar, this.lines.element);
  }

  update(selection: Selection, previous?: Selection): void {
    this.selection = selection;
    const { run } = this.links;
    const hasMoved = selection.node !== previous?.node || selection.event !== previous?.event;
    if (hasMoved) this.found = undefined;
    const node = hasMoved ? run.node(selection.node) : undefined;
    this.show(node?.source ?? this.source ?? run.sources[0]);
    if (node?.source === undefined) return;
    this.lines.reveal(node.source.lineAt(node.start));
    this.revealColumn(".chosen");
  }

  private revealColumn(selector: string): void {
    const list = this.lines.element;
    const left = list.querySelector<HTMLElement>(selector)?.offsetLeft ?? 0;
    if (left < list.scrollLeft || left > list.scrollLeft + list.clientWidth) {
      list.scrollLeft = left - list.clientWidth / 2;
    }
  }

  private show(source: SourceFile | undefined): void {
    if (source === undefined) return;
    if (source !== this.source) {
      this.source = source;
      const listed = new Set([...this.links.run.sources.slice(0, LISTED_SOURCES), source]);
      fill(
        this.picker,
        Array.from(listed, ({ id, name }) =>
          Object.assign(element("option", "", shortPath(name)), { value: id, title: name }),
        ),
      );
      this.picker.value = String(source.id);
      this.owners = ownersOf(source);
      this.eventsByLine = groupBy(this.links.run.events, (event) => {
        const node = this.links.run.node(event.node);
        return isNotable(event) && node?.source === source ? source.lineAt(node.start) : undefined;
      });
    }
    this.lines.show(source.lineStarts.length);
  }

  private findNext(): void {
    const { source, found } = this;
    const query = this.search.value;
    if (source === undefined) return;
    if (/^:\d+$/.test(query)) {
      const start = source.lineStarts[Number(query.slice(1)) - 1];
      this.found = start === undefined ? undefined : { source, start, end: start };
    } else {
      const offset = found?.source === source ? found.end : 0;
      this.found =
        query === "" ? undefined : findText(this.links.run.sources, query, source, offset);
    }
    this.search.classList.toggle("missing", this.found === undefined);
    this.show(this.found?.source ?? source);
    if (this.found === undefined) return;
    this.lines.reveal(this.found.source.lineAt(this.found.start));
    this.revealColumn("mark");
  }

  private drawLine(line: number): HTMLElement {
    const { run } = this.links;
    const source = this.source!;
    const [start, end] = [source.lineStarts[line], source.lineEnd(line)];
    const covers = (node: TreeNode | undefined): node is TreeNode =>
      node?.source === source && node.start <= end && node.end > start;
    const node = run.node(this.selection.node);
    const chosen = covers(node) ? node : undefined;
    const isFound = this.found?.source === source && source.lineAt(this.found.start) === line;
    const text = isFound
      ? this.drawText(start, end, this.found, "mark")
      : this.drawText(start, end, chosen, "span");
    const row = div("row", span("number", String(line + 1)), text);
    row.append(...this.drawBadges(line));
    row.classList.toggle("in-unit", covers(run.node(run.unit(this.selection.unit)?.node)));
    row.classList.toggle("selected", (!!chosen && chosen.start >= start) || isFound);
    return row;
  }

  private drawText(
    start: number,
    end: number,
    chosen: Pick<Match, "start" | "end"> | undefined,
    tag: "mark" | "span",
  ): Content {
    const wanted = Math.min((chosen?.start ?? 0) - LONGEST_LINE / 2, end - LONGEST_LINE);
    const from = Math.max(start, wanted);
    const to = Math.min(end, from + LONGEST_LINE);
    const gap = (length: number): Content =>
      length > 0 && span("faint", ` … ${counted(length, "characters")} … `);
    // A node of several lines is shown by its first, since a frame around each would be noise.
    const isFramed = chosen !== undefined && chosen.start >= from && chosen.end <= end;
    const [open, close] = isFramed ? [chosen.start, Math.min(chosen.end, to)] : [to, to];
    return [
      gap(from - start),
      this.drawRuns(from, open),
      isFramed && element(tag, tag === "span" ? "chosen" : "", this.drawRuns(open, close)),
      this.drawRuns(close, to),
      gap(end - to),
    ];
  }

  /** A link for each stretch that one node owns. The space around it stays uncoloured. */
  private drawRuns(from: number, to: number): Content {
    const runs: Content[] = [];
    for (let start = from, end = from; start < to; start = end) {
      while (end < to && this.owners[end] === this.owners[start]) end++;
      const text = this.source!.text.slice(start, end);
      const node = this.links.run.node(this.owners[start] - 1);
      const word = text.trim();
      if (node === undefined || word === "") {
        runs.push(text);
        continue;
      }
      const { name, state = "" } = node.form;
      const link = titled(
        `${name} ${state}`,
        this.links.to({ node: node.id }, `run ${state}`, word),
      );
      const before = text.length - text.trimStart().length;
      runs.push(text.slice(0, before), link, text.slice(before + word.length));
    }
    return runs;
  }

  /** A badge for each kind of event. Clicking it again goes on to the next of them. */
  private drawBadges(line: number): HTMLElement[] {
    const kinds = groupBy(this.eventsByLine.get(line) ?? [], ({ kind }) => kind);
    return Array.from(kinds.values(), (events) => {
      const current = events.findIndex(({ id }) => id === this.selection.event);
      const event = events[(current + 1) % events.length];
      const count = events.reduce((sum, each) => sum + (each.kind === "exit" ? each.count : 1), 0);
      const badge = this.links.toEvent(
        event,
        `badge ${event.kind}`,
        iconOf(event),
        formatCount(count),
      );
      return titled(
        `${this.links.run.unit(event.unit)?.name}: ${this.links.summarize(event)}`,
        badge,
      );
    });
  }
}

function isNotable(event: ShownEvent): boolean {
  return event.kind === "exit" ? !event.discards : event.kind !== "rewrite";
}
