/** The life of one unit: each compilation, and why it did not last. */
import type { Change, Remark } from "../../report";
import { groupBy } from "../model/lists";
import type { EventOf, Run, ShownEvent, Unit } from "../model/run";
import { type Selection, selectEvent, selectUnit, type View } from "../model/selection";
import { type Content, div, element, fill, lines, span } from "../widgets/dom";
import { counted, formatCount, formatTime } from "../widgets/format";
import { iconOf, type Links } from "./links";

const SHOWN_INLININGS = 8;

/** Beyond these, only those around the selected one are shown. */
const SHOWN_STEPS = 300;

export function noUnit({ units }: Run): string {
  return units.length === 0
    ? "Nothing was compiled in this run."
    : "Choose a unit in the timeline.";
}

export class HistoryView implements View {
  private readonly heading = div("toolbar");
  private readonly steps = Object.assign(div("steps"), { tabIndex: -1 });
  readonly element = div("history", this.heading, this.steps);

  constructor(private readonly links: Links) {}

  update(selection: Selection, previous?: Selection): void {
    const unit = this.links.run.unit(selection.unit);
    if (unit === undefined) {
      fill(this.steps);
      return fill(this.heading, span("faint", noUnit(this.links.run)));
    }
    const steps = unit.events.filter(
      (event) => !(event.kind === "exit" && event.discards && event.count === 1),
    );
    const chosen = steps.findIndex(({ id }) => id >= (selection.event ?? Infinity));
    const first = Math.max(0, Math.min(chosen - SHOWN_STEPS / 2, steps.length - SHOWN_STEPS));
    const shown = steps.slice(first, first + SHOWN_STEPS);
    const rest = steps.length - shown.length;
    fill(this.heading, this.drawHeading(unit));
    fill(
      this.steps,
      shown.map((event) => this.drawStep(event, event === steps[chosen], unit)),
      rest > 0 && div("hint", `Events lists ${formatCount(rest)} more.`),
    );
    if (selection.unit !== previous?.unit) this.steps.scrollTop = 0;
    const step = this.steps.querySelector<HTMLElement>(".selected");
    const isClickInside = previous !== undefined && this.links.origin.includes(this.steps);
    if (step !== null && selection.event !== previous?.event && !isClickInside) this.reveal(step);
  }

  /** `scrollIntoView` would move the whole page of a narrow window too. */
  private reveal({ offsetTop, offsetHeight }: HTMLElement): void {
    const { scrollTop, clientHeight } = this.steps;
    const least = Math.max(scrollTop, offsetTop + offsetHeight - clientHeight);
    this.steps.scrollTop = Math.min(least, offsetTop);
  }

  private drawHeading(unit: Unit): Content {
    const about = {
      function: `called with ${counted(unit.arity ?? 0, "arguments")}`,
      loop: "compiled while it ran",
      offload: "considered for the GPU or for threads",
    };
    return [
      this.links.to(selectUnit(unit), "subject", this.links.drawUnit(unit)),
      span("faint", about[unit.kind]),
    ];
  }

  private drawStep(event: ShownEvent, isChosen: boolean, unit: Unit): HTMLElement {
    const [title, ...details] = this.describe(event, isChosen, unit);
    const hasCode = "code" in event && event.code !== undefined;
    const language = event.kind === "kernel" ? "PTX" : "JavaScript";
    return div(
      `step ${event.kind} ${isChosen ? "selected" : ""}`,
      span("time", formatTime(event.time)),
      iconOf(event),
      div(
        "body",
        div(
          "heading",
          this.links.to(selectEvent(event), "title", title),
          hasCode && this.links.to({ ...selectEvent(event), tab: "code" }, "action", language),
        ),
        details,
      ),
    );
  }

