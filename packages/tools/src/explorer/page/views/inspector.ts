/** All that is known of the selected node. */
import type { Specialization } from "../../report";
import type { TreeNode } from "../model/run";
import { type Selection, selectUnit, type View } from "../model/selection";
import { type Content, div, element, fill, span, titled } from "../widgets/dom";
import { formatTime, oneLine } from "../widgets/format";
import { iconOf, type Links } from "./links";

const SHOWN_ANCESTORS = 3;
const SHOWN_EVENTS = 200;

export class Inspector implements View {
  readonly element = Object.assign(element("section", "inspector"), { tabIndex: -1 });

  constructor(private readonly links: Links) {}

  update(selection: Selection, previous?: Selection): void {
    const node = this.links.run.node(selection.node);
    const hint = "Click the source to see a node's specializations and caches.";
    fill(this.element, node === undefined ? div("hint", hint) : this.describe(node));
    if (selection.node !== previous?.node) this.element.scrollTop = 0;
  }

  private describe(node: TreeNode): Content {
    const { links } = this;
    const { name, state, specializations, fields } = node.form;
    const units = links.run.unitsAround(node);
    const row = (title: string, content: readonly Content[]): Content =>
      content.length > 0 && [element("dt", "", title), element("dd", "", content)];
    return [
      div(
        "heading",
        element("h2", "", name),
        state && span(`swatch ${state}`, state),
        span("faint", links.positionOf(node)),
        links.run.isInTree(node)
          ? links.to({ tab: "tree" }, "action", "Show in tree")
          : span("faint", "not in the tree as shown"),
      ),
      element(
        "dl",
        "",
        row("specializations", specializations.map(drawSpecialization)),
        row("caches", specializations.flatMap(drawEntries)),
        row(
          "fields",
          fields.map((field) => span("fact", field)),
        ),
        row("events", this.drawEvents(node)),
        row("inside", this.drawAncestors(node)),
        row(
          "units",
          units.map((unit) =>
            links.to({ ...selectUnit(unit), tab: "history" }, "item", links.drawUnit(unit)),
          ),
        ),
      ),
    ];
  }

  private drawAncestors(node: TreeNode): Content[] {
    const found: Content[] = [];
    for (let each = node.parent; each && found.length < SHOWN_ANCESTORS; each = each.parent) {
      found.push(this.links.to({ node: each.id }, "item", each.form.name));
    }
    return found;
  }

  private drawEvents(node: TreeNode): Content[] {
    const { links } = this;
    const events = links.run.events.filter(
      (event) => event.node === node.id && !(event.kind === "exit" && event.discards),
    );
    const rows = events.slice(0, SHOWN_EVENTS).map((event) => {
      const unit = links.run.unit(event.unit);
      const text =
        unit === undefined
          ? oneLine(event.message)
          : [links.drawUnit(unit), " ", links.summarize(event)];
      return links.toEvent(event, "row", span("time", formatTime(event.time)), iconOf(event), text);
    });
    const rest = events.length - rows.length;
    return rest === 0 ? rows : [...rows, div("faint", `and ${rest} more, under Events`)];
  }
}

function drawSpecialization({ name, status }: Specialization): HTMLElement {
  return titled(status, span(`fact ${status}`, name));
}

function drawEntries({ name, entries }: Specialization): HTMLElement[] {
  return entries.map((entry) => div("entry", span("faint", `${name} `), entry));
}
