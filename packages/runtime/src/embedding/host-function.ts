import { Foreign } from "../allocation/counter";
import type { CallTarget } from "../calls/call-target";
import { Continuation } from "../calls/continuation";
import { isThenable, settle, type Settlement } from "../context/promises";
import type { Task } from "../context/task";
import type { Frame } from "../calls/frame";
import type { Node } from "../nodes/node";
import { RootNode } from "../calls/root-node";
import { encodeText } from "../text/encoding";
import { Inline, NeverInline, transferToInterpreter } from "../speculation/directives";
import type { Bridge } from "./bridge";
import type { Copies } from "./copies";
import type { HostObject } from "./host-object";

export type Callable = (...args: unknown[]) => unknown;

/** What is reached through writable data is writable, and read-only data cannot be stored there. */
export type MethodKind = "plain" | "reads writable data" | "stores";

/** What stands for a host function's promise until the guest is suspended. */
export class Wait<V> extends Foreign {
  constructor(
    readonly task: Continuation,
    readonly settlement: Promise<Settlement>,
    /** The copies of the function's arguments. */
    readonly lent: Copies<V> | undefined,
  ) {
    super();
  }
}

/** A function of the host. It shows a guest no properties, so no constructor can be reached. */
@NeverInline
export class HostFunction<V> extends Foreign {
  /** In the language's encoding. */
  readonly name: string;

  constructor(
    private readonly bridge: Bridge<V>,
    private readonly callable: Callable,
    private readonly receiver: object | undefined,
    private readonly kind: MethodKind,
    /** If this is a function of another context's guest: that context's bridge. */
    private readonly exporter: Bridge<unknown> | undefined,
  ) {
    super();
    this.name = encodeText(String(callable.name || "host function"), bridge.context.encoding);
  }

  /** For the engine. */
  unwrap(): Callable {
    return this.callable;
  }

  override toString(): string {
    return `<function ${this.name}>`;
  }

  /** How many parameters it declares. */
  get arity(): number {
    return this.callable.length;
  }

  /** Whether it was read from this object, which is then its `this`. */
  isMethodOf(object: HostObject<V>): boolean {
    return object.unwrap() === this.receiver;
  }

  /**
   * What it throws becomes an error of the guest at `location`. If it gives a promise, the guest is
   * suspended until that is settled.
   */
  @Inline
  call(args: readonly V[], location: Node): V {
    const result = this.invoke(args, location);
    if (!(result instanceof Wait)) return result;
    transferToInterpreter();
    const settlement = Continuation.suspend(result.task, result.settlement, location);
    return this.conclude(settlement as Settlement, result.lent, location);
  }

  private invoke(args: readonly V[], location: Node): V | Wait<V> {
    const bridge = this.bridge;
    try {
      return bridge.lend(args, this.kind === "stores", (hostArgs, lent) => {
        const task = bridge.context.runningTask() as Task | undefined;
        const result: unknown =
          task !== undefined && this.exporter !== undefined
            ? this.exporter.callInTask(this.callable, hostArgs, task.signal)
            : Reflect.apply(this.callable, this.receiver, hostArgs);
        // First, so that no rejection goes unhandled, whatever becomes of the guest.
        const settlement = isThenable(result) ? settle(result) : undefined;
        bridge.context.resumeAfterHost();
        if (settlement === undefined) return bridge.toGuest(result, this.kind !== "plain");
        if (task !== undefined) return new Wait(task, settlement, lent);
        throw new TypeError(
          `${bridge.decode(this.name)} returned a promise, which only evalAsync and callAsync can wait for`,
        );
      });
    } catch (error) {
      throw bridge.toGuestError(error, location);
    }
  }

  private conclude(settlement: Settlement, lent: Copies<V> | undefined, location: Node): V {
    const { bridge, kind } = this;
    try {
      if (settlement.status === "rejected") throw settlement.reason;
      return bridge.whileLending(lent, () => bridge.toGuest(settlement.value, kind !== "plain"));
    } catch (error) {
      throw bridge.toGuestError(error, location);
    }
  }

  /** For a language whose functions are call targets. Its arguments are the function's. */
  createCallTarget(): CallTarget<V> {
    return new HostFunctionRoot(this.bridge, this).getCallTarget();
  }
}

export class HostFunctionRoot<V> extends RootNode<V> {
  constructor(
    bridge: Bridge<V>,
    private readonly host: HostFunction<V>,
  ) {
    super(bridge.context, host.name);
  }

  execute(frame: Frame<V>): V {
    return this.host.call(frame.args, this);
  }
}
