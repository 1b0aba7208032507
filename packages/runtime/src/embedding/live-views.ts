/**
 * Guest objects as the host sees them with `values: "live"`. A view is a proxy over a container, which
 * turns each access into a message of `InteropLibrary`. Another context uses that container directly.
 */
import type { Frame } from "../calls/frame";
import { RootNode } from "../calls/root-node";
import { type Description, InteropLibrary } from "../context/interop-library";
import { LibraryNode } from "../nodes/library";
import type { NumericArray } from "../objects/numeric-array";
import { NeverInline } from "../speculation/directives";
import { Child } from "../speculation/fields";
import type { Bridge } from "./bridge";
import { addStandIn, type Container, ordinaryProperty } from "./containers";

type Message<V> = (exports: InteropLibrary<V>) => unknown;

/** A message may run guest code, such as a metamethod, so it needs an activation and its limits. */
export class MessageRoot<V> extends RootNode {
  @Child private library = new LibraryNode(InteropLibrary<V>);

  constructor(private readonly bridge: Bridge<V>) {
    super(bridge.context, "the host");
  }

  execute({ args }: Frame): unknown {
    return this.deliver(args[0] as V, args[1] as Message<V>);
  }

  @NeverInline
  send<T>(receiver: V, message: (exports: InteropLibrary<V>) => T): T {
    try {
      return this.context.run(() => this.getCallTarget().call([receiver, message]) as T);
    } catch (error) {
      throw this.bridge.toHostError(error);
    }
  }

  @NeverInline
  private deliver(receiver: V, message: Message<V>): unknown {
    return message(this.library.of(receiver));
  }
}

interface ViewedData extends Container {
  readonly length: number;
}

export function createView<V>(bridge: Bridge<V>, value: V, description: Description<V>): object {
  const isList = description.kind === "list" || description.kind === "numbers";
  const data =
    description.kind === "numbers"
      ? new GuestNumbers(description.array)
      : new GuestObject(bridge, value, isList);
  // Node.js prints the target of a proxy, unless that has this method.
  const target = Object.defineProperty(isList ? [] : {}, Symbol.for("nodejs.util.inspect.custom"), {
    value: isList ? copyOfList : copyOfRecord,
    configurable: true,
  });
  return addStandIn(new Proxy(target, new ViewHandler(data, isList)), data);
}

function copyOfList(this: unknown[]): unknown[] {
  return [...this];
}

function copyOfRecord(this: object): object {
  return { ...this };
}

/** The number that a property's name spells, or else the name. */
function keyOf(name: string): string | number {
  const number = Number(name);
  return Number.isFinite(number) && String(number) === name ? number : name;
}

class ViewHandler implements ProxyHandler<object> {
  constructor(
    private readonly data: ViewedData,
    private readonly isList: boolean,
  ) {}

  get(target: object, name: string | symbol, view: object): unknown {
    if (this.isLength(name)) return this.data.length;
    const value = typeof name === "string" ? this.data.get(keyOf(name)) : undefined;
    return value === undefined ? Reflect.get(target, name, view) : value;
  }

  has(target: object, name: string | symbol): boolean {
    return (typeof name === "string" && this.data.has(keyOf(name))) || Reflect.has(target, name);
  }

  set(_target: object, name: string | symbol, value: unknown): boolean {
    if (!this.isLength(name))
      return typeof name === "string" && this.data.store(keyOf(name), value);
    for (let index = this.data.length - 1; index >= (value as number); index--)
      if (!this.data.store(index, undefined)) return false;
    return this.data.length === value;
  }

  deleteProperty(_target: object, name: string | symbol): boolean {
    return (
      typeof name === "string" && !this.isLength(name) && this.data.store(keyOf(name), undefined)
    );
  }

  defineProperty(target: object, name: string | symbol, property: PropertyDescriptor): boolean {
    return "value" in property && this.set(target, name, property.value);
  }

