/** What is selected is kept in the address, so that links, Back and bookmarks just work. */
import { isTrouble, type Run, type ShownEvent, type Unit } from "./run";

export const TABS = ["history", "code", "units", "tree", "events"] as const;
export type Tab = (typeof TABS)[number];

export interface Selection {
  readonly tab: Tab;
  readonly unit?: number;
  readonly event?: number;
  readonly node?: number;
}

/** A part of the page. `previous` is absent when the view has just appeared. */
export interface View {
  readonly element: HTMLElement;
  update(selection: Selection, previous?: Selection): void;
}

export function currentSelection(run: Run): Selection {
  const fields = new URLSearchParams(location.hash.slice(1));
  const tab = TABS.find((each) => each === fields.get("tab"));
  if (tab === undefined) return firstSelection(run);
  const id = (name: string): number | undefined =>
    fields.has(name) ? Number(fields.get(name)) : undefined;
  return {
    tab,
    unit: run.unit(id("unit"))?.id,
    event: run.event(id("event"))?.id,
    node: run.node(id("node"))?.id,
  };
}

export function addressOf(selection: Selection): string {
  const fields = Object.entries(selection).filter(([, value]) => value !== undefined);
  return `#${fields.map(([name, value]) => `${name}=${value}`).join("&")}`;
}

export function selectEvent({ id, unit, node }: ShownEvent): Partial<Selection> {
  return { event: id, ...(unit !== undefined && { unit }), ...(node !== undefined && { node }) };
}

export function selectUnit({ id, node }: Unit): Partial<Selection> {
  return { unit: id, node, event: undefined };
}

/** The page opens on the unit that had the most trouble, and on the last of that. */
function firstSelection(run: Run): Selection {
  const unit = run.rankedUnits.at(0);
  if (unit === undefined) return { tab: "tree", node: run.report.ending.node };
  const trouble = unit.events.findLast(isTrouble);
  return { tab: "history", ...selectUnit(unit), ...(trouble && selectEvent(trouble)) };
}
