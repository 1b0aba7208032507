/**
 * Holds a guest to its limits, with one counter. Each step takes one from `fuel`:
 *
 *     fuel < lookAt    time to look at the clock; if it is late, all fuel goes back to the reserve
 *     fuel < 0         `refuel` takes more from the reserve, or stops the guest
 *
 * So only a step ever stops a guest, and which one does so for `maxSteps` is the same in every tier.
 * The compiler knows `step`. Its tight loops ignore `lookAt`, so under a timeout the tank holds no
 * more than they can use up by the deadline, or soon after it.
 */
import { LimitError } from "../errors/limit-error";
import type { Node } from "../nodes/node";
import { NeverInline } from "../speculation/directives";
import type { Limits } from "./options";

declare const performance: { now(): number };

export interface Budget {
  readonly timeout: number;
  readonly maxSteps: number;
}

/** V8 keeps integers up to here unboxed on every platform. */
const FULL_TANK = 2 ** 30 - 1;
/** In steps. The gap between two looks at the clock adapts to how long steps take. */
const FIRST_GAP = 16;
const LONGEST_GAP = 1 << 11;
/** How many bytes the steps of one gap may go through, if each goes through the largest value. */
const BYTES_PER_GAP = 2 ** 27;
const BYTES_PER_STEP = 1024;
const MILLISECONDS_PER_GAP = 1;
/** The slowest pace of a tight loop, in steps per millisecond. At that pace it may be this late. */
const SLOWEST_PACE = 10_000;
const TOLERANCE = 200;

@NeverInline
export class Meter {
  fuel = 0;
  lookAt = 0;
  readonly timeout: number;
  readonly maxSteps: number;
  /** What has stopped the guest. Until the next `start`, so does each further step. */
  stop: LimitError | undefined = undefined;
  /** No value is known to be larger, in bytes. */
  sizeBound = BYTES_PER_GAP / LONGEST_GAP;
  private reserve = 0;
  private gap = FIRST_GAP;
  private lastLook = 0;
  private deadline = Infinity;

  constructor(timeout: number, maxSteps: number) {
    this.timeout = checkLimit("timeout", timeout);
    this.maxSteps = Math.floor(checkLimit("maxSteps", maxSteps));
    this.start();
  }

  /** How many more steps may be taken. */
  get available(): number {
    return this.isLate() ? 0 : this.fuel + this.reserve;
  }

  /** In milliseconds. */
  get timeLeft(): number {
    return Math.max(0, this.deadline - performance.now());
  }

  /** What is left of both limits. */
  budget(): Budget {
    return { timeout: this.timeLeft, maxSteps: Math.max(this.fuel + this.reserve, 0) };
  }

  /** Grants a budget, by default the whole of both limits. */
  start({ timeout, maxSteps }: Budget = this): void {
    this.stop = undefined;
    if (timeout !== Infinity) {
      this.lastLook = performance.now();
      this.deadline = this.lastLook + timeout;
      this.gap = Math.min(FIRST_GAP, this.longestGap);
    }
    this.fill(maxSteps);
  }

  /** Counts a step. If this gives true, call `refuel`. */
  step(): boolean {
    if (this.fuel < this.lookAt) this.lookAtClock();
    return --this.fuel < 0;
  }

  refuel(location: Node): void {
    this.lookAtClock();
    const left = this.fuel + this.reserve;
    const isLate = this.isLate();
    if (left >= 0 && !isLate) return;
    this.fill(0);
    this.stop ??= isLate
      ? new LimitError("timeout", this.timeout, location)
      : new LimitError("maxSteps", this.maxSteps, location);
    throw this.stop;
  }

  /** Counts many steps at once, which are known to be `available`. */
  spend(steps: number): void {
    if (steps <= this.fuel) {
      this.fuel = (this.fuel - steps) | 0;
    } else {
      this.fill(this.fuel + this.reserve - steps);
      this.lookAtClock();
    }
  }

  /** Counts many steps at once, and stops the guest if they are too many. */
  charge(location: Node, steps: number): void {
    if (steps * BYTES_PER_STEP > this.sizeBound) this.raiseSizeBound(steps * BYTES_PER_STEP);
    this.spend(steps);
    if (this.fuel < this.lookAt) this.lookAtClock();
    if (this.reserve < 0 || this.isLate()) this.refuel(location);
  }

  /** Any step may now go through a value of this size, so the clock is looked at more often. */
  raiseSizeBound(size: number): void {
    this.sizeBound = 2 * size;
    this.lookAtClock();
  }

  lookAtClock(): void {
    if (this.timeout !== Infinity) {
      const now = performance.now();
      const isQuick = now - this.lastLook < MILLISECONDS_PER_GAP;
      this.gap = Math.min(isQuick ? 2 * this.gap : (this.gap >> 3) + 1, this.longestGap);
      this.lastLook = now;
    }
    this.fill(this.fuel + this.reserve);
  }

  private get longestGap(): number {
    return Math.ceil(BYTES_PER_GAP / this.sizeBound);
  }

  private isLate(): boolean {
    return this.lastLook >= this.deadline;
  }

  private fill(steps: number): void {
    const inTime = (this.deadline - this.lastLook + TOLERANCE) * SLOWEST_PACE;
    this.fuel = this.isLate() ? 0 : Math.max(0, Math.min(steps, inTime, FULL_TANK)) | 0;
    this.reserve = steps - this.fuel;
    this.lookAt = this.timeout === Infinity ? 0 : Math.max(0, this.fuel - this.gap) | 0;
  }
}

export function checkLimit(name: keyof Limits, value: number): number {
  if (typeof value === "number" && value >= 0) return value;
  const shown = typeof value === "string" ? `"${value}"` : String(value);
  throw new RangeError(`The option ${name} must be a number from 0 up, not ${shown}.`);
}
