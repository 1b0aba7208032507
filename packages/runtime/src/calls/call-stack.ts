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
 *
 * Each continuation has a stack of its own, which starts at depth 0. Resuming one exchanges the
 * fields here for those that it has saved.
 */
import { GUEST_STACK_LIMIT } from "../errors/guest-exception";
import { LimitError } from "../errors/limit-error";
import {
  exhaustedResource,
  HOST_STACK_OVERFLOW,
  ResourceExhaustedException,
  STACK_OVERFLOW,
} from "../errors/resource-exhausted";
import type { Node } from "../nodes/node";
import { Assumption } from "../speculation/assumption";
import { filledArray, NeverInline } from "../speculation/directives";
import { canSuspend, Driver, Unwinding } from "../suspension/driver";
import type { CallTarget } from "./call-target";
import type { Continuation } from "./continuation";
import { Frame } from "./frame";
import type { RootNode } from "./root-node";
import type { SavedStack } from "./saved-stack";
import { addActivations, addFrames } from "./stack-walk";
import { TailCalls } from "./tail-calls";

/** A running guest function. */
export interface Activation {
  readonly root: RootNode;
  /** The node at which it is waiting for a callee, if it is. */
  readonly location: Node | undefined;
  /** How many functions reached this one by tail calls and have left the stack, if any have. */
  readonly unwoundCallers?: number;
  /** The closure that it runs, if its root has a `soleClosure`. */
  readonly callee?: unknown;
  /** Set on the first activation of a continuation. Those of its resumer follow it. */
  readonly startsContinuation?: true;
}

/** Compiled code that is waiting for a call to return. Both lists start with the innermost. */
export interface SuspendedCode {
  readonly activations: readonly Activation[];
  /** The activations' frames. The compiled code then exits as soon as its call returns. */
  frames(spill: unknown[], depth: number, caller: GuestCaller): Frame[];
}

/** The arguments of a blank frame. */
export const HIDDEN_ARGUMENTS: readonly never[] = Object.freeze([]);

export type GuestCaller = Node | SuspendedCode | undefined;

/**
 * How deep a guest may recurse on the host's ordinary stack, of about a megabyte, before it goes on
 * under a driver: in the interpreter, and in printed code of either tier.
 */
const INTERPRETER_DEPTH = 128;
const CODE_DEPTH = 1100;
/** How many more levels of printed code may follow a driver, before it makes room. */
const CODE_SEGMENT = 400;
/** In words: how much of the host's stack such a run of levels may take, and what any call takes. */
const STACK_ALLOWANCE = 40_000;
const CALL_OVERHEAD = 10;
/** However large its frames, code that is called no deeper than this needs no driver. */
const LEAST_LEVELS = 64;
/** Where a recursion under a driver counts as endless, on an ordinary stack and on a large one. */
const MAX_DEPTH = 20_000;
const MAX_DEPTH_ON_LARGE_STACK = 200_000;
const NO_LIMIT = 2 ** 30 - 1;

@NeverInline
export class CallStack {
  /** For the engine: the number of entries in use. */
  depth = 0;
  /** For the engine. */
  entries = filledArray<Frame | SuspendedCode | undefined>(1, undefined);
  /** For the engine. */
  callers = filledArray<GuestCaller>(1, undefined);
  /** For the engine: by depth, the closures that compiled code runs and does not have as constants. */
  callees = filledArray<unknown>(1, undefined);
  /** For the engine. */
  spills: unknown[][] | undefined = undefined;
  /** For the engine: by depth, how many tail callers have left to make way for the activation there. */
  unwound: Map<number, number> | undefined = undefined;
  /** For the engine. */
  readonly tailCalls = new TailCalls(this);

  /** The innermost continuation that is running. */
  continuation: Continuation | undefined = undefined;
  /** For the engine: the innermost driver, unless ordinary code has made a guest call above it. */
  driver: Driver | undefined = undefined;
  /** For the engine. */
  readonly unwinding = new Unwinding();
  /** For the engine: whether any driver is running, even one below ordinary code. */
  isDriven = false;
  /** For the engine: while it holds, optimized code cannot unwind, and the arrays above stay the same. */
  readonly hasNoDrivers = new Assumption("no guest is suspended");
  /** For the engine: whether printed code must test `codeLimit`. */
  readonly limitsCode: boolean;
  /** For the engine: the depths from which a call by ordinary code, or of printed code, is diverted. */
  interpreterLimit: number;
  codeLimit: number;
  /** For the engine: the depth from which `codeLimit` was counted. */
  codeBase = 0;
  private readonly stateExchangers: ((saved: unknown) => unknown)[] = [];

  /** Holds while nobody looks at the locals of other activations. */
  readonly localsArePrivate = new Assumption("locals are private");

