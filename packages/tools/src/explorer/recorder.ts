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

/** What a note or an exit costs, in characters of code. */
const REMARK_SIZE = 100;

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
  /** For each unit whose latest compilation was kept, the exits from that, by node. */
  private readonly exits = new Map<Unit, Map<Node | undefined, Exit<Node>[]>>();
  private codeCharacters = 0;
  private droppedCode = 0;

  constructor(private readonly limits: Limits) {
    this.causes = new Causes(limits.events.rewrite);
  }

  record(event: EngineEvent): void {
    if (event.kind === "baseline") return;
    this.totals[event.kind]++;
    if (!this.keep(event)) this.dropped[event.kind]++;
    this.causes.observe(event);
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

  private keep(event: Exclude<EngineEvent, { kind: "baseline" }>): boolean {
    const { kind } = event;
    if (kind === "exit") return this.keepExit(event);
    if (kind === "compilation") this.exits.delete(event.unit);
    if (kind === "rewrite") this.noteState(event);
    const node = kind === "rewrite" ? event.node : kind === "offload" ? event.loop : undefined;
    if (kind === "invalidation" && !this.exits.has(event.unit)) return false;
    if (!this.admit(kind, node)) return false;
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

  private convert(event: Exclude<EngineEvent, { kind: "exit" | "baseline" }>): RunEvent<Node> {
    const time = this.now();
    switch (event.kind) {
      case "rewrite": {
        const { kind, node, description } = event;
        const state = this.reportedStates.get(node)!;
        return { kind, time, node, message: shorten(description), state };
      }
      case "compilation":
        return this.convertCompilation(event, time);
      case "invalidation":
        return this.convertInvalidation(event, time);
      case "bailout":
        return { kind: event.kind, time, message: shorten(event.reason), ...this.of(event.unit) };
      case "offload":
        return { kind: event.kind, time, message: shorten(event.message), ...this.at(event.loop) };
      case "kernel": {
        const code = this.hasRoomFor(event.ptx.length) ? event.ptx : undefined;
        return { kind: event.kind, time, message: "compiled to PTX", code, ...this.at(event.loop) };
      }
    }
  }

  private convertCompilation(event: EventOf<"compilation">, time: number): Compilation<Node> {
    const { kind, unit, javaScript, milliseconds } = event;
    this.exits.set(unit, new Map());
    const characters = javaScript.length;
    const base = { kind, time, message: "compiled", milliseconds, characters, ...this.of(unit) };
    const size = characters + REMARK_SIZE * (event.notes.length + event.exits.length);
    if (!this.hasRoomFor(size)) return { ...base, notes: [], exits: [] };
    const notes = event.notes.map(({ kind, message, ...place }) => ({
      name: kind,
      message: shorten(message),
      ...place,
    }));
    const exits = event.exits.map(({ reason, ...site }) => ({ message: shorten(reason), ...site }));
    return { ...base, code: javaScript, notes, exits };
  }

  private convertInvalidation(event: EventOf<"invalidation">, time: number): Invalidation<Node> {
    const { kind, unit, reason } = event;
    const base = { kind, time, unit: this.of(unit).unit };
    const exit = this.causes.exitBehind(event);
    if (exit !== undefined) {
      const kept = this.findExit(exit);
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
    const known = this.findExit(event);
    if (known !== undefined) {
      known.count++;
      known.lastTime = time;
      return true;
    }
    const byNode = this.exits.get(unit);
    if (byNode === undefined || !this.admit(kind)) return false;
    const exit: Exit<Node> = {
      kind,
      time,
      unit: this.of(unit).unit,
      message: shorten(reason),
      node,
      hostLocation,
      count: 1,
      lastTime: time,
      discards: false,
    };
    byNode.set(node, [...(byNode.get(node) ?? []), exit]);
    this.events.push(exit);
    return true;
  }

  private findExit({ unit, node, hostLocation, reason }: EventOf<"exit">): Exit<Node> | undefined {
    const atNode = this.exits.get(unit)?.get(node);
    return atNode?.find(
      (exit) => exit.hostLocation === hostLocation && exit.message === shorten(reason),
    );
  }

  private noteState({ node, state }: EventOf<"rewrite">): void {
    this.reportedStates.set(node, state ?? this.reportedStates.get(node) ?? "specialized");
  }

  private hasRoomFor(characters: number): boolean {
    const fits = this.codeCharacters + characters <= this.limits.codeCharacters;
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

function noEvents(): Counts {
  return Object.fromEntries(Object.keys(PLURALS).map((kind) => [kind, 0])) as Counts;
}
