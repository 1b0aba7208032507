/**
 * A context's memory. While the context runs, this hears what is allocated, and acts in three ways:
 *
 *     the host's heap is nearly full         it throws at once, wherever that is
 *     `maxMemory` may have been passed       it takes a census at the next safepoint
 *     the language wants to collect          it lets it, at a safepoint where few values are in flight
 *
 * Only the last two need safepoints and exposed locals, and they ask for those no sooner than they must.
 */
import { allocations, type AllocationWatcher, Flag } from "../allocation/counter";
import { platform } from "../allocation/host-heap";
import type { Context } from "../context/context";
import { LimitError } from "../errors/limit-error";
import { LoopNode } from "../nodes/loop-node";
import type { Node } from "../nodes/node";
import { NeverInline } from "../speculation/directives";
import { MemoryBound } from "./memory-bound";
import { findReachable, type References } from "./walk";

/** The gap between two looks at the heap, in objects, doubles for as long as they prove small. */
const FIRST_GAP = 16;
const LONGEST_GAP = 4096;
/** In bytes, of an object or an entry. */
const USUAL_SIZE = 100;
const FIRST_ROOM = 2 ** 22;
/** The safepoints that show at which depth the guest's present loop is. */
const SCOUTED_SAFEPOINTS = 32;

/** The safepoints that have passed since a collection fell due, and the least depth among them. */
interface Scouting {
  count: number;
  depth: number;
}

@NeverInline
export class Heap implements AllocationWatcher {
  /** For the engine: what has stopped the guest, until the host next enters it. */
  stop: LimitError | undefined = undefined;
  private readonly bound: MemoryBound | undefined;
  private signal: Flag | undefined = undefined;
  private gap = FIRST_GAP;
  private room = FIRST_ROOM;
  /** The bytes of strings and storage since the host was last asked for room. */
  private unchecked = 0;
  private sinceCollection = 0;
  private scouting: Scouting | undefined = undefined;
  /** The guest is to be stopped, unless the collection that is due frees enough. */
  private isOverBound = false;

  constructor(
    private readonly context: Context,
    maxMemory: number,
  ) {
    this.bound = maxMemory === Infinity ? undefined : new MemoryBound(maxMemory);
    if (this.bound !== undefined) this.installSafepoint();
  }

  /**
   * The objects that the language's instance and the guest's frames lead to. It misses values that are
   * in flight, such as an operand that waits for the next, and those that only the host holds.
   */
  findReachable(referencesOf: References): ReadonlySet<object> {
    this.context.stack.exposeLocals();
    return findReachable(this.context, referencesOf);
  }

  /** Makes even the smallest allocations count toward `Language.collect`, which then sees all frames. */
  watchClosely(): void {
    this.context.stack.exposeLocals();
    this.context.safepoints.ignoresShortStrings.invalidate();
    this.installSafepoint();
  }

  /** For the engine: from now on, what is allocated is this context's. */
  enter(): void {
    if (allocations.watcher !== this) this.becomeWatcher();
  }

  private becomeWatcher(): void {
    if (this.stop !== undefined) this.recoverFrom(this.stop);
    // The thread must not keep the last context alive.
    if (allocations.watcher === undefined) void Promise.resolve().then(forgetWatcher);
    allocations.watcher = this;
    allocations.objectsLeft = Math.min(allocations.objectsLeft, this.gap);
  }

  /** The next run may be the one that drops the data, so it must get as far as that. */
  private recoverFrom(stop: LimitError): void {
    const { stack } = this.context;
    if (stack.depth > 0) throw stop;
    stack.dropLeftovers();
    this.bound?.restart();
    allocations.objectsLeft = this.gap = FIRST_GAP;
    this.stop = undefined;
  }

  /** For the engine: the error with its position. No host function in between can swallow it. */
  stopAt(location: Node, maxMemory: number): LimitError {
    forgetWatcher();
    return (this.stop = new LimitError("maxMemory", maxMemory, location));
  }

