import { countString, Flag } from "../allocation/counter";
import type { Node } from "../nodes/node";
import { Assumption } from "../speculation/assumption";
import { NeverInline, transferToInterpreter } from "../speculation/directives";
import { Monotonic } from "../speculation/fields";
import type { Meter } from "./meter";

/** Shorter strings count as the objects do that hold them. Joins are many, and share their parts. */
const LONG_STRING = 32;
const LONG_JOIN = 256;

/** Another thread may set the first word of an array. A flag is for this thread, and cheaper. */
export type Signal = Int32Array | Flag;

export function isSet(signal: Signal): boolean {
  return signal instanceof Flag ? signal.isSet : signal[0] !== 0;
}

export type SafepointAction = (location: Node) => void;

/**
 * Every guest call and loop iteration passes a safepoint, in every tier. While there is no action
 * and no limit, they cost compiled code nothing. An action may look at the guest stack, or throw.
 */
export class Safepoints {
  @Monotonic private unused = new Assumption("safepoints are unused");
  /** The signal that all actions wait for, if there is one. It stays while the assumption holds. */
  @Monotonic private signal: Signal | undefined = undefined;
  @Monotonic private sameActions: Assumption | undefined = undefined;
  /** For the engine. */
  readonly ignoresShortStrings = new Assumption("short strings are not counted");
  private readonly actions = new Map<SafepointAction, Signal | undefined>();

  constructor(private readonly meter: Meter | undefined) {}

  /**
   * Returns a function that removes the action again. Given a `signal`, the action runs only while
   * that is set. Waiting for that costs one load.
   */
  @NeverInline
  add(action: SafepointAction, signal?: Signal): () => void {
    this.actions.set(action, signal);
    this.signal = [...this.actions.values()].every((each) => each === signal) ? signal : undefined;
    this.sameActions?.invalidate();
    this.sameActions = new Assumption("no safepoint action is added");
    this.unused.invalidate();
    return () => {
      const wasLast = this.actions.delete(action) && this.actions.size === 0;
      // Code that was compiled meanwhile goes on looking for actions, which is harmless.
      if (wasLast) this.unused = new Assumption(this.unused.name);
    };
  }

  poll(location: Node): void {
    if (!this.unused.isValid()) this.pollActions(location);
    const { meter } = this;
    if (meter !== undefined && meter.step()) {
      transferToInterpreter();
      meter.refuel(location);
    }
  }

  /** For a builtin that may run long: counts `steps` steps, each about a thousand units of work. */
  charge(location: Node, steps: number): void {
    if (this.meter !== undefined && steps > 0) this.meter.charge(location, steps);
  }

  /** Whether the context has a limit. A builtin may then have to avoid work that nothing can stop. */
  get isLimited(): boolean {
    return this.meter !== undefined;
  }

  /** For a builtin whose work cannot be counted: if the time is up, the next step stops the guest. */
  checkTime(): void {
    if (this.isTimed) this.meter!.lookAtClock();
  }

  /** Whether the context has a timeout. Without one, the next method is free. */
  get isTimed(): boolean {
    return this.meter !== undefined && this.meter.timeout !== Infinity;
  }

  /** Reports a new string, for the limits on time and on memory. One that `isJoined` was made by `+`. */
  noteString(text: string, isJoined: boolean = false): void {
    const { length } = text;
    this.noteSize(length);
    const isLong = length >= (isJoined ? LONG_JOIN : LONG_STRING);
    if (isLong || !this.ignoresShortStrings.isValid()) countString(length, isJoined);
  }

  /** One step can take long to go through a value of so many bytes, so a timeout is then checked sooner. */
  noteSize(bytes: number): void {
    if (!this.isTimed || bytes <= this.meter!.sizeBound) return;
    transferToInterpreter();
    this.meter!.raiseSizeBound(bytes);
  }

  private pollActions(location: Node): void {
    if (this.sameActions!.isValid() && this.signal !== undefined) {
      if (!isSet(this.signal)) return;
      transferToInterpreter();
    }
    this.runActions(location);
  }

  @NeverInline
  private runActions(location: Node): void {
    for (const [action, signal] of this.actions)
      if (signal === undefined || isSet(signal)) action(location);
  }
}