  ownKeys(): string[] {
    const keys = this.data
      .keys()
      .filter((key) => typeof key === "string" || typeof key === "number");
    return [...new Set([...keys.map(String), ...(this.isList ? ["length"] : [])])];
  }

  getOwnPropertyDescriptor(_target: object, name: string | symbol): PropertyDescriptor | undefined {
    if (this.isLength(name)) return { value: this.data.length, writable: true };
    const value = typeof name === "string" ? this.data.get(keyOf(name)) : undefined;
    return value === undefined ? undefined : ordinaryProperty(value);
  }

  preventExtensions(): boolean {
    return false;
  }

  setPrototypeOf(): boolean {
    return false;
  }

  private isLength(name: string | symbol): boolean {
    return this.isList && name === "length";
  }
}

/** To the host, a list starts at 0. */
class GuestObject<V> implements ViewedData {
  private readonly firstIndex: number;

  constructor(
    private readonly bridge: Bridge<V>,
    private readonly object: V,
    private readonly isList: boolean,
  ) {
    this.firstIndex = isList ? this.send((exports) => exports.firstIndex(object)) : 0;
  }

  get length(): number {
    return this.send((exports) => exports.size(this.object));
  }

  has(key: unknown): boolean {
    return this.get(key) !== undefined;
  }

  get(key: unknown): unknown {
    if (key === undefined) return undefined;
    const name = this.toGuestKey(key);
    // Every `await` asks for this one, which must not run a guest's handler of missing keys.
    if (
      key === "then" &&
      (this.isList || !this.send((exports) => exports.hasOwn(this.object, name)))
    )
      return undefined;
    const value = this.read(name);
    return value === undefined ? undefined : this.bridge.asProperty(key, this.bridge.toHost(value));
  }

  store(key: unknown, value: unknown): boolean {
    if (key === undefined) return false;
    const [name, content] = [this.toGuestKey(key), this.bridge.toGuest(value)];
    this.send((exports) =>
      value === undefined
        ? exports.remove(this.object, name)
        : exports.write(this.object, name, content),
    );
    return true;
  }

  keys(): unknown[] {
    const description = this.send((exports) => exports.describe(this.object));
    if (description.kind === "list") {
      const shift = this.send((exports) => exports.firstIndex(this.object)) - this.firstIndex;
      return description.items.map((_, index) => index + shift);
    }
    const keys =
      description.kind === "record"
        ? description.entries.map(([key]) => this.bridge.toHost(key))
        : [];
    return keys.map((key) => (typeof key === "number" ? key - this.firstIndex : key));
  }

  /** A property's name cannot tell `1` from `"1"`. It means the number, unless the text is a key. */
  private toGuestKey(key: unknown): V {
    if (typeof key !== "number") return this.bridge.toGuest(key);
    const text = this.isList ? undefined : this.bridge.toGuest(String(key));
    const isText = text !== undefined && this.send((exports) => exports.hasOwn(this.object, text));
    return isText ? text : this.bridge.toGuest(key + this.firstIndex);
  }

  private read(key: V): V | undefined {
    return this.send((exports) => exports.read(this.object, key));
  }

  private send<T>(message: (exports: InteropLibrary<V>) => T): T {
    return this.bridge.messages.send(this.object, message);
  }
}

class GuestNumbers implements ViewedData {
  constructor(private readonly array: NumericArray) {}

  get length(): number {
    return this.array.length;
  }

  has(key: unknown): key is number {
    return Number.isInteger(key) && this.array.has(key as number);
  }

  get(key: unknown): unknown {
    return this.has(key) ? this.array.get(key) : undefined;
  }

  store(key: unknown, value: unknown): boolean {
    if (!this.has(key) || typeof value !== "number") return false;
    this.array.set(key, value);
    return true;
  }

  keys(): unknown[] {
    return Array.from({ length: this.length }, (_, index) => index);
  }
}
