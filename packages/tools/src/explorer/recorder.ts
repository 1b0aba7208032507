/** Keeps the events of a run, within limits. Past a limit it only counts them. */
import { type EngineEvent, FunctionUnit, type Node, type Unit } from "perigord/runtime/internal";
import { nameLoop } from "../reports/trace";
import { Causes } from "./causes";
import { leftOut, type Limits, shorten } from "./limits";
import {
  type Compilation,
  type EventKind,
  type Exit,
  type Invalidation,
  PLURALS,
  type RunEvent,
  type State,
  type UnitRecord,
} from "./report";

type EventOf<Kind> = Extract<EngineEvent, { kind: Kind }>;
type Counts = Record<EventKind, number>;

interface Site {
  readonly name: string;
  readonly version: number;
  taken?: Exit<Node>;
}

/** What a note or an exit costs, in characters of code. */
const REMARK_SIZE = 100;

/** Baseline code comes first and in bulk, and must leave room for optimized code. */
const BASELINE_SHARE = 0.5;

export class Recorder {
  readonly events: RunEvent<Node>[] = [];
  readonly units: UnitRecord<Node>[] = [];
  readonly totals = noEvents();
  /** The state that each node's rewrites have named. Hand-written nodes have no other. */
  readonly reportedStates = new WeakMap<Node, State>();
  private readonly start = performance.now();
  private readonly causes: Causes;
  private readonly kept = noEvents();
  private readonly dropped = noEvents();
  private readonly keptByNode = new Map<Node, number>();
  private readonly unitIndices = new Map<Unit | Node, number>();
  private readonly versions = new Map<Unit, number>();
  /** The units whose latest compilation was kept. */
  private readonly current = new Set<Unit>();
  /** The exits of the compilations that were kept. */
  private readonly sites = new WeakMap<object, Site>();
  private codeCharacters = 0;
  private droppedCode = 0;

  constructor(private readonly limits: Limits) {
    this.causes = new Causes(limits.events.rewrite);
  }

  record(event: EngineEvent): void {
    const kind = kindOf(event);
    this.totals[kind]++;
    if (!this.keep(event)) this.dropped[kind]++;
    if (kind !== "baseline") this.causes.observe(event);
  }

  /** Completes the events, and tells what is missing from them. */
  finish(): string[] {
    this.causes.settle();
    const kinds = Object.keys(PLURALS) as EventKind[];
    return [
      ...kinds.flatMap((kind) => leftOut(this.dropped[kind], `later ${PLURALS[kind]}`)),
      ...leftOut(this.droppedCode, "listings of code"),
    ];
  }

  /** In milliseconds, to the microsecond. */
  now(): number {
    return Math.round((performance.now() - this.start) * 1000) / 1000;
  }

  private keep(event: EngineEvent): boolean {
    const { kind } = event;
    if (kind === "exit") return this.keepExit(event);
    if (kind === "compilation") this.current.delete(event.unit);
    if (kind === "rewrite") this.noteState(event);
    const node = kind === "rewrite" ? event.node : kind === "offload" ? event.loop : undefined;
    if (kind === "invalidation" && !this.current.has(event.unit)) return false;
    if (!this.admit(kindOf(event), node)) return false;
    this.events.push(this.convert(event));
    return true;
  }

  private admit(kind: EventKind, node?: Node): boolean {
    if (this.kept[kind] >= this.limits.events[kind]) return false;
    if (node !== undefined) {
      const count = this.keptByNode.get(node) ?? 0;
      if (count >= this.limits.eventsPerNode) return false;
      this.keptByNode.set(node, count + 1);
    }
    this.kept[kind]++;
    return true;
  }

  private convert(event: Exclude<EngineEvent, { kind: "exit" }>): RunEvent<Node> {
    const time = this.now();
    switch (event.kind) {
      case "rewrite": {
        const { kind, node, description } = event;
        const state = this.reportedStates.get(node)!;
        return { kind, time, node, message: shorten(description), state };
      }
      case "baseline": {
        const { kind, unit, javaScript, milliseconds, reason = "" } = event;
        const characters = javaScript.length;
        const code = this.hasRoomFor(characters, BASELINE_SHARE) ? javaScript : undefined;
        return {
          kind,
          time,
          message: shorten(reason),
          milliseconds,
          characters,
          code,
          ...this.of(unit),
        };
      }
      case "compilation":
        return this.convertCompilation(event, time);
      case "invalidation":
        return this.convertInvalidation(event, time);
      case "bailout":
        return { kind: event.kind, time, message: shorten(event.reason), ...this.of(event.unit) };
      case "offload": {
        const kind = event.isRefusal ? "refusal" : "offload";
        return { kind, time, message: shorten(event.message), ...this.at(event.loop) };
      }
      case "kernel": {
        const code = this.hasRoomFor(event.ptx.length) ? event.ptx : undefined;
        return { kind: event.kind, time, message: "compiled to PTX", code, ...this.at(event.loop) };
      }
    }
  }

