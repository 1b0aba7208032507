import { NO_HANDLER } from "perigord/ir";
import type { Cursor, Line } from "../../output/listing";
import type { Method } from "./method";
import { type Heap, type List, type Test, UNDEFINED, type Value } from "./values";

/** A method that is being inlined. It is immutable, so all paths and exits inside it share it. */
export class InlinedCall {
  /** Whether some caller has a handler around its call. */
  readonly isInsideTry: boolean;

  constructor(
    readonly method: Method,
    readonly receiver: Value,
    readonly caller: InlinedCall | undefined,
    /** The caller's registers, and the position of the call there. */
    readonly callerRegisters: readonly Value[],
    readonly callerPosition: number,
    /** What the callers need after the call, constants aside. */
    readonly held: List<Value> | undefined,
    /** What was known at the call. */
    readonly facts: List<Fact> | undefined,
    /** The size of the listing past which no more of an operation is inlined. */
    readonly sizeLimit: number,
  ) {
    this.isInsideTry =
      caller !== undefined &&
      (caller.isInsideTry || caller.method.ir.code[callerPosition].handler !== NO_HANDLER);
  }
}

/** The outcome of an earlier branch. */
export interface Fact {
  readonly test: Test;
  readonly holds: boolean;
}

/** Collects the paths that give up on an operation's inlined cases, and call its node instead. */
export class SlowPath {
  readonly jumps: Line[] = [];
  /** Every path came here because the node had not met its case yet. */
  isOnlyForMisses = true;
}

/** How much of the running activation the guest stack is known to show, in ascending order. */
export const enum OnStack {
  No,
  /** Its caller and its closure, which is all that a guest call needs. */
  AsCaller,
  /** It is also the top entry. */
  AsTop,
}

/** One way through the code that has been printed so far, and what is known on it. */
export class Path implements Cursor {
  jumps: Line[] = [];
  position = 0;
  heap: Heap | undefined = undefined;
  facts: List<Fact> | undefined = undefined;
  /** Set while the path is in an operation that has had no effect yet, and so can start over. */
  slowPath: SlowPath | undefined = undefined;
  /** A call may have made the code stale, and the path has not looked since. */
  mayBeStale = false;
  onStack = OnStack.No;
  /** The method in which the path has passed a transfer to the interpreter. */
  transferredIn: InlinedCall | undefined = undefined;
  /** The fewest nodes on any way here, from the start of the function or of the last loop. */
  nodesRun = 0;
  /** How the latest call or method has ended. */
  value: Value = UNDEFINED;
  threw = false;

  constructor(
    public call: InlinedCall,
    public registers: Value[],
  ) {}

  get isInsideTry(): boolean {
    return this.call.isInsideTry || this.call.method.ir.code[this.position].handler !== NO_HANDLER;
  }

  /** A copy, which has no place in the listing yet. */
  fork(): Path {
    const fork = new Path(this.call, this.registers.slice());
    fork.position = this.position;
    fork.heap = this.heap;
    fork.facts = this.facts;
    fork.slowPath = this.slowPath;
    fork.mayBeStale = this.mayBeStale;
    fork.onStack = this.onStack;
    fork.transferredIn = this.transferredIn;
    fork.nodesRun = this.nodesRun;
    return fork;
  }

  giving(value: Value, threw: boolean = false): Path {
    this.value = value;
    this.threw = threw;
    return this;
  }
}

/** What an instruction gives: a value on the path that ran it, or the paths that come out of it. */
export type Result = Value | Path[];

export function pathsOf(path: Path, result: Result): Path[] {
  return Array.isArray(result) ? result : [path.giving(result)];
}