  noteObjects(): number {
    const { bound, gap } = this;
    const before = Math.min(this.room, bound?.left ?? Infinity);
    bound?.noteObjects(gap);
    if (gap === LONGEST_GAP || bound !== undefined || this.room !== FIRST_ROOM) this.checkRoom(0);
    this.review(gap * USUAL_SIZE);
    const left = Math.min(this.room, bound?.left ?? Infinity);
    const size = Math.max((before - left) / gap, USUAL_SIZE);
    // A census that is due waits for a safepoint, and looking more often brings that no nearer.
    const ahead = left > 0 ? left : this.room;
    return (this.gap = Math.max(1, Math.min(2 * gap, LONGEST_GAP, ahead / size / 4)) | 0);
  }

  noteString(length: number, isJoined: boolean): void {
    this.bound?.noteString(length, isJoined);
    // An append costs little, but reading the result may copy all of it.
    this.noteBytes(length, length);
    this.review(isJoined ? USUAL_SIZE : length);
  }

  noteStorage(bytes: number, isOutside: boolean): void {
    if (isOutside) this.bound?.noteStorage(bytes);
    this.noteBytes(isOutside ? bytes : 0, isOutside ? 0 : bytes);
    this.review(isOutside ? bytes : 0);
  }

  /** `made` is the size of one value. `coming` is what V8's heap may have to find at once. */
  private noteBytes(made: number, coming: number): void {
    const { bound } = this;
    if (bound !== undefined && made > bound.maxMemory)
      throw new LimitError("maxMemory", bound.maxMemory);
    if ((this.unchecked += Math.max(made, coming)) > this.room / 2) this.checkRoom(coming);
  }

  private checkRoom(coming: number): void {
    const room = platform.heap?.roomAfter(coming) ?? Infinity;
    [this.room, this.unchecked] = [Math.max(room, 0), 0];
    if (room >= 0) return;
    allocations.objectsLeft = FIRST_GAP;
    throw new LimitError("maxMemory", Infinity);
  }

  private review(bytes: number): void {
    this.sinceCollection += bytes;
    const { language } = this.context;
    const isCollectionDue =
      language.hasWeakReferences() && language.isCollectionDue(this.sinceCollection);
    if (isCollectionDue && this.scouting === undefined) {
      this.scouting = { count: 0, depth: Infinity };
      allocations.wantsSafepoint = this.signal === undefined;
      this.installSafepoint();
    }
    if (isCollectionDue || (this.bound !== undefined && this.bound.left <= 0))
      this.signal!.isSet = true;
  }

  private installSafepoint(): void {
    if (this.signal !== undefined) return;
    this.signal = new Flag();
    this.context.safepoints.add((location) => this.atSafepoint(location), this.signal);
  }

  private atSafepoint(location: Node): void {
    const { bound, context } = this;
    context.stack.exposeLocals();
    allocations.wantsSafepoint = false;
    if (this.scouting === undefined && bound !== undefined && bound.left <= 0) {
      this.isOverBound = bound.isExceeded(context);
      if (this.isOverBound && !context.language.hasWeakReferences()) this.stopForBound(location);
      if (this.isOverBound) this.scouting = { count: 0, depth: Infinity };
    }
    const isUrgent = bound !== undefined && bound.left < -bound.maxMemory / 4;
    if (this.scouting !== undefined && (isUrgent || this.isQuiet(this.scouting, location))) {
      [this.scouting, this.sinceCollection] = [undefined, 0];
      context.language.collect(location);
      if ((this.isOverBound || isUrgent) && bound!.isExceeded(context)) this.stopForBound(location);
      this.isOverBound = false;
    }
    if (this.scouting !== undefined) return;
    this.signal!.isSet = false;
    context.safepoints.checkTime();
  }

  private stopForBound(location: Node): never {
    this.signal!.isSet = false;
    this.isOverBound = false;
    throw this.stopAt(location, this.bound!.maxMemory);
  }

  /** Between two iterations of the outermost loop that is turning, no expression there is half done. */
  private isQuiet(scouting: Scouting, location: Node): boolean {
    const { depth } = this.context.stack;
    scouting.depth = Math.min(scouting.depth, depth);
    if (++scouting.count <= SCOUTED_SAFEPOINTS) return false;
    const isAtLoop = location instanceof LoopNode && depth === scouting.depth;
    return isAtLoop || scouting.count > 8 * SCOUTED_SAFEPOINTS;
  }
}

function forgetWatcher(): void {
  allocations.watcher = undefined;
}
