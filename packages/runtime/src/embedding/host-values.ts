/**
 * The host's data and functions, as a guest holds them. These classes are the guest's only way to
 * the host. They show own enumerable properties and nothing else, and functions have none, so no
 * prototype and no constructor can be reached.
 */
import type { CallTarget } from "../calls/call-target";
import type { Frame } from "../calls/frame";
import { RootNode } from "../calls/root-node";
import type { Node } from "../nodes/node";
import { decodeText, encodeText } from "../source/encoding";
import { NeverInline } from "../speculation/directives";
import type { Bridge } from "./bridge";

/** A string is in the language's encoding. An array has only numbers, from 0. */
export type HostKey = string | number;

export type Callable = (...args: unknown[]) => unknown;

/** Marks data that a guest may change. */
export class Writable<T extends object = object> {
  constructor(readonly data: T) {}
}

/** Lets the guest that is given the result change `data`, and the objects that it reaches from there. */
export function writable<T extends object>(data: T): Writable<T> {
  return new Writable(data);
}

/** An object or an array of the host, seen in place. Each `location` is the node that errors blame. */
@NeverInline
export class HostObject<V> {
  readonly isArray: boolean;
  readonly #bridge: Bridge<V>;
  readonly #data: Record<HostKey, unknown>;
  /** Functions that were read here. They are called with this object as `this`. */
  #methods: WeakMap<Callable, V> | undefined;
  /** Each key of the latest traversal, and the one after it. */
  #successors: Map<HostKey | undefined, HostKey> | undefined;

  constructor(
    bridge: Bridge<V>,
    data: object,
    readonly isWritable: boolean,
  ) {
    this.#bridge = bridge;
    this.#data = data as Record<HostKey, unknown>;
    this.isArray = Array.isArray(data) || (ArrayBuffer.isView(data) && "length" in data);
  }

  /** For the engine. */
  unwrap(): object {
    return this.#data;
  }

  /** Of an array; 0 for any other object. */
  get length(): number {
    return this.isArray ? (this.#data.length as number) : 0;
  }

  /** Gives `undefined` if there is no such property. */
  read(key: HostKey, location: Node): V | undefined {
    try {
      const name = this.nameOf(key);
      if (name === undefined || !isVisible(this.#data, name)) return undefined;
      const value = this.#data[name];
      if (typeof value !== "function") return this.#bridge.toGuest(value, this.isWritable);
      const methods = (this.#methods ??= new WeakMap());
      if (!methods.has(value as Callable)) {
        methods.set(value as Callable, this.#bridge.importFunction(value as Callable, this.#data));
      }
      return methods.get(value as Callable);
    } catch (error) {
      throw this.#bridge.toGuestError(error, location);
    }
  }

  /** An array grows only at its end. Writing what is `undefined` to the host removes a property. */
  write(key: HostKey, value: V, location: Node): void {
    try {
      if (!this.isWritable) throw new TypeError("the host's data is read-only");
      const name = this.nameOf(key);
      const content = this.#bridge.toHost(value, true);
      if (name === undefined || !this.store(name, content)) {
        const shown = decodeText(String(key), this.#bridge.context.encoding);
        throw new TypeError(
          `the host's data cannot take ${this.isArray ? "that index" : `"${shown}"`}`,
        );
      }
    } catch (error) {
      throw this.#bridge.toGuestError(error, location);
    }
  }

  /** One step of a traversal, which starts and ends with `undefined`. */
  keyAfter(key: HostKey | undefined): HostKey | undefined {
    if (this.isArray) {
      const next = key === undefined ? 0 : this.nameOf((key as number) + 1);
      return (next as number) < this.length ? next : undefined;
    }
    if (key === undefined || this.#successors === undefined) {
      const { encoding } = this.#bridge.context;
      const keys = Object.keys(this.#data).map((name) => encodeText(name, encoding));
      this.#successors = new Map(keys.map((each, index) => [keys[index - 1], each]));
    }
    return this.#successors.get(key);
  }

  private nameOf(key: HostKey): HostKey | undefined {
    if (this.isArray) return typeof key === "number" && key >>> 0 === key ? key : undefined;
    return typeof key === "number" ? key : decodeText(key, this.#bridge.context.encoding);
  }

  private store(name: HostKey, value: unknown): boolean {
    const data = this.#data;
    if (this.isArray && (name as number) > this.length) return false;
    if (!Object.hasOwn(data, name)) {
      // Unlike an assignment, this meets no inherited setter, such as that of `__proto__`.
      return value === undefined || Reflect.defineProperty(data, name, ordinaryProperty(value));
    }
    if (!isVisible(data, name)) return false;
    if (value !== undefined) return Reflect.set(data, name, value);
    const isLast = Array.isArray(data) && name === data.length - 1;
    return isLast ? Reflect.set(data, "length", name) : Reflect.deleteProperty(data, name);
  }
}

function isVisible(data: object, name: HostKey): boolean {
  return Object.prototype.propertyIsEnumerable.call(data, name);
}

export function ordinaryProperty(value: unknown): PropertyDescriptor {
  return { value, writable: true, enumerable: true, configurable: true };
}

/** A function of the host. */
@NeverInline
export class HostFunction<V> {
  /** In the language's encoding. */
  readonly name: string;
  readonly #bridge: Bridge<V>;
  readonly #callable: Callable;
  readonly #receiver: object | undefined;

  constructor(bridge: Bridge<V>, callable: Callable, receiver: object | undefined) {
    this.#bridge = bridge;
    this.#callable = callable;
    this.#receiver = receiver;
    this.name = encodeText(String(callable.name || "host function"), bridge.context.encoding);
  }

  /** For the engine. */
  unwrap(): Callable {
    return this.#callable;
  }

  /** What it throws becomes an error of the guest at `location`. */
  call(args: readonly V[], location: Node): V {
    const bridge = this.#bridge;
    try {
      const hostArgs = args.map((arg) => bridge.toHost(arg));
      const result: unknown = Reflect.apply(this.#callable, this.#receiver, hostArgs);
      // The host may have taken long, or have caught the stop in a call of its own.
      const { safepoints, meter } = bridge.context;
      safepoints.checkTime();
      if (meter?.stop !== undefined) throw meter.stop;
      return bridge.toGuest(result);
    } catch (error) {
      throw bridge.toGuestError(error, location);
    }
  }

  /** For a language whose functions are call targets. Its arguments are the function's. */
  createCallTarget(): CallTarget<V> {
    return new HostFunctionRoot(this.#bridge, this).getCallTarget();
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
