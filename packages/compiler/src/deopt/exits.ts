import {
  type Activation,
  exhaustedResource,
  Frame,
  type GuestCaller,
  HIDDEN_ARGUMENTS,
  SUSPENDED,
  type SuspendedCode,
} from "perigord/runtime/internal";
import { hostLocationOf, type Place } from "../evaluator/state/invocation";
import type { Resumable } from "../graph/graph";
import { type Completion, RestoredState, type Snapshot } from "./snapshot";

export interface ExitCause {
  readonly reason: string;
  /** Whether the code is discarded, to be compiled again with what the interpreter learns. */
  readonly invalidates?: boolean;
  readonly forced?: boolean;
  /** Records a speculation of the compiler as failed. */
  readonly learn?: () => void;
}

type Location = ReturnType<Required<Resumable>["locate"]>;

function locationOf(place: Place): Location {
  return { node: place.invocation.node, hostLocation: hostLocationOf(place) };
}

function report(
  site: Resumable,
  { code, top }: Snapshot,
  cause: ExitCause,
  place: Place = top,
): void {
  const { reason, invalidates, forced = false, learn } = cause;
  const { unit } = code;
  const { node, hostLocation } = locationOf(place);
  unit.root.context.listener?.({ kind: "exit", unit, site, reason, node, hostLocation, forced });
  learn?.();
  if (invalidates)
    code.invalidate(`${reason} in ${node?.getNodeName()}, at ${hostLocation}`, { kind: "exit" });
}

/**
 * The speculation that the interpreter, resumed at a restart point, reaches the place of the exit
 * and learns what the exit was for.
 */
export const REPEATABLE = "an exit can start over";

/**
 * Leaves compiled code at `place`. The snapshot describes either that place or its restart point,
 * and compiled code passes the snapshot's variables.
 */
export class Exit implements Resumable {
  readonly reason: string;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly cause: ExitCause,
    private readonly place: Place,
  ) {
    this.reason = cause.reason;
  }

  locate(): Location {
    return locationOf(this.place);
  }

  resume(values: unknown[]): unknown {
    const { snapshot, cause, place } = this;
    // If the next compilation has this exit again, the exit will resume at its own place.
    const { node, method } = place.invocation;
    if (cause.invalidates) snapshot.code.speculations.recordFailure(node ?? method, REPEATABLE);
    report(this, snapshot, cause, place);
    return new RestoredState(snapshot, values).finish();
  }
}

/**
 * Leaves after a call has thrown an exception that no compiled handler takes. Compiled code passes
 * the snapshot's variables, and then the exception.
 */
export class ExceptionExit implements Resumable {
  readonly reason = "an unexpected exception";

  constructor(
    private readonly snapshot: Snapshot,
    /** Whether the next compilation would have a handler to compile for the exception. */
    private readonly hasHandler: boolean,
    /** Set if the exception comes out of a guest function. */
    private readonly guestCall: Completion["guestCall"],
  ) {}

  locate(): Location {
    return locationOf(this.snapshot.top);
  }

  resume(values: unknown[]): unknown {
    const { speculations, unit } = this.snapshot.code;
    const value = values.at(-1);
    const invalidates = this.hasHandler && exhaustedResource(value) === undefined;
    if (invalidates) speculations.recordException(unit, value);
    report(this, this.snapshot, { reason: this.reason, invalidates });
    const { guestCall } = this;
    return new RestoredState(this.snapshot, values).finish({ threw: true, value, guestCall });
  }
}

/** Leaves after a call that has been suspended. What is left of the unit goes on in the evaluator. */
export class SuspensionExit implements Resumable {
  readonly reason = "the guest is suspended";

  constructor(
    private readonly snapshot: Snapshot,
    private readonly guestCall: Completion["guestCall"],
  ) {}

  locate(): Location {
    return locationOf(this.snapshot.top);
  }

  resume(values: unknown[]): unknown {
    const { snapshot, reason, guestCall } = this;
    report(this, snapshot, { reason });
    return new RestoredState(snapshot, values).finish({
      threw: false,
      value: SUSPENDED,
      guestCall,
    });
  }
}

/** Stands on the guest stack for compiled code that is in a call and keeps its locals to itself. */
export class CallSite implements SuspendedCode {
  constructor(readonly activations: readonly Activation[]) {}

  /** Puts this site on the stack after the fact, for a leaf that has thrown. */
  publish(depth: number, caller: GuestCaller): void {
    const { stack } = this.activations[0].root.context;
    stack.callers[depth] = caller;
    stack.depth = depth + this.activations.length;
    stack.entries[stack.depth - 1] = this;
  }

  /** This code was called before `exposeLocals()`, so nothing is left of its locals. */
  frames(): Frame[] {
    return this.activations.map(({ root }) => new Frame(root, HIDDEN_ARGUMENTS));
  }
}

/**
 * Stands on the guest stack for compiled code that is in a call, once locals are exposed. The code
 * leaves the snapshot's variables in the stack's spill area for its depth. A callee that asks for
 * the frames gets real ones, which it may change. The compiled code's own copies are then out of
 * date, so the code exits when the call ends.
 */
export class ExposedCallSite implements SuspendedCode {
  constructor(
    readonly activations: readonly Activation[],
    private readonly snapshot: Snapshot,
  ) {}

  frames(spill: unknown[], depth: number, caller: GuestCaller): Frame[] {
    const linkage = [depth, caller].slice(0, this.snapshot.linkage.length);
    spill[RESTORED] ??= new RestoredState(this.snapshot, [
      ...linkage,
      ...spill.slice(RESTORED + 1),
    ]);
    return (spill[RESTORED] as RestoredState).frames();
  }
}

/**
 * The index of the restored state in a spill area. The snapshot's variables follow it, except for
 * the linkage, which the stack has already.
 */
export const RESTORED = 0;

/**
 * Leaves after a call that looked at the frames. Compiled code passes the restored state and the
 * call's result.
 */
export class RestoredExit implements Resumable {
  readonly reason = "a callee looked at the frame";

  constructor(private readonly threw: boolean) {}

  resume([state, value]: unknown[]): unknown {
    const restored = state as RestoredState;
    report(this, restored.snapshot, { reason: this.reason });
    return restored.finish({ threw: this.threw, value });
  }
}