  constructor(hasLargeStack: boolean = false) {
    this.limitsCode = !hasLargeStack && canSuspend();
    this.interpreterLimit = this.limitsCode ? INTERPRETER_DEPTH : NO_LIMIT;
    this.codeLimit = this.limitsCode ? CODE_DEPTH : NO_LIMIT;
  }

  /**
   * Gives each continuation its own copy of some state, such as a count of running handlers. At each
   * switch, `exchange` installs the state that it is passed, at first `undefined`, and gives the old one.
   */
  addState<S>(exchange: (saved: S | undefined) => S): void {
    this.stateExchangers.push(exchange as (saved: unknown) => unknown);
  }

  /** For the engine. */
  exchange(saved: SavedStack): void {
    const { depth, entries, callers, callees, spills, unwound, stateExchangers } = this;
    for (let index = 0; index < stateExchangers.length; index++) {
      saved.states[index] = stateExchangers[index](saved.states[index]);
    }
    this.depth = saved.depth;
    this.entries = saved.entries;
    this.callers = saved.callers;
    this.callees = saved.callees;
    saved.depth = depth;
    saved.entries = entries;
    saved.callers = callers;
    saved.callees = callees;
    if (spills === saved.spills && unwound === saved.unwound) return; // Most stacks have neither.
    this.spills = saved.spills;
    this.unwound = saved.unwound;
    saved.spills = spills;
    saved.unwound = unwound;
  }

  /** For the engine: a driver is about to run code at this depth, on a host's stack that it has emptied. */
  allowCodeAbove(depth: number): void {
    this.codeBase = depth;
    this.codeLimit = this.limitsCode
      ? Math.min(depth + CODE_SEGMENT, MAX_DEPTH)
      : MAX_DEPTH_ON_LARGE_STACK;
  }

  /**
   * For the engine: how many levels above `codeBase` code with so many variables may run. It gives
   * `undefined` if `codeLimit` is strict enough.
   */
  levelsFor(variables: number): number | undefined {
    const levels = Math.floor(STACK_ALLOWANCE / (variables + CALL_OVERHEAD));
    return levels < CODE_DEPTH ? Math.max(levels, LEAST_LEVELS) : undefined;
  }

  /** For the engine: a call under a driver has reached `codeLimit`. */
  makeRoom(): unknown {
    if (this.depth < (this.limitsCode ? MAX_DEPTH : MAX_DEPTH_ON_LARGE_STACK))
      return this.driver!.makeRoom();
    throw new RangeError(HOST_STACK_OVERFLOW);
  }

  /** For the engine: makes a call of ordinary code that has reached one of the limits. */
  divert<V>(target: CallTarget<V>, args: readonly V[], caller: GuestCaller): V {
    const { driver, depth, interpreterLimit, codeLimit, codeBase } = this;
    if (driver === undefined) {
      return new Driver(this, target.enter, target, [args, caller]).drive(undefined, false) as V;
    }
    // Nothing above this call can be unwound through it.
    this.driver = undefined;
    this.interpreterLimit = this.limitsCode ? depth + INTERPRETER_DEPTH : NO_LIMIT;
    this.codeLimit = this.limitsCode ? depth + CODE_SEGMENT : NO_LIMIT;
    this.codeBase = depth;
    try {
      return target.enter(args, caller);
    } finally {
      this.driver = driver;
      this.interpreterLimit = interpreterLimit;
      this.codeLimit = codeLimit;
      this.codeBase = codeBase;
    }
  }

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
    this.spills = undefined;
    this.callees.fill(undefined);
  }

  /** For the engine: where compiled code at one depth keeps its values once locals are exposed. */
  spillArea(depth: number, size: number): unknown[] {
    const spill = this.spills?.[depth];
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
    addActivations(this, found, limit);
    for (
      let each = this.continuation;
      each !== undefined && found.length < limit;
      each = each.resumer
    ) {
      if (found.length > 0) found.push({ ...found.pop()!, startsContinuation: true });
      addActivations(each.saved, found, limit, each.resumedAt);
    }
    return found.length > limit ? found.slice(0, limit) : found;
  }

  /** The frames of `activations(limit)`, to read or write. Needs `exposeLocals()`. */
  frames<V>(limit: number = Infinity): Frame<V>[] {
    if (this.localsArePrivate.isValid()) {
      throw new Error(
        "Call exposeLocals() on the call stack before running code that reads frames.",
      );
    }
    const found: Frame[] = [];
    addFrames(this, found, limit);
    for (let each = this.continuation; each !== undefined; each = each.resumer) {
      addFrames(each.saved, found, limit);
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

  private growSpillArea(depth: number, size: number): unknown[] {
    const spills = (this.spills ??= []);
    while (spills.length <= depth) spills.push([undefined]);
    const spill = spills[depth];
    while (spill.length < size) spill.push(undefined);
    return spill;
  }
}
