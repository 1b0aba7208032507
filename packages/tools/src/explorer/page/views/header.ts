import { type EventKind, PLURALS } from "../../report";
import { isTranslation } from "../model/run";
import type { View } from "../model/selection";
import { div, element, fill, lines, span } from "../widgets/dom";
import { counted, formatTime } from "../widgets/format";
import type { Links } from "./links";

/** The totals, which are also the legend of the icons; how the run ended; and what is missing. */
export class Header implements View {
  readonly element = element("header", "");

  constructor(private readonly links: Links) {}

  update(): void {
    const { events, title, totals, ending, milliseconds, omissions } = this.links.run.report;
    const kinds = (Object.keys(PLURALS) as EventKind[]).filter((kind) => totals[kind] > 0);
    const compiling = events.reduce(
      (sum, event) => sum + (isTranslation(event) ? event.milliseconds : 0),
      0,
    );
    const outcome = `${ending.isError ? "failed" : ending.message} after ${formatTime(milliseconds)}`;
    fill(
      this.element,
      div(
        "summary",
        element("h1", "", title),
        span("faint outcome", outcome),
        compiling > 0 && span("total", span("icon busy"), `${formatTime(compiling)} compiling`),
        kinds.map((kind) =>
          span("total", span(`icon ${kind}`), counted(totals[kind], PLURALS[kind])),
        ),
      ),
      ending.isError &&
        div("notice error", lines(ending.message), " ", this.links.toNode(ending.node)),
      omissions.length > 0 &&
        div("notice", `To stay small, this page leaves out ${omissions.join(", ")}.`),
    );
  }
}
