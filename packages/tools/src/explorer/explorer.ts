/** Turns the events of a run, and the trees that it leaves, into a report. */
import {
  type Context,
  decodeText,
  encodeText,
  type Encoding,
  type EngineEvent,
  GuestException,
  type Node,
  ProgramExit,
  type RootNode,
  type Source,
} from "perigord/runtime/internal";
import { type Limits, LIMITS, shorten } from "./limits";
import { NodeTable } from "./node-table";
import { Recorder } from "./recorder";
import type { Ending, Remark, Report, RunEvent } from "./report";

const LONGEST_ERROR = 4000;

export class Explorer {
  private readonly recorder: Recorder;
  private readonly roots: RootNode[] = [];
  private hasAllTrees = true;
  private encoding: Encoding = "text";
  private program: Source | undefined = undefined;
  private error: unknown = undefined;

  constructor(private readonly limits: Limits = LIMITS) {
    this.recorder = new Recorder(limits);
  }

  readonly listener = (event: EngineEvent): void => this.recorder.record(event);

  /** Collects the context's trees, also those that never run.  It puts no probe into them. */
  attach(context: Context): void {
    this.encoding = context.encoding;
    const detach = context.instrumentation.attach("root", (root) => {
      // An attached tool keeps every tree alive, and a program may make trees without end.
      if (this.roots.length < this.limits.trees) this.roots.push(root as RootNode);
      else {
        this.hasAllTrees = false;
        detach();
      }
      return undefined;
    });
  }

  /** The program is shown first, and even if it could not be parsed. */
  ran(program: Source, error?: unknown): void {
    this.program = program;
    this.error = error;
  }

  failed(error: unknown): void {
    this.error = error;
  }

  report(): Report {
    const { recorder, program, encoding } = this;
    const milliseconds = recorder.now();
    const droppedEvents = recorder.finish();
    const table = new NodeTable(this.limits, recorder.reportedStates, encoding);
    if (program !== undefined) table.addSource(program);
    // If not all trees fit, those in which something happened come first.
    const busy = [...recorder.units, ...recorder.events].map(({ node }) => node?.getRoot());
    const roots = new Set([...busy.filter((root) => root !== undefined), ...this.roots]);
    for (const root of roots) table.addTree(root);
    const report: Report = {
      title: shorten(program?.name ?? "Session"),
      milliseconds,
      treeSize: table.nodes.length,
      units: recorder.units.map((unit) => ({ ...unit, node: table.indexOf(unit.node) })),
      events: recorder.events.map((event) => resolveEvent(event, table)),
      ending: describeEnding(this.error, table, encoding),
      sources: table.sources,
      forms: table.forms,
      nodes: table.nodes,
      totals: recorder.totals,
      omissions: [
        ...droppedEvents,
        ...(this.hasAllTrees ? [] : ["later trees"]),
        ...table.omissions(),
      ],
    };
    // JSON's own syntax is ASCII, so this decodes every string in it.
    return encoding === "text" ? report : JSON.parse(decodeText(JSON.stringify(report), encoding));
  }
}

function resolveEvent(event: RunEvent<Node>, table: NodeTable): RunEvent {
  const resolve = <T extends { node?: Node }>(each: T): Omit<T, "node"> & { node?: number } => ({
    ...each,
    node: each.node && table.indexOf(each.node),
  });
  if (event.kind !== "compilation") return resolve(event) as RunEvent;
  const resolveRemark = (remark: Remark<Node>): Remark => ({
    ...resolve(remark),
    callee: remark.callee && table.indexOf(remark.callee),
  });
  return {
    ...resolve(event),
    notes: event.notes.map(resolveRemark),
    exits: event.exits.map(resolveRemark),
  };
}

function describeEnding(error: unknown, table: NodeTable, encoding: Encoding): Ending {
  if (error === undefined) return { message: "finished", isError: false };
  if (error instanceof ProgramExit) {
    return { message: `exited with status ${error.status}`, isError: false };
  }
  if (!(error instanceof GuestException)) {
    const text = error instanceof Error ? error.message : "an internal error";
    return { message: encodeText(shorten(text, LONGEST_ERROR), encoding), isError: true };
  }
  const { message, guestStack, sourceSection } = error;
  const site = guestStack.find(({ location }) => location?.getSourceSection())?.location;
  const node = site
    ? table.indexOf(site)
    : sourceSection && table.addSection("Error", sourceSection);
  return { message: shorten(message, LONGEST_ERROR), isError: true, node };
}