  private convertCompilation(event: EventOf<"compilation">, time: number): Compilation<Node> {
    const { kind, unit, javaScript, milliseconds } = event;
    const version = (this.versions.get(unit) ?? 0) + 1;
    this.versions.set(unit, version);
    this.current.add(unit);
    for (const { site, name } of event.exits) this.sites.set(site, { name, version });
    const characters = javaScript.length;
    const base = { kind, time, message: "compiled", milliseconds, characters, ...this.of(unit) };
    const size = characters + REMARK_SIZE * (event.notes.length + event.exits.length);
    if (!this.hasRoomFor(size)) return { ...base, notes: [], exits: [] };
    const notes = event.notes.map(({ kind, message, ...place }) => ({
      name: kind,
      message: shorten(message),
      ...place,
    }));
    const exits = event.exits.map(({ name, reason, node, hostLocation }) => ({
      name,
      message: shorten(reason),
      node,
      hostLocation,
    }));
    return { ...base, code: javaScript, notes, exits };
  }

  private convertInvalidation(event: EventOf<"invalidation">, time: number): Invalidation<Node> {
    const { kind, unit, reason } = event;
    const base = { kind, time, unit: this.of(unit).unit };
    const exit = this.causes.exitBehind(event);
    if (exit !== undefined) {
      const kept = this.sites.get(exit.site)?.taken;
      if (kept !== undefined) kept.discards = true;
      return { ...base, message: shorten(exit.reason), ...this.causes.blameExit(exit) };
    }
    const discard: Invalidation<Node> = { ...base, message: shorten(reason), cause: "assumption" };
    this.causes.suspect(discard, event);
    return discard;
  }

  /** Code may leave at one place millions of times, which makes one event with a count. */
  private keepExit(event: EventOf<"exit">): boolean {
    const { kind, unit, node, hostLocation, reason } = event;
    const time = this.now();
    const site = this.sites.get(event.site);
    const known = site?.taken;
    if (known !== undefined) {
      known.count++;
      known.lastTime = time;
      return true;
    }
    if (site === undefined || !this.admit(kind)) return false;
    site.taken = {
      kind,
      name: site.name,
      version: site.version,
      time,
      unit: this.of(unit).unit,
      message: shorten(reason),
      node,
      hostLocation,
      count: 1,
      lastTime: time,
      discards: false,
    };
    this.events.push(site.taken);
    return true;
  }

  private noteState({ node, state }: EventOf<"rewrite">): void {
    this.reportedStates.set(node, state ?? this.reportedStates.get(node) ?? "specialized");
  }

  private hasRoomFor(characters: number, share = 1): boolean {
    const fits = this.codeCharacters + characters <= share * this.limits.codeCharacters;
    if (fits) this.codeCharacters += characters;
    else this.droppedCode++;
    return fits;
  }

  private of(unit: Unit): { unit: number; node: Node } {
    const { name, node } = unit;
    return unit instanceof FunctionUnit
      ? this.list(unit, { kind: "function", name, node, arity: unit.arity })
      : this.list(unit, { kind: "loop", name, node });
  }

  private at(loop: Node): { unit: number; node: Node } {
    return this.list(loop, { kind: "offload", name: `offload ${nameLoop(loop)}`, node: loop });
  }

  private list(key: Unit | Node, record: UnitRecord<Node>): { unit: number; node: Node } {
    if (!this.unitIndices.has(key)) {
      this.unitIndices.set(key, this.units.push({ ...record, name: shorten(record.name) }) - 1);
    }
    return { unit: this.unitIndices.get(key)!, node: record.node };
  }
}

function kindOf(event: EngineEvent): EventKind {
  return event.kind === "offload" && event.isRefusal ? "refusal" : event.kind;
}

function noEvents(): Counts {
  return Object.fromEntries(Object.keys(PLURALS).map((kind) => [kind, 0])) as Counts;
}
