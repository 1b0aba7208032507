/** A unit's JavaScript, with each exit tied to the source, and the PTX of its loops. */
import type { Remark } from "../../report";
import type { EventOf, ShownEvent, Unit } from "../model/run";
import { type Selection, selectEvent, type View } from "../model/selection";
import { type Content, div, fill, span, titled } from "../widgets/dom";
import { formatCount } from "../widgets/format";
import { RowList } from "../widgets/row-list";
import { noUnit } from "./history";
import type { Links } from "./links";

type Listing = EventOf<"compilation" | "kernel">;

/** Each group is named after the class that colours it. */
const TOKENS = {
  compilation:
    /(?<literal>"(?:[^"\\]|\\.)*"|\b\d[\w.]*)|\b(?<keyword>const|let|if|else|for|return|break|continue|function|new|typeof|instanceof|try|catch|throw)\b|\b(?<leave>exit_\d+)/g,
  kernel:
    /(?<faint>\/\/.*)|(?<literal>(?<![\w%$.])\d[\w.]*)|(?<keyword>(?<=^\s*(?:@\S+\s+)?)[a-z.][\w.]*)|\b(?<leave>FAIL)\b/g,
};

export class CodeView implements View {
  readonly element: HTMLElement;
  private readonly picker = div("toolbar");
  private readonly rows = new RowList("listing", (index) => this.drawLine(index));
  private listing: Listing | undefined = undefined;
  private lines: string[] = [];
  private firstLine = 0;
  private exits = new Map<string, Remark>();
  /** The exits that were taken from this code. */
  private taken: EventOf<"exit">[] = [];
  private selection!: Selection;

  constructor(private readonly links: Links) {
    this.element = div("code", this.picker, this.rows.element);
  }

  update(selection: Selection, previous?: Selection): void {
    this.selection = selection;
    const unit = this.links.run.unit(selection.unit);
    const own = unit?.events.filter(isListing) ?? [];
    const listing = own.findLast(({ id }) => id <= (selection.event ?? Infinity)) ?? own.at(0);
    const isNew = listing !== this.listing || previous === undefined;
    this.load(listing, unit);
    const choices = unit === undefined ? [] : [...own, ...this.kernelsIn(unit)];
    fill(
      this.picker,
      unit && span("subject", unit.name),
      choices.map((each) => this.drawChoice(each)),
      listing?.code === undefined &&
        span("faint", unit ? whyNoCode(listing) : noUnit(this.links.run)),
    );
    this.rows.show(this.lines.length);

    if (isNew) this.rows.element.scrollTop = 0;
    // A click on an exit selects its node, and must not scroll that exit away.
    const isClickInside = !isNew && this.element.matches(":hover");
    if (!isClickInside) this.rows.reveal(this.mostTellingLine());
  }

  /** An exit that guards the selected node, best one that was taken; or else any taken one. */
  private mostTellingLine(): number {
    const scores = this.lines.map((line) => {
      const exit = this.exitOn(line);
      return exit
        ? 2 * Number(exit.node === this.selection.node) + Number(this.timesTaken(exit) > 0)
        : 0;
    });
    const best = scores.reduce((a, b) => Math.max(a, b), 1);
    return scores.indexOf(best);
  }

  private load(listing: Listing | undefined, unit: Unit | undefined): void {
    this.listing = listing;
    const lines = listing?.code?.trimEnd().split("\n") ?? [];
    // What comes before the function only gives names to its constants.
    this.firstLine = Math.max(
      0,
      lines.findIndex((line) => line.startsWith("return (function")),
    );
    this.lines = lines.slice(this.firstLine);
    const exits = listing?.kind === "compilation" ? listing.exits : [];
    this.exits = new Map(exits.map((exit) => [exit.name, exit]));
    this.taken = (unit?.events ?? []).filter(
      (event): event is EventOf<"exit"> =>
        event.kind === "exit" && event.version === listing?.version,
    );
  }

  /** The kernels of the unit's own loops, and of those in the functions that it inlines. */
  private kernelsIn(unit: Unit): Listing[] {
    const { nodes, units } = this.links.run;
    const top = nodes[unit.node];
    const notes = unit.events.flatMap((event) => (event.kind === "compilation" ? event.notes : []));
    const inlined = new Set(
      notes.filter(({ name }) => name === "inlined").map((note) => note.message),
    );
    const holds = (id: number): boolean =>
      (id >= top.id && id < top.next) || inlined.has(nodes[nodes[id].root].label);
    return units
      .filter((each) => each !== unit && each.kind === "offload" && holds(each.node))
      .flatMap(({ events }) => events.filter(isListing));
  }

  private drawChoice(listing: Listing): HTMLElement {
    const position = this.links.positionOf(this.links.run.node(listing.node)!);
    const label = listing.kind === "kernel" ? `PTX ${position}` : `#${listing.version}`;
    const className = listing === this.listing ? "choice selected" : "choice";
    return this.links.to(selectEvent(listing), className, label);
  }

  private exitOn(line: string): Remark | undefined {
    return this.exits.get(/\bexit_\d+/.exec(line)?.[0] ?? "");
  }

  private timesTaken(exit: Remark): number {
    const same = ({ node, hostLocation, message }: ShownEvent): boolean =>
      node === exit.node && hostLocation === exit.hostLocation && message === exit.message;
    return this.taken.find(same)?.count ?? 0;
  }

  private drawLine(index: number): HTMLElement {
    const line = this.lines[index];
    const text = highlight(line, TOKENS[this.listing!.kind]);
    const row = div("row", span("number", String(this.firstLine + index + 1)), text);
    const exit = this.exitOn(line);
    if (exit === undefined) return row;
    const count = this.timesTaken(exit);
    const remark = span(
      "remark",
      count > 0 && span("taken", count === 1 ? "taken" : `taken ×${formatCount(count)}`),
      this.links.toNode(exit.node),
      ` ${exit.message}`,
    );
    row.append(titled(exit.hostLocation ?? "", remark));
    row.classList.toggle("left-here", count > 0);
    row.classList.toggle("selected", exit.node !== undefined && exit.node === this.selection.node);
    return row;
  }
}

function isListing(event: ShownEvent): event is Listing {
  return event.kind === "compilation" || event.kind === "kernel";
}

function whyNoCode(listing: Listing | undefined): string {
  return listing === undefined ? "has no code: see its history" : "This code was left out.";
}

function highlight(line: string, tokens: RegExp): Content {
  const parts: Content[] = [];
  let end = 0;
  for (const match of line.matchAll(tokens)) {
    const [className] = Object.entries(match.groups!).find(([, text]) => text !== undefined)!;
    parts.push(line.slice(end, match.index), span(className, match[0]));
    end = match.index + match[0].length;
  }
  return [parts, line.slice(end)];
}
