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
 * Stands on the guest stack once locals are exposed. Whoever asks for the frames gets real ones,
 * free to change, so compiled code cannot go on with its own copies: it exits when the call ends.
 */
export class Suspension implements SuspendedCode {
  restored: RestoredState | undefined = undefined;

  constructor(
    readonly activations: readonly Activation[],
    readonly snapshot: Snapshot,
    private readonly values: readonly unknown[],
  ) {}

  frames(): Frame[] {
    return (this.restored ??= new RestoredState(this.snapshot, this.values)).frames();
  }
}

/** Leaves after a call that looked at the frames. It takes the suspension and the call's result. */
export class SuspensionExit implements Resumable {
  readonly reason = "a callee looked at the frame";

  constructor(private readonly threw: boolean) {}

  resume([suspension, value]: unknown[]): unknown {
    const { snapshot, restored } = suspension as Suspension;
    report(snapshot, { reason: this.reason });
    return restored!.finish({ threw: this.threw, value });
  }
}
