/**
 * The guest call stack, the same in every tier.
 *
 * The interpreter pushes each frame. Compiled code pushes nothing on entry and never pops. It is
 * handed its depth and its caller: a node, or a constant that describes a call in compiled code,
 * with the functions inlined there. Only before a call of its own does it store that caller.
 *
 *     depth   entries          callers
 *     0       Frame of main
 *     1       (stale)          the call node in main      f, compiled with g inlined in it
 *     2       Frame of h       "f, in g"                  so depth 1 stands for two activations
 *
 * Before calling anything but a guest function, compiled code puts its description in `entries`.
 */
import { Node } from "../nodes/node";
import type { RootNode } from "../nodes/root-node";
import { Assumption } from "../speculation/assumption";
import { NeverInline } from "../speculation/directives";
import { Frame } from "./frame";
import { TailCalls } from "./tail-calls";

/** A running guest function. */
export interface Activation {
  readonly root: RootNode;
  /** The node at which it is waiting for a callee, if it is. */
  readonly location: Node | undefined;
}

/** Compiled code that is waiting for a call to return. Both lists start with the innermost. */
export interface SuspendedCode {
  readonly activations: readonly Activation[];
  /** The activations' frames. The compiled code then exits as soon as its call returns. */
  frames(spill: unknown[], depth: number): Frame[];
}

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
  private readonly spills: unknown[][] = [];
  /** Holds while nobody looks at the locals of other activations. */
  readonly localsArePrivate = new Assumption("locals are private");

  /**
   * Allows `frames()`, at some cost to compiled calls. Compiled code that is already waiting on the
   * stack has dropped its locals, so call this early: when parsing source that may need them.
   */
  exposeLocals(): void {
    this.localsArePrivate.invalidate("the language looks at callers' frames");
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
    for (let depth = this.depth - 1; depth >= 0 && found.length < limit; depth--) {
      const entry = this.entryAt(depth);
      const next = this.callerAbove(depth);
      const caller = next instanceof Node ? next : undefined;
      if (entry instanceof Frame) {
        found.push({ root: entry.root, location: caller });
        continue;
      }
      for (const { root, location } of entry.activations) {
        found.push({ root, location: location ?? caller });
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
    for (let depth = this.depth - 1; depth >= 0 && found.length < limit; depth--) {
      const entry = this.entryAt(depth);
      if (entry instanceof Frame) found.push(entry);
      else found.push(...entry.frames(this.spills[depth], depth));
    }
    return found.slice(0, limit) as Frame<V>[];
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
