/** A unit's JavaScript, with each exit tied to the source, and the PTX of its loops. */
import type { Remark } from "../../report";
import { type EventOf, isTranslation, type ShownEvent, type Unit } from "../model/run";
import { type Selection, selectEvent, type View } from "../model/selection";
import { button, type Content, div, fill, span, titled } from "../widgets/dom";
import { formatCount, oneLine } from "../widgets/format";
import { RowList } from "../widgets/row-list";
import { noUnit } from "./history";
import type { Links } from "./links";

type Listing = EventOf<"baseline" | "compilation" | "kernel">;

/** Each group is named after the class that colours it. */
const TOKENS = {
  javaScript:
    /(?<literal>"(?:[^"\\]|\\.)*"|\b\d[\w.]*)|\b(?<keyword>const|let|if|else|for|return|break|continue|function|new|typeof|instanceof|try|catch|throw)\b|\b(?<leave>exit_\d+)/g,
  ptx: /(?<faint>\/\/.*)|(?<literal>(?<![\w%$.])\d[\w.]*)|(?<keyword>(?<=^\s*(?:@\S+\s+)?)[a-z.][\w.]*)|\b(?<leave>FAIL)\b/g,
};

export class CodeView implements View {
  readonly element: HTMLElement;
  private readonly picker = div("toolbar");
  private readonly rows = new RowList("listing", "Code", (index) => this.drawLine(index));
  private listing: Listing | undefined = undefined;
  private lines: string[] = [];
  private firstLine = 0;
  private exits = new Map<string, Remark>();
  /** The exits that were taken from this code. */
  private taken: EventOf<"exit">[] = [];
  private selection!: Selection;

  constructor(private readonly links: Links) {
    this.element = div("code", this.picker, this.rows.element);
    // Only the rows in sight are on the page, so the browser's own "select all" would miss the rest.
    this.rows.element.addEventListener("keydown", (event) => {
      if (event.key !== "a" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      getSelection()!.selectAllChildren(this.rows.element);
    });
    document.addEventListener("copy", (event) => {
      const selection = getSelection()!;
      if (selection.isCollapsed || selection.anchorNode !== this.rows.element) return;
      event.preventDefault();
      event.clipboardData!.setData("text/plain", this.listing?.code ?? "");
    });
  }

  update(selection: Selection, previous?: Selection): void {
    this.selection = selection;
    const unit = this.links.run.unit(selection.unit);
    const own = unit?.events.filter(isListing) ?? [];
    const listing = listingFor(this.links.run.event(selection.event), own);
    const isNew = listing !== this.listing || previous === undefined;
    this.load(listing, unit);
    const choices = unit === undefined ? [] : [...own, ...this.kernelsIn(unit)];
    fill(
      this.picker,
      unit && span("subject", this.links.drawUnit(unit)),
      choices.map((each) => this.drawChoice(each)),
      listing?.code === undefined &&
        span("faint", unit ? whyNoCode(listing) : noUnit(this.links.run)),
      listing?.code !== undefined &&
        button("Copy", "Copy all of this code", () => navigator.clipboard.writeText(listing.code!)),
    );
    this.rows.show(this.lines.length);

    if (isNew) this.rows.element.scrollTop = 0;
    // A click on an exit selects its node, and must not scroll that exit away.
    const isClickInside = !isNew && this.links.origin.includes(this.element);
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
        event.kind === "exit" &&
        listing?.kind === "compilation" &&
        event.version === listing.version,
    );
  }

  /** The kernels of the unit's own loops, and of those in the functions that it inlines. */
  private kernelsIn(unit: Unit): Listing[] {
    const { nodes, units } = this.links.run;
    const top = nodes[unit.node];
    const notes = unit.events.flatMap((event) => (event.kind === "compilation" ? event.notes : []));
    const inlined = new Set(notes.map(({ callee }) => callee));
    const holds = (id: number): boolean =>
      (id >= top.id && id < top.next) || inlined.has(nodes[id].root);
    return units
      .filter((each) => each !== unit && each.kind === "offload" && holds(each.node))
      .flatMap(({ events }) => events.filter(isListing));
  }

  private drawChoice(listing: Listing): HTMLElement {
    const position = this.links.positionOf(this.links.run.node(listing.node)!);
    const { kind, version } = listing;
    const label = {
      kernel: `PTX ${position}`,
      baseline: `baseline #${version}`,
      compilation: `#${version}`,
    }[kind];
    const className = listing === this.listing ? "choice selected" : "choice";
    return this.links.to(selectEvent(listing), className, label);
  }

  private exitOn(line: string): Remark | undefined {
    return this.exits.get(/\bexit_\d+/.exec(line)?.[0] ?? "");
  }

  private timesTaken(exit: Remark): number {
    return this.taken.find(({ name }) => name === exit.name)?.count ?? 0;
  }

  private drawLine(index: number): HTMLElement {
    const line = this.lines[index];
    const text = highlight(line, this.listing!.kind === "kernel" ? TOKENS.ptx : TOKENS.javaScript);
    const row = div("row", span("number", String(this.firstLine + index + 1)), text);
    const exit = this.exitOn(line);
    if (exit === undefined) return row;
    const count = this.timesTaken(exit);
    const remark = span(
      "remark",
      count > 0 && span("taken", count === 1 ? "taken" : `taken ×${formatCount(count)}`),
      this.links.toNode(exit.node),
      ` ${oneLine(exit.message)}`,
    );
    row.append(titled(exit.hostLocation ?? "", remark));
    row.classList.toggle("left-here", count > 0);
    row.classList.toggle("selected", exit.node !== undefined && exit.node === this.selection.node);
    return row;
  }
}

function isListing(event: ShownEvent): event is Listing {
  return isTranslation(event) || event.kind === "kernel";
}

/** The listing that an event is or belongs to, and otherwise the best that the unit has had. */
function listingFor(event: ShownEvent | undefined, own: readonly Listing[]): Listing | undefined {
  const optimized = own.filter(({ kind }) => kind !== "baseline");
  const isOwn = event?.unit === own[0]?.unit;
  return (
    own.find((each) => each === event) ??
    optimized.find(({ version }) => isOwn && version === event?.version) ??
    optimized.at(-1) ??
    own.at(-1)
  );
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
