/** The page's script. Every click is a link that changes the selection, and all views follow that. */
import type { Report } from "../report";
import { Run } from "./model/run";
import { currentSelection, type View } from "./model/selection";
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

const run = new Run(JSON.parse(document.getElementById("report")!.textContent) as Report);
let selection = currentSelection(run);
const links = new Links(run, () => selection);
const views: readonly View[] = [
  new Header(links),
  new Timeline(links),
  new SourceView(links),
  new Inspector(links),
  new Tabs(links, {
    history: new HistoryView(links),
    code: new CodeView(links),
    tree: new TreeView(links),
    events: new EventsView(links),
  }),
];

document.title = `${run.report.title} · Perigord explorer`;
document.body.replaceChildren(...views.map((view) => view.element));
for (const view of views) view.update(selection);

addEventListener("hashchange", () => {
  const previous = selection;
  selection = currentSelection(run);
  for (const view of views) view.update(selection, previous);
});
