import { countEntry, Foreign } from "../allocation/counter";
import { reserveStack } from "../errors/stack-reserve";
import type { Node } from "../nodes/node";
import type { FieldName } from "../objects/field";
import { NeverInline } from "../speculation/directives";
import type { Bridge } from "./bridge";
import { type Container, containerOf, isArray, isStandIn } from "./containers";
import type { Callable, MethodKind } from "./host-function";
import { isCollection, isMutator, standardMember } from "./members";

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

/** What a property held when it was last read, and the guest value that stands for that. */
export class Reading<V> {
  constructor(
    readonly content: unknown,
    readonly value: V,
  ) {}
}

const NO_ELEMENTS: readonly unknown[] = [];

/**
 * An object of the host, seen in place. Only a `Map` or a `Set` takes guest values other than
 * strings and numbers as keys. Each `location` is the node that errors blame.
 */
@NeverInline
export class HostObject<V> extends Foreign {
  /** For the engine, as are the next four: the readings of plain properties that a guest may see. */
  [property: FieldName]: Reading<V> | undefined;
  data: object;
  /** The data, if that is a real array. */
  elements: readonly unknown[];
  elementReadings: (Reading<V> | undefined)[] | undefined = undefined;
  /** How often a site has had no reading to go by. */
  misses = 0;
  isArray: boolean;
  /** For the engine. */
  readonly bridge: Bridge<V>;
  private container: Container;
  /** Functions that were read here. They are called with this object as `this`. */
  private methods: WeakMap<Callable, V> | undefined;
  /** Each key that a traversal may be at, and the one after it. */
  private successors: Map<HostKey | V | undefined, HostKey | V> | undefined;
  /** While this is the copy of an empty table: the places where it has been stored or found. */
  private places: Map<HostObject<V>, unknown> | undefined;

  /** `isBlank` marks the copy of a guest value that could not tell whether it was a list or a record. */
  constructor(
    bridge: Bridge<V>,
    data: object,
    readonly isWritable: boolean,
    isBlank: boolean = false,
  ) {
    super();
    this.bridge = bridge;
    this.data = data;
    this.isArray = isArray(data);
    this.elements = this.isArray && !isStandIn(data) ? (data as unknown[]) : NO_ELEMENTS;
    this.container = containerOf(data);
    this.places = isBlank ? new Map() : undefined;
  }

  /** For the engine. */
  unwrap(): object {
    return this.data;
  }

  override toString(): string {
    return "<host object>";
  }

  /** The number of entries, if this is a `Map` or a `Set`. */
  get size(): number | undefined {
    return isCollection(this.data) ? this.data.size : undefined;
  }

  /** The milliseconds since 1970, if this is a `Date`. */
  get time(): number | undefined {
    return this.data instanceof Date ? this.data.getTime() : undefined;
  }

  /** Of an array; 0 for any other object. */
  get length(): number {
    return this.isArray ? (this.data as unknown[]).length : 0;
  }

  /** Whether there is such a property. It runs no getter. */
  has(key: HostKey | V): boolean {
    return this.container.has(this.toHostKey(key));
  }

  /** Gives `undefined` if there is no such property. */
  read(key: HostKey | V, location: Node): V | undefined {
    try {
      const name = this.toHostKey(key);
      const content = this.container.get(name);
      if (content === undefined && !this.container.has(name)) {
        this.bridge.context.heap.enter();
        const member = this.exposedMember(name);
        return member && this.import(Reflect.get(this.data, name as string));
      }
      const value = this.import(content);
      if (this.isWritable) this.notePlace(name, content);
      return value;
    } catch (error) {
      throw this.bridge.toGuestError(error, location);
    }
  }

  /** Like `read`, but the members of a `Map`, a `Set` or a `Date` come before its entries. */
  readMember(key: string, location: Node): V | undefined {
    const { data, isWritable } = this;
    try {
      if (isCollection(data) && this.bridge.exposure.find(data, this.bridge.decode(key)))
        return this.import(Reflect.get(data, this.bridge.decode(key)));
      const member = standardMember(data, key);
      if (typeof member === "number") return this.bridge.toGuest(member);
      if (member !== undefined && !isMutator(key))
        return this.methodFor(member, isWritable ? "reads writable data" : "plain");
      if (member !== undefined)
        return isWritable
          ? this.methodFor(member, "stores")
          : this.methodFor(refuseChange, "plain");
    } catch (error) {
      throw this.bridge.toGuestError(error, location);
    }
    return this.read(key, location);
  }

  /** For the engine: the reading of a property that was just read, if a plain load will do for it. */
  readingOf(name: string | number, value: V): Reading<V> | undefined {
    const { data } = this;
    const isPlain = this.places === undefined && !isStandIn(data) && !isCollection(data);
    if (!isPlain || name in (Object.getPrototypeOf(data) ?? {}) || !this.container.has(name))
      return undefined;
    const property = Object.getOwnPropertyDescriptor(data, name)!;
    return "value" in property ? new Reading(property.value, value) : undefined;
  }

