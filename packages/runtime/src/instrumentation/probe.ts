import type { Frame } from "../calls/frame";
import { depthOf } from "../calls/tail-calls";
import { ResourceExhaustedException, STACK_OVERFLOW } from "../errors/resource-exhausted";
import { Node } from "../nodes/node";
import { NeverInline, transferToInterpreter } from "../speculation/directives";
import { Child } from "../speculation/fields";

/** In entries of the guest stack, each of which may stand for several inlined calls. */
const MAX_CATCHING_DEPTH = 20_000;

/** What a tagged node must be: its parent runs it through `execute(frame)`, and in no other way. */
export interface Executable<V = unknown> extends Node {
  execute(frame: Frame<V>): unknown;
}

/**
 * A tool's node, which stands in the tree around a tagged one. It is compiled like any other node,
 * so it costs what its code does. `execute` must run `next` once, and return what that returns.
 */
export abstract class Probe<V = unknown> extends Node {
  /** The tagged node, or the next probe around it. */
  @Child next!: Executable<V>;

  abstract execute(frame: Frame<V>): unknown;

  /**
   * Call this inside a `try`. Compiled recursion can go millions of calls deep, and an overflow
   * there would take minutes to pass through a handler at every level.
   */
  protected limitDepth(): void {
    if (depthOf(this.getContext().stack) <= MAX_CATCHING_DEPTH) return;
    transferToInterpreter();
    throw new ResourceExhaustedException(STACK_OVERFLOW, this);
  }

  /** The tagged node. */
  @NeverInline
  getTarget(): Node {
    const { next } = this;
    if (next instanceof Probe) return next.getTarget();
    return next instanceof RootBody ? next.getRoot()! : next;
  }
}

/** What the probes of a root stand around, since no parent holds a root. */
export class RootBody extends Node {
  execute(frame: Frame): unknown {
    return frame.root.execute(frame);
  }
}

/** Counts how often its node starts. */
export class CountingProbe extends Probe {
  count = 0;

  execute(frame: Frame): unknown {
    this.count++;
    return this.next.execute(frame);
  }
}

export interface ProbeListener<V = unknown> {
  onEnter?(node: Node, frame: Frame<V>): void;
  onReturn?(node: Node, frame: Frame<V>, result: unknown): void;
  onThrow?(node: Node, frame: Frame<V>, error: unknown): void;
}

/** Calls ordinary functions, for a tool that the generator has not seen. The frame escapes to them. */
export class ListeningProbe<V = unknown> extends Probe<V> {
  private readonly hearsEnter: boolean;
  private readonly hearsReturn: boolean;
  private readonly hearsThrow: boolean;

  constructor(private readonly listener: ProbeListener<V>) {
    super();
    this.hearsEnter = listener.onEnter !== undefined;
    this.hearsReturn = listener.onReturn !== undefined;
    this.hearsThrow = listener.onThrow !== undefined;
  }

  execute(frame: Frame<V>): unknown {
    if (this.hearsEnter) this.entered(frame);
    const result = this.hearsThrow ? this.runCatching(frame) : this.next.execute(frame);
    if (this.hearsReturn) this.returned(frame, result);
    return result;
  }

  private runCatching(frame: Frame<V>): unknown {
    try {
      this.limitDepth();
      return this.next.execute(frame);
    } catch (error) {
      this.threw(frame, error);
      throw error;
    }
  }

  @NeverInline
  private entered(frame: Frame<V>): void {
    this.listener.onEnter!(this.getTarget(), frame);
  }

  @NeverInline
  private returned(frame: Frame<V>, result: unknown): void {
    this.listener.onReturn!(this.getTarget(), frame, result);
  }

  @NeverInline
  private threw(frame: Frame<V>, error: unknown): void {
    this.listener.onThrow!(this.getTarget(), frame, error);
  }
}
