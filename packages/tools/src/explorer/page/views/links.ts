import { addressOf, type Selection, selectEvent } from "../model/selection";
import type { EventOf, Run, ShownEvent, TreeNode, Unit } from "../model/run";
import { type Content, element, span, titled } from "../widgets/dom";
import { oneLine, shortPath } from "../widgets/format";

const LONGEST_EXCERPT = 48;

/** Makes the links and phrases that all views share. A link changes a part of the selection. */
export class Links {
  /** What the link that is being followed lies in. It is empty for Back and Forward. */
  origin: readonly EventTarget[] = [];

  constructor(
    readonly run: Run,
    private readonly current: () => Selection,
  ) {}

  to(change: Partial<Selection>, className: string, ...content: Content[]): HTMLAnchorElement {
    const href = addressOf({ ...this.current(), ...change });
    return Object.assign(element("a", className, content), { href });
  }

  /** Opens the history of the event's unit at it, unless its code is what is being read. */
  toEvent(event: ShownEvent, className: string, ...content: Content[]): HTMLAnchorElement {
    const keepsCode = this.current().tab === "code";
    const tab = event.unit === undefined ? "events" : keepsCode ? "code" : "history";
    return this.to({ ...selectEvent(event), tab }, className, content);
  }

  /** The start of a node's text and its position. Given an event, it is as that event left it. */
  toNode(id: number | undefined, event?: ShownEvent): Content {
    const node = this.run.node(id);
    if (node === undefined) return undefined;
    const change = event?.kind === "invalidation" ? event.change : undefined;
    const state = change?.after.state ?? node.form.state ?? "";
    const text = node.parent === undefined ? node.label : excerptOf(node) || node.form.name;
    const selection = { node: id, ...(event && { event: event.id }) };
    return this.to(selection, "place", element("code", state, text), " ", this.positionOf(node));
  }

  nameOf(id: number | undefined): string {
    return this.run.node(id)?.form.name ?? "an unknown node";
  }

  /** The program's own name goes without saying. */
  positionOf({ source, start, root }: TreeNode): string {
    if (source === undefined) return `in ${this.run.nodes[root].label}`;
    const line = source.lineAt(start);
    const file = source.id === 0 ? "" : `${shortPath(source.name)}:`;
    return `${file}${line + 1}:${start - source.lineStarts[line] + 1}`;
  }

  /** Several functions may have one name. */
  drawUnit({ name, node }: Pick<Unit, "name" | "node">): Content {
    const position = this.positionOf(this.run.nodes[node]);
    return [titled(name, span("name", name)), " ", titled(position, span("position", position))];
  }

  /** An event in one line, without its unit. */
  summarize(event: ShownEvent): string {
    return oneLine(this.describe(event));
  }

  private describe(event: ShownEvent): string {
    const name = this.nameOf(event.node);
    switch (event.kind) {
      case "rewrite":
        return `${name} ${event.message}`;
      case "baseline":
        return `baseline code #${event.version}${event.message && `, as ${event.message}`}`;
      case "compilation":
        return `compiled #${event.version}`;
      case "exit":
        return `exit${event.count > 1 ? ` ×${event.count}` : ""}: ${event.message} in ${name}`;
      case "invalidation":
        return `discarded #${event.version}: ${this.reasonOf(event)}`;
      case "bailout":
        return `not optimized: ${event.message}`;
      default:
        return event.message;
    }
  }

  reasonOf({ cause, message, node, change }: EventOf<"invalidation">): string {
    if (cause === "assumption") return message;
    const name = this.nameOf(node);
    const [before, after] = [change?.before.state, change?.after.state];
    if (after !== undefined && after !== before) {
      return `${name} ${before === "uninitialized" ? "ran for the first time" : `became ${after}`}`;
    }
    if (change && change.after.cases.length > change.before.cases.length)
      return `${name} added a case`;
    return cause === "exit" ? `${message} in ${name}` : `${name} rewrote itself`;
  }
}

export function excerptOf({ source, start, end }: TreeNode): string {
  if (source === undefined) return "";
  const stop = Math.min(end, start + LONGEST_EXCERPT, source.lineEnd(source.lineAt(start)));
  return source.text.slice(start, stop) + (stop < end ? " …" : "");
}

/** The sign that stands for an event everywhere on the page. */
export function iconOf(event: ShownEvent): HTMLElement {
  return span(`icon ${event.kind} ${event.kind === "rewrite" ? event.state : ""}`);
}
