/**
 * The guest call stack, the same in every tier.
 *
 * The interpreter pushes each frame. Compiled code receives its depth as a parameter and pushes
 * nothing on entry; only just before a real call does it store a description of itself, and of the
 * functions inlined at that call, at that depth. It never pops: whoever runs next knows its own.
 *
 *     entries[0]  Frame of main                 interpreted
 *     entries[1]  "f, with g inlined in it"     compiled; stands for two activations
 *     entries[2]  Frame of h                    interpreted
 */
import type { Node } from "../nodes/node";
import type { RootNode } from "../nodes/root-node";
import { Assumption } from "../speculation/assumption";
import { NeverInline } from "../speculation/directives";
import { Frame } from "./frame";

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
  frames(spill: unknown[]): Frame[];
}

@NeverInline
export class CallStack {
  /** For the engine: the number of entries in use. */
  depth = 0;
  /** For the engine. */
  readonly entries: (Frame | SuspendedCode | undefined)[] = [];
  /** For the engine: `callers[d]` is the node that last entered depth `d` from interpreted code. */
  readonly callers: (Node | undefined)[] = [];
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
    while (this.spills.length <= depth) this.spills.push([undefined]);
    const spill = this.spills[depth];
    while (spill.length < size) spill.push(undefined);
    return spill;
  }

  /** The running guest functions, innermost first; at most `limit` of them. */
  activations(limit: number = Infinity): Activation[] {
    const found: Activation[] = [];
    for (let depth = this.depth - 1; depth >= 0 && found.length < limit; depth--) {
      const entry = this.entries[depth]!;
      const caller = depth + 1 < this.depth ? this.callers[depth + 1] : undefined;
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
      const entry = this.entries[depth]!;
      if (entry instanceof Frame) found.push(entry);
      else found.push(...entry.frames(this.spills[depth]));
    }
    return found.slice(0, limit) as Frame<V>[];
  }
}
