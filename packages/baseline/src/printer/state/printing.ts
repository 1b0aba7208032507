import type {
  Assumption,
  CallSiteNode,
  Context,
  FunctionUnit,
  LoopUnit,
  Node,
  Stress,
} from "perigord/runtime/internal";
import { ConstantPool } from "../../output/constant-pool";
import { Listing } from "../../output/listing";
import type { Catalog } from "./catalog";
import type { InlinedCall, Path } from "./path";
import { Temporaries } from "./temporaries";
import type { Heap, Value, Variable, Virtual } from "./values";

/** How a unit is printed. A unit whose code has not lasted gets a more careful plan. */
export interface Plan {
  /** The frame is allocated, where otherwise its slots would be variables. */
  hasRealFrame: boolean;
  /** Operations rely on assumptions, where otherwise they would test them. */
  trustsAssumptions: boolean;
}

/** Thrown when the printer has found that it must begin again, and has noted why. */
export const START_OVER = new Error("The printer starts over.");

/** The unit cannot be printed. */
export class Unprintable extends Error {}

/** The state of the inlined methods at an exit. Unless it is suspended, the instruction has not begun. */
export interface Snapshot {
  readonly call: InlinedCall;
  readonly registers: readonly Value[];
  readonly position: number;
  readonly heap: Heap | undefined;
  readonly reason: ExitReason;
}

/**
 * - `stale`: the tree or an assumption has changed under the running code.
 * - `hot loop`: a loop is to go on in other code.
 * - `frame`: a slow path needs the frame, which the code has not allocated.
 * - `suspended`, `suspended guest`: a call is being taken off the host's stack.
 * - `stress`: the mode `deopt-stress` has chosen to.
 * - `write`: the interpreter is about to change what the code took for a constant.
 */
export type ExitReason =
  "stale" | "hot loop" | "frame" | "suspended" | "suspended guest" | "stress" | "write";

/** What all paths through one unit share. */
export class Printing {
  readonly context: Context;
  readonly listing: Listing;
  readonly pool: ConstantPool;
  readonly temporaries = new Temporaries();
  readonly assumptions = new Set<Assumption>();
  readonly snapshots: Snapshot[] = [];
  readonly frame: Virtual;
  /** The frame's arguments. A running loop finds them in its frame. */
  readonly args: Virtual | Variable;
  /** The slots that the code mentions, if they are variables. */
  readonly slots = new Set<number>();
  /** How the code gets off the host's stack when one of its calls is suspended, if it can. */
  readonly unwinds: "never" | "by exit" | "as generator";
  /** The assumptions that break in the ordinary course of a program, and only once. */
  readonly milestones = new Set<Assumption>();
  /** Whether the code goes straight to that of some guest function. */
  callsGuest = false;
  /** The closure that the code runs, if there is only one. */
  readonly callee: unknown;
  /** The variable in which the code counts the calls at each site. A field would cost more. */
  readonly counters = new Map<CallSiteNode, string>();
  /** For the function and each loop: the fewest nodes that a call or an iteration runs. */
  readonly leastNodesRun = new Map<Node, number>();
  /** Whether the array of the arguments is needed. */
  argsEscape = false;
  /** How many loops are around the statement being printed. */
  loopDepth = 0;
  /** Counts the statements that may change the heap. */
  effects = 0;
  /** Counts IR instructions. */
  steps = 0;

  constructor(
    readonly unit: FunctionUnit | LoopUnit,
    readonly plan: Plan,
    readonly catalog: Catalog,
    readonly stress: Stress | undefined,
    entry: Path,
    frame: Virtual,
    args: Virtual | Variable,
    /** Prints a path's method to its end. Operations call back into control flow through it. */
    readonly printMethod: (printing: Printing, path: Path) => Path[],
  ) {
    this.context = unit.root.context;
    this.listing = new Listing(entry);
    this.pool = new ConstantPool(this.context.listener !== undefined);
    this.frame = frame;
    this.args = args;
    const { root } = unit;
    const { soleClosure } = root;
    unit.noteIfDriven();
    if (this.assumeMilestone(unit.isUndriven)) this.unwinds = "never";
    else this.unwinds = root.suspendsOften ? "as generator" : "by exit";
    if (this.unwinds === "by exit") this.assumeMilestone(root.assumeSeldomSuspends());
    this.callee = soleClosure && this.assume(soleClosure.isSole) ? soleClosure.get() : undefined;
  }

  assumeMilestone(assumption: Assumption): boolean {
    this.milestones.add(assumption);
    return this.assume(assumption);
  }

  /** The text for one of the guest stack's arrays. Each continuation has its own. */
  stackArray(name: "entries" | "callers" | "callees"): string {
    return this.unwinds === "never" ? name : `stack.${name}`;
  }

  /** `end` has reached the end of a call or of an iteration. */
  noteRound(node: Node, end: Path): void {
    const least = this.leastNodesRun.get(node) ?? Infinity;
    this.leastNodesRun.set(node, Math.min(least, end.nodesRun));
  }

  counterOf(site: CallSiteNode): string {
    if (!this.counters.has(site)) this.counters.set(site, `n${this.counters.size}`);
    return this.counters.get(site)!;
  }

  /** Makes the code rely on an assumption, if that holds. */
  assume(assumption: Assumption): boolean {
    if (assumption.isValid()) this.assumptions.add(assumption);
    return assumption.isValid();
  }
}