  /** A title, then details. */
  private describe(event: ShownEvent, isChosen: boolean, unit: Unit): Content[] {
    const strong = (text: string): Content => [element("b", "", text), " "];
    switch (event.kind) {
      case "baseline":
        return [
          [strong(`Baseline code #${event.version}`), drawCost(event)],
          event.message !== "" && div("", span("faint", "again, as "), lines(event.message)),
        ];
      case "compilation": {
        const title = [strong(`Compiled #${event.version}`), drawCost(event)];
        const before = unit.events.filter(({ version }) => version === event.version - 1);
        const sleptThrough =
          event.version > 1 && !before.some(({ kind }) => kind === "invalidation");
        return [
          title,
          sleptThrough &&
            div("faint", "An assumption broke while the earlier code was not in use."),
          this.drawInlinings(event.notes),
          // Those of discarded code would bury the reasons why it was discarded.
          this.drawNotes(event, isChosen || event.version === unit.versions),
        ];
      }
      case "invalidation":
        return [[strong("Discarded:"), lines(this.links.reasonOf(event))], this.drawCause(event)];
      case "exit": {
        const title = event.count === 1 ? "Exit:" : `${counted(event.count, "exits")}:`;
        return [[strong(title), lines(event.message)], this.drawPlace("at", event)];
      }
      case "bailout":
        return [[strong("Not optimized:"), lines(event.message)]];
      default:
        return [lines(event.message)];
    }
  }

  private drawCause(event: EventOf<"invalidation">): Content {
    const words = { exit: "at", rewrite: "at", assumption: "while running" };
    return [this.drawPlace(words[event.cause], event), event.change && drawChange(event.change)];
  }

  private drawPlace(word: string, event: ShownEvent): Content {
    const { run } = this.links;
    const node = run.node(event.node);
    if (node === undefined) return undefined;
    const isElsewhere =
      node.source && node.parent && node.root !== run.nodes[run.unit(event.unit)!.node].root;
    return div(
      "",
      span("faint", `${word} `),
      this.links.toNode(node.id, event),
      isElsewhere && [span("faint", " in "), run.nodes[node.root].label],
      drawHost(event.hostLocation),
    );
  }

  private drawInlinings(notes: readonly Remark[]): Content {
    const { links } = this;
    const callees = Array.from(
      groupBy(notes, ({ callee }) => callee),
      ([callee, sites]) =>
        links.to(
          { node: sites[0].node },
          "item",
          links.drawUnit({ name: sites[0].message, node: callee }),
          sites.length > 1 && ` ×${sites.length}`,
        ),
    );
    const rest = callees.splice(SHOWN_INLININGS);
    return [
      callees.length > 0 && div("", span("kind", "inlined"), callees),
      rest.length > 0 && folded(`${rest.length} more`, false, rest),
    ];
  }

  private drawNotes(event: EventOf<"compilation">, isOpen: boolean): Content {
    const others = event.notes.filter(({ name }) => name !== "inlined");
    if (others.length === 0) return undefined;
    const kinds = groupBy(others, ({ name }) => name);
    const counts = Array.from(kinds, ([name, { length }]) => counted(length, `${name}s`));
    const rows = others.map(({ name, message, node, hostLocation }) =>
      div(
        "note",
        span(`kind ${name}`, name),
        lines(message),
        " ",
        this.links.toNode(node, event),
        drawHost(hostLocation),
      ),
    );
    return folded(`left in the code: ${counts.join(", ")}`, isOpen, rows);
  }
}

function drawCost({ milliseconds, characters }: EventOf<"baseline" | "compilation">): Content {
  return span("faint", `in ${formatTime(milliseconds)}, to ${counted(characters, "characters")}`);
}

function folded(summary: string, open: boolean, content: Content): HTMLElement {
  return Object.assign(element("details", "", element("summary", "faint", summary), content), {
    open,
  });
}

function drawHost(location: string | undefined): Content {
  return location !== undefined && [" ", span("host", location)];
}

/** What a node kept, dropped and learned. Of its many fields, only those that changed. */
function drawChange({ before, after }: Change): Content {
  const [old, now] = [before, after].map(({ cases, fields }) => [...cases, ...fields]);
  const lost = old.filter((fact) => !now.includes(fact));
  const learned = now.filter((fact) => !old.includes(fact));
  if (lost.length + learned.length === 0) return undefined;
  return div(
    "change",
    after.cases.filter((fact) => old.includes(fact)).map((fact) => span("fact", fact)),
    lost.map((fact) => element("del", "fact", fact)),
    learned.map((fact) => element("ins", "fact", fact)),
  );
}
