/** All events in their order, to filter by kind and by text. */
import { type EventKind, PLURALS } from "../../report";
import type { ShownEvent } from "../model/run";
import { type Selection, selectEvent, type View } from "../model/selection";
import { div, element, searchBox, span } from "../widgets/dom";
import { formatTime } from "../widgets/format";
import { RowList } from "../widgets/row-list";
import { iconOf, type Links } from "./links";

export class EventsView implements View {
  readonly element: HTMLElement;
  private readonly rows = new RowList("log", "Events", (index) => this.drawRow(this.shown[index]));
  private readonly search = searchBox("Filter");
  private readonly boxes = new Map<EventKind, HTMLInputElement>();
  private shown: readonly ShownEvent[];
  private selection!: Selection;

  constructor(private readonly links: Links) {
    this.shown = links.run.events;
    const kinds = Object.keys(PLURALS) as EventKind[];
    const labels = kinds
      .filter((kind) => links.run.report.totals[kind] > 0)
      .map((kind) => {
        const box = Object.assign(element("input", ""), { type: "checkbox", checked: true });
        this.boxes.set(kind, box);
        return element("label", "", box, PLURALS[kind]);
      });
    const toolbar = div("toolbar", labels, this.search);
    toolbar.oninput = () => this.filter();
    this.element = div("events", toolbar, this.rows.element);
  }

  update(selection: Selection, previous?: Selection): void {
    this.selection = selection;
    this.rows.show(this.shown.length);
    if (selection.event === previous?.event) return;
    this.rows.reveal(this.shown.findIndex(({ id }) => id === selection.event));
  }

  private filter(): void {
    const query = this.search.value.toLowerCase();
    const matches = (event: ShownEvent): boolean =>
      query === "" || this.columnsOf(event).join(" ").toLowerCase().includes(query);
    this.shown = this.links.run.events.filter(
      (event) => this.boxes.get(event.kind)!.checked && matches(event),
    );
    this.rows.show(this.shown.length);
  }

  private columnsOf(event: ShownEvent): [subject: string, summary: string, position: string] {
    const { run } = this.links;
    const node = run.node(event.node);
    const subject = run.unit(event.unit)?.name ?? run.node(node?.root)?.label ?? "";
    return [subject, this.links.summarize(event), node ? this.links.positionOf(node) : ""];
  }

  private drawRow(event: ShownEvent): HTMLElement {
    const [subject, summary, position] = this.columnsOf(event);
    return this.links.to(
      selectEvent(event),
      event.id === this.selection.event ? "row selected" : "row",
      span("time", formatTime(event.time)),
      iconOf(event),
      span("subject", subject),
      ` ${summary} `,
      span("faint", position),
    );
  }
}
