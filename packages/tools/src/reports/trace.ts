import type { EngineEvent, Node } from "perigord/runtime";

export const TOPICS = ["rewrites", "compilation", "deopt", "offload"] as const;
export type Topic = (typeof TOPICS)[number];

const TOPIC_OF: Readonly<Record<EngineEvent["kind"], Topic>> = {
  rewrite: "rewrites",
  compilation: "compilation",
  bailout: "compilation",
  invalidation: "deopt",
  exit: "deopt",
  kernel: "offload",
  offload: "offload",
};

/** The lines that `--trace` prints for an event: none unless it belongs to one of `topics`. */
export function traceEvent(event: EngineEvent, topics: ReadonlySet<Topic>): string[] {
  if (!topics.has(TOPIC_OF[event.kind])) return [];
  switch (event.kind) {
    case "rewrite":
      return [`rewrite ${event.node.getNodeName()}${at(event.node)}: ${event.description}`];
    case "compilation": {
      const cost = `${event.milliseconds.toFixed(1)} ms, ${event.javaScript.length} characters`;
      const notes = event.notes.map(
        (note) => `  ${note.kind}${at(note.node, note.hostLocation)}: ${note.message}`,
      );
      return [`compile ${event.unit.name}${at(event.unit.node)}: ${cost}`, ...notes];
    }
    case "bailout":
      return [`bailout ${event.unit.name}${at(event.unit.node)}: ${event.reason}`];
    case "invalidation":
      return [`invalidate ${event.unit.name}: ${event.reason}`];
    case "exit": {
      const word = event.forced ? "forced exit" : "exit";
      return [`${word} ${event.unit.name}${at(event.node, event.hostLocation)}: ${event.reason}`];
    }
    case "kernel":
      return [`kernel ${nameLoop(event.loop)}: ${event.ptx.length} characters of PTX`];
    case "offload":
      return [`offload ${nameLoop(event.loop)} ${event.message}`];
  }
}

/** `FUNCTION:LINE` */
export function nameLoop(loop: Node): string {
  return [loop.getRoot()?.name, loop.getSourceSection()?.line].filter(Boolean).join(":");
}

function at(node: Node | undefined, hostLocation?: string): string {
  const section = node?.getSourceSection();
  return (section ? ` at ${section}` : "") + (hostLocation ? ` (${hostLocation})` : "");
}
