/** The guest sees only its own errors. A limit or an exit runs neither a handler nor a finalizer. */
import {
  Child,
  ControlFlowException,
  type Frame,
  GuestException,
  NeverInline,
  Node,
} from "perigord/runtime";
import { type Completion, type Expression, NORMAL, type Statement } from "../control/kinds";
import { languageOf } from "../support/language-of";
import type { Local } from "../variables/locals";

/** The error that carries a value which the guest has thrown. */
export class ThrownValue<V> extends GuestException {
  constructor(
    readonly value: V,
    message: string,
    location: Node,
  ) {
    super(message, location);
  }
}

export class ThrowNode<V> extends Node {
  constructor(@Child private value: Expression<V>) {
    super();
  }

  execute(frame: Frame<V>): never {
    throw languageOf<V>(this).errorOfValue(this.value.execute(frame), this);
  }
}

/** Throws the error that a handler has caught, with its position and its guest stack. */
export class RethrowNode extends Node {
  constructor(private readonly errorSlot: number) {
    super();
  }

  execute(frame: Frame): never {
    throw frame.get(this.errorSlot);
  }
}

export class TryCatchNode<V> extends Node {
  constructor(
    @Child private body: Statement<V>,
    /** Where the handler finds the error itself, if it may throw that again. */
    private readonly errorSlot: number | undefined,
    private readonly caught: Local<V>,
    @Child private handler: Statement<V>,
  ) {
    super();
  }

  execute(frame: Frame<V>): Completion<V> {
    try {
      return this.body.execute(frame);
    } catch (error) {
      const exception = this.recover(error);
      if (this.errorSlot !== undefined) (frame as Frame).set(this.errorSlot, exception);
      this.caught.bind(frame, languageOf<V>(this).valueOfError(exception));
    }
    return this.handler.execute(frame);
  }

  @NeverInline
  private recover(error: unknown): GuestException {
    const exception = this.getContext().toGuestException(error);
    if (exception === undefined) throw error;
    return exception;
  }
}

/** A finalizer that jumps overrides the way in which the body has ended. */
export class TryFinallyNode<V> extends Node {
  constructor(
    @Child private body: Statement<V>,
    @Child private finalizer: Statement<V>,
  ) {
    super();
  }

  execute(frame: Frame<V>): Completion<V> {
    let completion: Completion<V> = NORMAL;
    let pending: unknown;
    try {
      completion = this.body.execute(frame);
    } catch (error) {
      pending = this.postpone(error);
    }
    const override = this.finalizer.execute(frame);
    if (override !== NORMAL) return override;
    if (pending !== undefined) throw pending;
    return completion;
  }

  @NeverInline
  private postpone(error: unknown): unknown {
    if (error instanceof ControlFlowException) return error;
    const exception = this.getContext().toGuestException(error);
    if (exception === undefined) throw error;
    return exception;
  }
}
