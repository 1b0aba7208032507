/** A lane for each unit: a bar while it has code of each tier, and a mark for all that happens to it. */
import { STATES } from "../../report";
import { groupBy } from "../model/lists";
import { type EventOf, isTranslation, type ShownEvent, type Unit } from "../model/run";
import { type Selection, selectUnit, type View } from "../model/selection";
import { TimeScale } from "../model/time-scale";
import { button, type Content, div, element, fill, span, titled } from "../widgets/dom";
import { counted, formatTime } from "../widgets/format";
import { RowList } from "../widgets/row-list";
import { iconOf, type Links } from "./links";

/** Marks of one kind that would be closer than this are drawn as one. */
const MARK_PIXELS = 3;
const TICK_PIXELS = 110;
const LARGEST_ZOOM = 64;

export class Timeline implements View {
  readonly element: HTMLElement;
  private readonly scale: TimeScale;

  private readonly lanes = new RowList("lanes", "Timeline", (index) => this.drawLane(index));
  private readonly axis = div("track");
  private readonly rewriteTrack = div("track");
  private selection!: Selection;
  private zoom = 1;
  /** Each starts with the rewrite to the latest state. */
  private rewriteGroups: ShownEvent[][] = [];

  constructor(private readonly links: Links) {
    this.scale = new TimeScale(links.run);

    const controls = div(
      "label",
      titled(
        "Long gaps between events are drawn shorter",
        span("name faint", "time, gaps shortened"),
      ),
      button("−", "Zoom out", () => this.setZoom(this.zoom / 2)),
      button("+", "Zoom in", () => this.setZoom(this.zoom * 2)),
    );
    this.lanes.element.prepend(
      div(
        "lane-heads",
        div("lane axis", controls, this.axis),
        div("lane", div("label faint", "rewrites"), this.rewriteTrack),
      ),
    );
    this.element = element("section", "timeline", this.lanes.element);
    new ResizeObserver(() => this.resize()).observe(this.axis);
  }

  update(selection: Selection, previous?: Selection): void {
    this.selection = selection;
    this.draw();
    const { rankedUnits } = this.links.run;
    if (selection.unit !== previous?.unit) {
      this.lanes.reveal(rankedUnits.findIndex(({ id }) => id === selection.unit));
    }
    if (selection.event !== previous?.event && this.zoom > 1) this.centre();
  }

  private setZoom(zoom: number): void {
    this.zoom = Math.min(Math.max(zoom, 1), LARGEST_ZOOM);
    this.element.style.setProperty("--zoom", String(this.zoom));
    this.centre();
  }

  private centre(): void {
    const { clientWidth } = this.lanes.element;
    const room = clientWidth - this.axis.offsetLeft;
    this.lanes.element.scrollLeft = (this.cursor() ?? 0) * this.axis.clientWidth - room / 2;
  }

  private cursor(): number | undefined {
    const event = this.links.run.event(this.selection.event);
    return event && this.scale.positionOf(event.time);
  }

  private resize(): void {
    const count = Math.floor(this.axis.clientWidth / TICK_PIXELS);
    const ticks = Array.from({ length: count }, (_, index) => this.scale.timeAt(index / count));
    fill(
      this.axis,
      ticks.map((time) => this.place(span("tick", formatTime(time)), time)),
    );
    const rank = ({ state }: EventOf<"rewrite">): number => STATES.indexOf(state);
    const rewrites = this.links.run.events.filter((event) => event.kind === "rewrite");
    this.rewriteGroups = this.cluster(rewrites).map((group) =>
      group.sort((a, b) => rank(b) - rank(a)),
    );
    this.draw();
  }

  private draw(): void {
    this.element.style.setProperty("--cursor", `${100 * (this.cursor() ?? -1)}%`);
    fill(
      this.rewriteTrack,
      this.rewriteGroups.map((group) => this.drawMark(group)),
    );
    this.lanes.show(this.links.run.rankedUnits.length);
  }

  private drawLane(index: number): HTMLElement {
    const unit = this.links.run.rankedUnits[index];
    const tab = this.selection.tab === "code" ? "code" : "history";
    const label = this.links.to(
      { ...selectUnit(unit), tab },
      "label",
      this.links.drawUnit(unit),
      unit.versions > 1 && span("count", `×${unit.versions}`),
    );
    // An exit that discards code is drawn as that discard.
    const marked = unit.events.filter(
      (event) => !isTranslation(event) && !(event.kind === "exit" && event.discards),
    );
    const marks = this.cluster(marked).map((group) => this.drawMark(group));
    const className = unit.id === this.selection.unit ? "lane selected" : "lane";
    return div(className, label, div("track", this.drawBars(unit), marks));
  }

  /** Each of `turns` that makes code has a bar until the next. */
  private drawTier(turns: readonly ShownEvent[]): Content {
    const { links } = this;
    return turns.map((event, index) => {
      if (!isTranslation(event)) return undefined;
      const { kind, time, milliseconds, version } = event;
      const end = turns[index + 1]?.time ?? links.run.report.milliseconds;
      const title = `${links.summarize(event)}: took ${formatTime(milliseconds)}, and lasted ${formatTime(end - time)}`;
      const label = kind === "compilation" && span("", `#${version}`);
      return [
        this.place(
          titled(title, links.toEvent(event, `bar busy ${kind}`)),
          time - milliseconds,
          time,
        ),
        this.place(titled(title, links.toEvent(event, `bar ${kind}`, label)), time, end),
      ];
    });
  }

  private drawBars({ events }: Unit): Content {
    const bars = [
      this.drawTier(events.filter(({ kind }) => kind === "baseline")),
      this.drawTier(events.filter(({ kind }) => kind === "compilation" || kind === "invalidation")),
    ];
    const repeats = events.map(
      (event) =>
        event.kind === "exit" &&
        event.count > 1 &&
        this.place(span("repeats"), event.time, event.lastTime),
    );
    return [bars, repeats];
  }

  private drawMark({ 0: event, length }: readonly ShownEvent[]): HTMLElement {
    const others = length > 1 ? `, and ${counted(length - 1, "others")}` : "";
    const title = `${formatTime(event.time)}: ${this.links.summarize(event)}${others}`;
    const mark = this.links.toEvent(event, `mark ${event.kind}`, iconOf(event));
    mark.tabIndex = -1;
    return this.place(titled(title, mark), event.time);
  }

  private cluster<E extends ShownEvent>(events: readonly E[]): E[][] {
    const slots = this.axis.clientWidth / MARK_PIXELS;
    const slotOf = ({ kind, time }: E): string =>
      `${kind} ${Math.floor(this.scale.positionOf(time) * slots)}`;
    return [...groupBy(events, slotOf).values()];
  }

  private place(made: HTMLElement, start: number, end?: number): HTMLElement {
    const left = 100 * this.scale.positionOf(start);
    made.style.left = `${left}%`;
    if (end !== undefined) made.style.width = `${100 * this.scale.positionOf(end) - left}%`;
    return made;
  }
}
