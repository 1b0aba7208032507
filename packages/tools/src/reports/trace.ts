import { decodeText, type Encoding, type EngineEvent, type Node } from "perigord/runtime/internal";

export const TOPICS = ["rewrites", "baseline", "compilation", "deopt", "offload"] as const;
export type Topic = (typeof TOPICS)[number];

const TOPIC_OF: Readonly<Record<EngineEvent["kind"], Topic>> = {
  rewrite: "rewrites",
  baseline: "baseline",
  compilation: "compilation",
  bailout: "compilation",
  invalidation: "deopt",
  exit: "deopt",
  kernel: "offload",
  offload: "offload",
};

/** The lines that `--trace` prints for an event: none unless it belongs to one of `topics`. */
export function traceEvent(
  event: EngineEvent,
  topics: ReadonlySet<Topic>,
  encoding: Encoding = "text",
): string[] {
  if (!topics.has(TOPIC_OF[event.kind])) return [];
  const show = (text: string): string => decodeText(text, encoding);
  switch (event.kind) {
    case "rewrite":
      return [`rewrite ${event.node.getNodeName()}${at(event.node)}: ${show(event.description)}`];
    case "baseline": {
      const again = event.reason === undefined ? "" : `; again, as ${show(event.reason)}`;
      return [`baseline ${show(event.unit.name)}${at(event.unit.node)}: ${costOf(event)}${again}`];
    }
    case "compilation": {
      const notes = event.notes.map(
        (note) => `  ${note.kind}${at(note.node, note.hostLocation)}: ${show(note.message)}`,
      );
      return [`compile ${show(event.unit.name)}${at(event.unit.node)}: ${costOf(event)}`, ...notes];
    }
    case "bailout":
      return [`bailout ${show(event.unit.name)}${at(event.unit.node)}: ${show(event.reason)}`];
    case "invalidation":
      return [`invalidate ${show(event.unit.name)}: ${show(event.reason)}`];
    case "exit": {
      const word = event.forced ? "forced exit" : "exit";
      return [
        `${word} ${show(event.unit.name)}${at(event.node, event.hostLocation)}: ${show(event.reason)}`,
      ];
    }
    case "kernel":
      return [`kernel ${show(nameLoop(event.loop))}: ${event.ptx.length} characters of PTX`];
    case "offload":
      return [`offload ${show(nameLoop(event.loop))} ${show(event.message)}`];
  }
}

function costOf(code: { milliseconds: number; javaScript: string }): string {
  return `${code.milliseconds.toFixed(1)} ms, ${code.javaScript.length} characters`;
}

/** `FUNCTION:LINE` */
export function nameLoop(loop: Node): string {
  return [loop.getRoot()?.name, loop.getSourceSection()?.line].filter(Boolean).join(":");
}

function at(node: Node | undefined, hostLocation?: string): string {
  const section = node?.getSourceSection();
  return (section ? ` at ${section}` : "") + (hostLocation ? ` (${hostLocation})` : "");
}