  /** An array grows only at its end. Writing what is `undefined` to the host removes a property. */
  write(key: HostKey | V, value: V, location: Node): void {
    this.change(location, () => {
      countEntry();
      const name = this.toHostKey(key, true);
      const content = this.bridge.asProperty(name, this.bridge.toHost(value, true));
      const member = this.exposedMember(name);
      if (member?.set !== undefined) return member.set.call(this.data, content);
      if (member !== undefined) throw new TypeError(`the host's "${name as string}" is read-only`);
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
      const values = moves.map(([, from]) => this.container.get(from));
      reserveStack();
      moves.forEach(([target], index) => this.store(target, values[index]));
    });
  }

  /**
   * Replaces the copy of an empty table by an array, if it is still empty. A language calls this
   * when a guest first uses that copy as a list.
   */
  becomeArrayIfBlank(): void {
    const places = this.places;
    this.places = undefined;
    if (places === undefined || this.container.keys().length > 0) return;
    const array: unknown[] = [];
    let isReplaced = false;
    for (const [holder, name] of places) {
      const container = holder.container;
      if (container.get(name) === this.data)
        isReplaced = container.store(name, array) || isReplaced;
    }
    if (!isReplaced) return;
    this.bridge.noteReplacement(this.data, array);
    this.data = this.elements = array;
    this.isArray = true;
    this.container = containerOf(array);
  }

  /** One step of a traversal, which starts and ends with `undefined`. Keys may be removed meanwhile. */
  keyAfter(key: HostKey | V | undefined): HostKey | V | undefined {
    if (this.isArray) {
      const next = key === undefined ? 0 : (key as number) + 1;
      return next >>> 0 === next && next < this.length ? next : undefined;
    }
    if (key === undefined || this.successors === undefined) this.listKeys();
    return this.successors!.get(key);
  }

  /** Another traversal may be at a key that has been removed, so only a new key ends the old order. */
  private listKeys(): void {
    const keys = this.container
      .keys()
      .filter((name) => name !== undefined && name !== null)
      .map((name) => this.toGuestKey(name));
    this.bridge.context.safepoints.checkTime();
    const known = new Set(this.successors?.values());
    if (this.successors !== undefined && keys.every((key) => known.has(key))) return;
    this.successors = new Map(keys.map((key, index) => [keys[index - 1], key]));
  }

  private change(location: Node, action: () => void): void {
    try {
      if (!this.isWritable) refuseChange();
      action();
      this.bridge.context.heap.enter();
    } catch (error) {
      throw this.bridge.toGuestError(error, location);
    }
  }

  private store(name: unknown, content: unknown): void {
    if (this.container.store(name, content)) return;
    const shown = typeof name === "string" || typeof name === "number" ? `"${name}"` : "that key";
    throw new TypeError(`the host's data cannot take ${this.isArray ? "that index" : shown}`);
  }

  private dropTrailingHoles(): void {
    if (!Array.isArray(this.data)) return;
    while (this.length > 0 && !this.container.has(this.length - 1)) this.data.length--;
  }

  private notePlace(name: unknown, value: unknown): void {
    const blank = this.bridge.blankFor(value);
    if (blank !== undefined) blank.places?.set(this, name);
  }

  /** The keys of a collection are never the names of its members. */
  private exposedMember(name: unknown): PropertyDescriptor | undefined {
    if (typeof name !== "string" || isCollection(this.data)) return undefined;
    return this.bridge.exposure.find(this.data, name);
  }

  private import(content: unknown): V {
    // A getter or a view may have run another context.
    this.bridge.context.heap.enter();
    return typeof content === "function"
      ? this.methodFor(content as Callable, "plain")
      : this.bridge.toGuest(content, this.isWritable);
  }

  private methodFor(callable: Callable, kind: MethodKind): V {
    const methods = (this.methods ??= new WeakMap());
    if (!methods.has(callable))
      methods.set(callable, this.bridge.importFunction(callable, this.data, kind));
    return methods.get(callable)!;
  }

  private toHostKey(key: HostKey | V, isForStoring: boolean = false): unknown {
    if (typeof key === "number") return key;
    if (typeof key === "string") return this.bridge.decode(key);
    const takesAnyKey = this.data instanceof Map || this.data instanceof Set;
    return takesAnyKey ? this.bridge.toHost(key, isForStoring) : undefined;
  }

  private toGuestKey(name: unknown): HostKey | V {
    if (typeof name === "number") return name;
    if (typeof name === "string") return this.bridge.encode(name);
    return this.bridge.toGuest(name, this.isWritable);
  }
}

function refuseChange(): never {
  throw new TypeError("the host's data is read-only");
}
