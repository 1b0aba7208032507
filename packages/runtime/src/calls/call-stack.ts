/**
 * The guest call stack. Each activation has the same depth in every tier, inlined or not.
 *
 * The interpreter pushes each frame. Compiled code pushes nothing on entry and never pops. It is
 * handed its depth and its caller, and stores that caller only before it makes a call of its own.
 * A caller is a node, or a constant that describes a call in compiled code with the functions that
 * are inlined there. Such a description covers one depth for each of its activations:
 *
 *     depth   entries          callers
 *     0       Frame of main
 *     1       (stale)          the call node in main      f, which is compiled
 *     2       (stale)          (stale)                    g, which is inlined in f
 *     3       Frame of h       "g, in f"
 *
 * Before compiled code calls anything but a guest function, it puts its description in `entries`,
 * at the depth of its innermost activation.
 */
import { GUEST_STACK_LIMIT } from "../errors/guest-exception";
import { LimitError } from "../errors/limit-error";
import {
  exhaustedResource,
  ResourceExhaustedException,
  STACK_OVERFLOW,
} from "../errors/resource-exhausted";
import { Node } from "../nodes/node";
import { Assumption } from "../speculation/assumption";
import { NeverInline } from "../speculation/directives";
import { Frame } from "./frame";
import type { RootNode } from "./root-node";
import { TailCalls } from "./tail-calls";

/** A running guest function. */
export interface Activation {
  readonly root: RootNode;
  /** The node at which it is waiting for a callee, if it is. */
  readonly location: Node | undefined;
  /** How many functions reached this one by tail calls and have left the stack, if any have. */
  readonly unwoundCallers?: number;
  /** The closure that it runs, if its root has `closures`. */
  readonly callee?: unknown;
}

/** Compiled code that is waiting for a call to return. Both lists start with the innermost. */
export interface SuspendedCode {
  readonly activations: readonly Activation[];
  /** The activations' frames. The compiled code then exits as soon as its call returns. */
  frames(spill: unknown[], depth: number): Frame[];
}

/** The arguments of a blank frame. */
export const HIDDEN_ARGUMENTS: readonly never[] = Object.freeze([]);

export type GuestCaller = Node | SuspendedCode | undefined;

@NeverInline
export class CallStack {
  /** For the engine: the number of entries in use. */
  depth = 0;
  /** For the engine. */
  readonly entries: (Frame | SuspendedCode | undefined)[] = [];
  /** For the engine. */
  readonly callers: GuestCaller[] = [];
  /** For the engine. */
  readonly tailCalls = new TailCalls(this);
  /** For the engine: by depth, the closures that compiled code runs and does not have as constants. */
  readonly callees: unknown[] = [];
  private readonly spills: unknown[][] = [];
  /** Holds while nobody looks at the locals of other activations. */
  readonly localsArePrivate = new Assumption("locals are private");

  /**
   * Allows `frames()`, at some cost to compiled calls. Compiled code that is already waiting on the
   * stack has dropped its locals, so its frames are blank. Call this early: when parsing source that
   * may need the locals, and when taking a host function, which may evaluate such source.
   */
  exposeLocals(): void {
    this.localsArePrivate.invalidate("the language looks at callers' frames");
  }

  /** Whether some frames are blank, since their code was called before `exposeLocals()`. */
  hasHiddenLocals(): boolean {
    return this.frames().some(({ args }) => args === HIDDEN_ARGUMENTS);
  }

  /** For the engine, while no guest code runs. Compiled code never clears what it has stored here. */
  dropLeftovers(): void {
    this.spills.length = 0;
    this.callees.fill(undefined);
  }

  /** For the engine: where compiled code at one depth keeps its values once locals are exposed. */
  spillArea(depth: number, size: number): unknown[] {
    const spill = this.spills[depth];
    return spill !== undefined && spill.length >= size ? spill : this.growSpillArea(depth, size);
  }

  /**
   * For the engine: whether a compiled loop may take the top entry's place. Compiled code that has
   * called the loop's node may need that place for its inlined callers, or its spill area.
   */
  canLendTop(): boolean {
    const top = this.entries[this.depth - 1];
    if (top === undefined || top instanceof Frame) return true;
    return top.activations.length === 1 && this.localsArePrivate.isValid();
  }

  /** The running guest functions, innermost first; at most `limit` of them. */
  activations(limit: number = Infinity): Activation[] {
    const found: Activation[] = [];
    for (let depth = this.depth - 1; depth >= 0 && found.length < limit;) {
      const entry = this.entryAt(depth);
      const next = this.callerAbove(depth);
      const caller = next instanceof Node ? next : undefined;
      if (entry instanceof Frame) {
        found.push(this.describe(entry.root, caller, entry.args[0], depth--));
        continue;
      }
      for (const { root, location, callee } of entry.activations) {
        found.push(this.describe(root, location ?? caller, callee ?? this.callees[depth], depth--));
      }
    }
    return found.slice(0, limit);
  }

  /** The frames of `activations(limit)`, to read or write. Needs `exposeLocals()`. */
  frames<V>(limit: number = Infinity): Frame<V>[] {
    if (this.localsArePrivate.isValid()) {
      throw new Error(
        "Call exposeLocals() on the call stack before running code that reads frames.",
      );
    }
    const found: Frame[] = [];
    while (found.length < Math.min(limit, this.depth)) {
      const above = this.depth - found.length;
      const entry = this.entryAt(above - 1);
      if (entry instanceof Frame) {
        found.push(entry);
        continue;
      }
      const depth = above - entry.activations.length;
      found.push(...entry.frames(this.spills[depth], depth));
    }
    return found.slice(0, limit) as Frame<V>[];
  }

  /**
   * For the engine: what the caller sees of an error that has left the activation of `root` at
   * `depth`. The host's report of one of its limits becomes a guest error, at the position of the
   * call of the function that met the limit. Compiled code never pops, so that function is still on
   * top of the stack. Only an overflow or an allocation can strike while the stack is out of date.
   */
  translateError(error: unknown, depth: number, root: RootNode): unknown {
    const resource = exhaustedResource(error);
    const isUnplaced = error instanceof LimitError && !error.isPlaced;
    if (resource === undefined && !isUnplaced) return error;
    if (isUnplaced || resource === STACK_OVERFLOW || this.depth <= depth) {
      this.entries[depth] = new Frame(root, []);
      this.depth = depth + 1;
    }
    if (isUnplaced) return root.context.heap.stopAt(root, error.amount);
    const [failed, ...callers] = this.activations(GUEST_STACK_LIMIT + 1);
    const exception = new ResourceExhaustedException(
      resource!,
      callers[0]?.location ?? failed.root,
    );
    exception.guestStack = callers;
    return exception;
  }

  private describe(
    root: RootNode,
    location: Node | undefined,
    first: unknown,
    depth: number,
  ): Activation {
    const callee = root.closures && first;
    const unwoundCallers = this.tailCalls.unwoundAt(depth);
    return unwoundCallers === 0
      ? { root, location, callee }
      : { root, location, callee, unwoundCallers };
  }

  private growSpillArea(depth: number, size: number): unknown[] {
    while (this.spills.length <= depth) this.spills.push([undefined]);
    const spill = this.spills[depth];
    while (spill.length < size) spill.push(undefined);
    return spill;
  }

  private callerAbove(depth: number): GuestCaller {
    return depth + 1 < this.depth ? this.callers[depth + 1] : undefined;
  }

  private entryAt(depth: number): Frame | SuspendedCode {
    const caller = this.callerAbove(depth);
    return caller === undefined || caller instanceof Node ? this.entries[depth]! : caller;
  }
}
