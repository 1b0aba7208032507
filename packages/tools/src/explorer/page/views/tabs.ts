import { type Selection, type Tab, TABS, type View } from "../model/selection";
import { div, element, fill } from "../widgets/dom";
import type { Links } from "./links";

/** Shows one of several views. */
export class Tabs implements View {
  private readonly bar = element("nav", "");
  private readonly panel = Object.assign(div("panel"), { tabIndex: -1 });
  readonly element = element("section", "tabs", this.bar, this.panel);

  constructor(
    private readonly links: Links,
    private readonly views: Readonly<Record<Tab, View>>,
  ) {}

  update(selection: Selection, previous?: Selection): void {
    fill(
      this.bar,
      TABS.map((tab) => this.links.to({ tab }, tab === selection.tab ? "selected" : "", tab)),
    );
    const view = this.views[selection.tab];
    const isNew = selection.tab !== previous?.tab;
    if (isNew) fill(this.panel, view.element);
    view.update(selection, isNew ? undefined : previous);
  }
}
