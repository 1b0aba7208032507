import { reserveStack } from "../errors/stack-reserve";
import type { Node } from "../nodes/node";
import { NeverInline } from "../speculation/directives";
import type { Bridge } from "./bridge";
import { type Container, containerOf, isArray } from "./containers";
import type { Callable } from "./host-function";

/** A string is in the language's encoding. An array has only numbers, from 0. */
export type HostKey = string | number;

/** Marks data that a guest may change. */
export class Writable<T extends object = object> {
  constructor(readonly data: T) {}
}

/** Lets the guest that is given the result change `data`, and the objects that it reaches from there. */
export function writable<T extends object>(data: T): Writable<T> {
  return new Writable(data);
}

/**
 * An object, an array or a `Map` of the host, seen in place. Only a map takes guest values other than
 * strings and numbers as keys. Each `location` is the node that errors blame.
 */
@NeverInline
export class HostObject<V> {
  readonly #bridge: Bridge<V>;
  #data: object;
  #container: Container;
  /** Functions that were read here. They are called with this object as `this`. */
  #methods: WeakMap<Callable, V> | undefined;
  /** Each key that a traversal may be at, and the one after it. */
  #successors: Map<HostKey | V | undefined, HostKey | V> | undefined;
  /** While this is the copy of an empty table: the places where it has been stored or found. */
  #places: Map<HostObject<V>, unknown> | undefined;

  /** `isBlank` marks the copy of a guest value that could not tell whether it was a list or a record. */
  constructor(
    bridge: Bridge<V>,
    data: object,
    readonly isWritable: boolean,
    isBlank: boolean = false,
  ) {
    this.#bridge = bridge;
    this.#data = data;
    this.#container = containerOf(data);
    this.#places = isBlank ? new Map() : undefined;
  }

  /** For the engine. */
  unwrap(): object {
    return this.#data;
  }

  get isArray(): boolean {
    return isArray(this.#data);
  }

  /** Of an array; 0 for any other object. */
  get length(): number {
    return this.isArray ? (this.#data as unknown[]).length : 0;
  }

  /** Whether there is such a property. It runs no getter. */
  has(key: HostKey | V): boolean {
    return this.#container.has(this.toHostKey(key));
  }

  /** Gives `undefined` if there is no such property. */
  read(key: HostKey | V, location: Node): V | undefined {
    try {
      const name = this.toHostKey(key);
      if (!this.#container.has(name)) return undefined;
      const value = this.#container.get(name);
      if (typeof value === "function") return this.methodFor(value as Callable);
      const imported = this.#bridge.toGuest(value, this.isWritable);
      if (this.isWritable) this.notePlace(name, value);
      return imported;
    } catch (error) {
      throw this.#bridge.toGuestError(error, location);
    }
  }

  /** An array grows only at its end. Writing what is `undefined` to the host removes a property. */
  write(key: HostKey | V, value: V, location: Node): void {
    this.change(location, () => {
      const name = this.toHostKey(key, true);
      const content = this.#bridge.toHost(value, true);
      this.store(name, content);
      this.notePlace(name, content);
      if (content === undefined && name === this.length) this.dropTrailingHoles();
    });
  }

  /**
   * Gives each target index, in order, the value that its source had at the start. The values stay
   * the host's own, where reading and writing them would turn a `null` or a bigint into another.
   */
  rearrange(moves: readonly (readonly [target: number, source: number])[], location: Node): void {
    this.change(location, () => {
      const container = this.#container;
      const values = moves.map(([, from]) =>
        container.has(from) ? container.get(from) : undefined,
      );
      reserveStack();
      moves.forEach(([target], index) => this.store(target, values[index]));
    });
  }

  /**
   * Replaces the copy of an empty table by an array, if it is still empty. A language calls this
   * when a guest first uses that copy as a list.
   */
  becomeArrayIfBlank(): void {
    const places = this.#places;
    this.#places = undefined;
    if (places === undefined || this.#container.keys().length > 0) return;
    const array: unknown[] = [];
    let isReplaced = false;
    for (const [holder, name] of places) {
      const container = holder.#container;
      if (container.has(name) && container.get(name) === this.#data)
        isReplaced = container.store(name, array) || isReplaced;
    }
    if (!isReplaced) return;
    this.#bridge.noteReplacement(this.#data, array);
    this.#data = array;
    this.#container = containerOf(array);
  }

  /** One step of a traversal, which starts and ends with `undefined`. Keys may be removed meanwhile. */
  keyAfter(key: HostKey | V | undefined): HostKey | V | undefined {
    if (this.isArray) {
      const next = key === undefined ? 0 : (key as number) + 1;
      return next >>> 0 === next && next < this.length ? next : undefined;
    }
    if (key === undefined || this.#successors === undefined) this.listKeys();
    return this.#successors!.get(key);
  }

  /** Another traversal may be at a key that has been removed, so only a new key ends the old order. */
  private listKeys(): void {
    const keys = this.#container
      .keys()
      .filter((name) => name !== undefined && name !== null)
      .map((name) => this.toGuestKey(name));
    this.#bridge.context.safepoints.checkTime();
    const known = new Set(this.#successors?.values());
    if (this.#successors !== undefined && keys.every((key) => known.has(key))) return;
    this.#successors = new Map(keys.map((key, index) => [keys[index - 1], key]));
  }

  private change(location: Node, action: () => void): void {
    try {
      if (!this.isWritable) throw new TypeError("the host's data is read-only");
      action();
    } catch (error) {
      throw this.#bridge.toGuestError(error, location);
    }
  }

  private store(name: unknown, content: unknown): void {
    if (this.#container.store(name, content)) return;
    const shown = typeof name === "string" || typeof name === "number" ? `"${name}"` : "that key";
    throw new TypeError(`the host's data cannot take ${this.isArray ? "that index" : shown}`);
  }

  private dropTrailingHoles(): void {
    if (!Array.isArray(this.#data)) return;
    while (this.length > 0 && !this.#container.has(this.length - 1)) this.#data.length--;
  }

  private notePlace(name: unknown, value: unknown): void {
    const blank = this.#bridge.blankFor(value);
    if (blank !== undefined) blank.#places?.set(this, name);
  }

  private methodFor(callable: Callable): V {
    const methods = (this.#methods ??= new WeakMap());
    if (!methods.has(callable))
      methods.set(callable, this.#bridge.importFunction(callable, this.#data));
    return methods.get(callable)!;
  }

  private toHostKey(key: HostKey | V, isForStoring: boolean = false): unknown {
    if (typeof key === "number") return key;
    if (typeof key === "string") return this.#bridge.decode(key);
    return this.#data instanceof Map ? this.#bridge.toHost(key, isForStoring) : undefined;
  }

  private toGuestKey(name: unknown): HostKey | V {
    if (typeof name === "number") return name;
    if (typeof name === "string") return this.#bridge.encode(name);
    return this.#bridge.toGuest(name, this.isWritable);
  }
}
