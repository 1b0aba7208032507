import type { Activation, Frame, SuspendedCode } from "perigord/runtime";
import type { Resumable } from "../graph/graph";
import { RestoredState, type Snapshot } from "./snapshot";

export interface ExitCause {
  readonly reason: string;
  /** Whether the code is discarded, to be compiled again with what the interpreter learns. */
  readonly invalidates?: boolean;
  readonly forced?: boolean;
  /** Records a guess of the compiler as failed. */
  readonly learn?: () => void;
}

function report({ code, top }: Snapshot, { reason, invalidates, forced, learn }: ExitCause): void {
  const { unit } = code;
  const { node, method } = top.activation;
  const hostLocation = method.locationOf(top.position);
  unit.root.context.listener?.({
    kind: "exit",
    unit,
    reason,
    node,
    hostLocation,
    forced: !!forced,
  });
  learn?.();
  if (invalidates) code.invalidate(`${reason} in ${node?.getNodeName()}, at ${hostLocation}`);
}

/** Leaves compiled code before an instruction. It takes the snapshot's variables. */
export class Exit implements Resumable {
  readonly reason: string;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly cause: ExitCause,
  ) {
    this.reason = cause.reason;
  }

  resume(values: unknown[]): unknown {
    report(this.snapshot, this.cause);
    return new RestoredState(this.snapshot, values).finish();
  }
}

/** Leaves after a call has thrown something new. It takes the variables, then the exception. */
export class ExceptionExit implements Resumable {
  readonly reason = "an unexpected exception";

  constructor(private readonly snapshot: Snapshot) {}

  resume(values: unknown[]): unknown {
    const { speculations, unit } = this.snapshot.code;
    const value = values.at(-1);
    speculations.recordException(unit, value);
    report(this.snapshot, { reason: this.reason, invalidates: true });
    return new RestoredState(this.snapshot, values).finish({ threw: true, value });
  }
}

/** Stands on the guest stack for compiled code that is in a call and keeps its locals to itself. */
export class CallSite implements SuspendedCode {
  constructor(readonly activations: readonly Activation[]) {}

  frames(): Frame[] {
    throw new Error(
      `The locals of ${this.activations[0].root.name} are gone: ` +
        "it was compiled and called before exposeLocals().",
    );
  }
}

/**
 * Stands on the guest stack once locals are exposed. Compiled code leaves the snapshot's variables
 * in the stack's spill area for its depth. Whoever asks for the frames gets real ones, free to
 * change, so compiled code cannot go on with its own copies: it exits when the call ends.
 */
export class ExposedCallSite implements SuspendedCode {
  constructor(
    readonly activations: readonly Activation[],
    private readonly snapshot: Snapshot,
  ) {}

  frames(spill: unknown[]): Frame[] {
    spill[RESTORED] ??= new RestoredState(this.snapshot, spill.slice(RESTORED + 1));
    return (spill[RESTORED] as RestoredState).frames();
  }
}

/** The place in a spill area for the restored state. The variables follow it. */
export const RESTORED = 0;

/** Leaves after a call that looked at the frames. It takes the restored state and the call's result. */
export class RestoredExit implements Resumable {
  readonly reason = "a callee looked at the frame";

  constructor(private readonly threw: boolean) {}

  resume([state, value]: unknown[]): unknown {
    const restored = state as RestoredState;
    report(restored.snapshot, { reason: this.reason });
    return restored.finish({ threw: this.threw, value });
  }
}
