import { Foreign } from "../allocation/counter";
import type { CallTarget } from "../calls/call-target";
import type { Frame } from "../calls/frame";
import type { Node } from "../nodes/node";
import { RootNode } from "../calls/root-node";
import { encodeText } from "../source/encoding";
import { NeverInline } from "../speculation/directives";
import type { Bridge } from "./bridge";
import type { HostObject } from "./host-object";

export type Callable = (...args: unknown[]) => unknown;

/** What is reached through writable data is writable, and read-only data cannot be stored there. */
export type MethodKind = "plain" | "reads writable data" | "stores";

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
  ) {
    super();
    this.name = encodeText(String(callable.name || "host function"), bridge.context.encoding);
  }

  /** For the engine. */
  unwrap(): Callable {
    return this.callable;
  }

  /** How many parameters it declares. */
  get arity(): number {
    return this.callable.length;
  }

  /** Whether it was read from this object, which is then its `this`. */
  isMethodOf(object: HostObject<V>): boolean {
    return object.unwrap() === this.receiver;
  }

  /** What it throws becomes an error of the guest at `location`. */
  call(args: readonly V[], location: Node): V {
    const bridge = this.bridge;
    try {
      return bridge.lend(args, this.kind === "stores", (hostArgs) => {
        const result: unknown = Reflect.apply(this.callable, this.receiver, hostArgs);
        bridge.context.resumeAfterHost();
        return bridge.toGuest(result, this.kind !== "plain");
      });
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
