/** A profile as the Chrome DevTools Protocol defines it, which is what a `.cpuprofile` holds. */
import type { Profiler, Runtime } from "node:inspector";
import { pathToFileURL } from "node:url";
import type { GuestFunction, Profile } from "./profile";

/** In microseconds. Any instant will do but 0, which Chrome's DevTools take for a missing one. */
const START_TIME = 1_000_000;

/** One function, reached by one chain of functions. */
class CallNode {
  readonly children = new Map<GuestFunction | undefined, CallNode>();
  readonly ticksByLine = new Map<number, number>();
  hitCount = 0;

  constructor(
    readonly id: number,
    readonly callFrame: Runtime.CallFrame,
  ) {}

  toJSON(): Profiler.ProfileNode {
    const { id, callFrame, hitCount } = this;
    const children = Array.from(this.children.values(), (child) => child.id);
    const positionTicks = Array.from(this.ticksByLine, ([line, ticks]) => ({ line, ticks }));
    return { id, callFrame, hitCount, children, positionTicks };
  }
}

export function toCpuProfile({ stacks, samples, durations, places }: Profile): Profiler.Profile {
  const scriptIds = new Map<string, string>();
  const nodes = [new CallNode(1, pseudoFrame("(root)"))];
  const childOf = (parent: CallNode, owner: GuestFunction | undefined): CallNode => {
    if (!parent.children.has(owner)) {
      const frame = owner === undefined ? pseudoFrame("(program)") : frameOf(owner, scriptIds);
      nodes.push(new CallNode(nodes.length + 1, frame));
      parent.children.set(owner, nodes.at(-1)!);
    }
    return parent.children.get(owner)!;
  };

  const nodeOfStack: CallNode[] = [];
  for (const { parent, mark } of stacks) {
    nodeOfStack.push(childOf(parent > 0 ? nodeOfStack[parent] : nodes[0], places[mark]?.owner));
  }
  for (const stack of samples) {
    const node = nodeOfStack[stack];
    const line = places[stacks[stack].mark]?.section.line;
    node.hitCount++;
    if (line !== undefined) node.ticksByLine.set(line, (node.ticksByLine.get(line) ?? 0) + 1);
  }
  return {
    nodes: nodes.map((node) => node.toJSON()),
    startTime: START_TIME,
    endTime: durations.reduce((sum, duration) => sum + duration, START_TIME),
    samples: samples.map((stack) => nodeOfStack[stack].id),
    // Viewers give a sample the time until the next one.
    timeDeltas: [0, ...durations.slice(0, -1)],
  };
}

function pseudoFrame(functionName: string): Runtime.CallFrame {
  return { functionName, scriptId: "0", url: "", lineNumber: -1, columnNumber: -1 };
}

function frameOf({ name, section }: GuestFunction, ids: Map<string, string>): Runtime.CallFrame {
  const { source, line, displayColumn: column } = section;
  const url = source.path ? pathToFileURL(source.path).href : source.display(source.name);
  if (!ids.has(url)) ids.set(url, String(ids.size + 1));
  const scriptId = ids.get(url)!;
  return { functionName: name, scriptId, url, lineNumber: line - 1, columnNumber: column - 1 };
}
