/** The page's script. Every click is a link that changes the selection, and all views follow that. */
import type { Report } from "../report";
import { Run } from "./model/run";
import { currentSelection, type Selection, type View } from "./model/selection";
import { CodeView } from "./views/code";
import { EventsView } from "./views/events";
import { Header } from "./views/header";
import { HistoryView } from "./views/history";
import { Inspector } from "./views/inspector";
import { Links } from "./views/links";
import { SourceView } from "./views/source";
import { Tabs } from "./views/tabs";
import { Timeline } from "./views/timeline";
import { TreeView } from "./views/tree";
import { UnitsView } from "./views/units";

const run = new Run(JSON.parse(document.getElementById("report")!.textContent) as Report);
let selection = currentSelection(run);
const links = new Links(run, () => selection);
const timeline = new Timeline(links);
const source = new SourceView(links);
const inspector = new Inspector(links);
const tabs = new Tabs(links, {
  history: new HistoryView(links),
  code: new CodeView(links),
  units: new UnitsView(links),
  tree: new TreeView(links),
  events: new EventsView(links),
});
const views: readonly View[] = [new Header(links), timeline, source, tabs, inspector];

document.title = `${run.report.title} · Perigord explorer`;
document.body.replaceChildren(...views.map((view) => view.element));
for (const view of views) view.update(selection);

// Enter on a link is a click too.
addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  if (link === null || event.ctrlKey || event.metaKey || event.shiftKey) return;
  links.origin = event.composedPath();
  if (link.hash !== location.hash) return;
  event.preventDefault();
  follow();
});
addEventListener("hashchange", follow);

function follow(): void {
  const link = links.origin.find((each) => each instanceof HTMLAnchorElement);
  const previous = selection;
  selection = currentSelection(run);
  for (const view of views) {
    // What a link names is shown even if it was selected before, since it may have scrolled away.
    const showsAnew =
      link !== undefined && !link.closest("nav") && !links.origin.includes(view.element);
    const forgotten = { ...previous, node: undefined, event: undefined };
    view.update(selection, showsAnew ? forgotten : previous);
  }
  // In a narrow window the views stand below each other.
  if (link !== undefined) answerTo(link, previous).element.scrollIntoView({ block: "nearest" });
  links.origin = [];
}

/** The view in which a link's effect shows. */
function answerTo(link: HTMLElement, previous: Selection): View {
  if (link.matches(".run")) return inspector;
  if (link.matches(".place")) return source;
  const isForTabs =
    selection.tab !== previous.tab ||
    link.matches(".badge, .choice, .action, .title, .selected:not(.row)") ||
    links.origin.includes(timeline.element);
  return isForTabs ? tabs : source;
}
