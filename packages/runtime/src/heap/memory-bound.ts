/**
 * Holds a context to `maxMemory`. A census is slow, so one is taken only when the guest may have grown
 * by its allowance: what was left, at the last census, of somewhat less than twice the bound.
 *
 * Strings and storage count as they are made. For objects, the growth of the host's heap counts, so
 * short-lived ones cost no census. Where the platform does not tell that, each census shows how large
 * the objects are, and comes after at most twice as many as the last.
 */
import { platform } from "../allocation/host-heap";
import type { Context } from "../context/context";
import { Census } from "./census";

const SLACK = 1.5;
/** Enough for a program that only drops its data. */
const LEAST_ALLOWANCE = 4096;
const JOIN = 32;
/** In bytes: what an object is taken for, unless a census has found larger ones. */
const LEAST_OBJECT = 200;
const FIRST_OBJECTS = 64;

export class MemoryBound {
  private readonly census = new Census();
  private allowance: number;
  private counted = 0;
  private growth = 0;
  /** What the host's heap would hold without that growth. */
  private floor = Infinity;
  /** Whether no collection has been seen since `floor` was taken. */
  private mayHaveYoungGarbage = true;
  private lastJoin = 0;
  private live = 0;
  /** These three serve only where the platform tells nothing. */
  private objects = 0;
  private mostObjects = FIRST_OBJECTS;
  private objectSize = LEAST_OBJECT;

  constructor(readonly maxMemory: number) {
    this.allowance = maxMemory;
  }

  /** What the guest may allocate before the next census. */
  get left(): number {
    return (
      this.allowance -
      (platform.heap ? Math.max(this.counted, this.growth) : this.counted + this.growth)
    );
  }

  noteObjects(count: number): void {
    const used = platform.heap?.used();
    if (this.live > this.maxMemory) {
      // The allowance is now so small that the host's own work would use it up.
      this.growth += count * LEAST_OBJECT;
    } else if (used !== undefined) {
      this.noteUse(used);
    } else {
      this.objects += count;
      this.growth =
        this.objects < this.mostObjects ? this.objects * this.objectSize : this.allowance;
    }
  }

  /** A collection that frees older garbage would hide what the guest has kept, so its growth stands. */
  private noteUse(used: number): void {
    const hasShrunk = used < this.floor + this.growth;
    if (used < this.floor || (hasShrunk && this.mayHaveYoungGarbage)) {
      this.mayHaveYoungGarbage = this.floor === Infinity;
      this.floor = used - this.growth;
    }
    this.growth = used - this.floor;
  }

  /** Gives the first run after a stop the whole allowance. */
  restart(): void {
    this.counted = this.growth = 0;
  }

  noteStorage(bytes: number): void {
    this.counted += bytes;
  }

  /** A join that is a little longer than the last has most likely appended to it, and shares its text. */
  noteString(length: number, isJoined: boolean): void {
    const added = length - this.lastJoin;
    const isAppended = isJoined && added > 0 && added < this.lastJoin;
    if (isJoined && length > JOIN * JOIN) this.lastJoin = length;
    this.counted += JOIN + (isAppended ? added : length);
    if (!isAppended) this.census.noteString(length);
  }

  /** Takes a census. Compiled code that has hidden its locals leaves it short, so another follows soon. */
  isExceeded(context: Context): boolean {
    const { maxMemory } = this;
    const live = this.census.count(context, SLACK * maxMemory);
    const allowance = Math.min(
      SLACK * maxMemory - live,
      context.stack.hasHiddenLocals() ? maxMemory / 4 : Infinity,
    );
    this.allowance = Math.max(allowance, LEAST_ALLOWANCE);
    this.objectSize = Math.max(
      (live - this.live - this.counted) / (this.objects + 1),
      LEAST_OBJECT,
    );
    this.mostObjects = Math.max(2 * this.objects, FIRST_OBJECTS);
    this.live = live;
    this.counted = this.growth = this.objects = 0;
    this.floor = platform.heap?.used() ?? 0;
    this.mayHaveYoungGarbage = true;
    return live > maxMemory;
  }
}
