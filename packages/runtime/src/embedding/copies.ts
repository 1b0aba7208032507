/** Deep copies of guest data, for the host. A queue, not recursion, lets any depth and any cycle do. */
import { NOT_PRIMITIVE } from "../context/interop";
import type { Description } from "../context/interop-library";
import type { Bridge } from "./bridge";
import { addStandIn, containerOf, ordinaryProperty } from "./containers";
import { HostObject } from "./host-object";

/** The copies that are made for one occasion, such as a call. A value that occurs twice has one. */
export class Copies<V> {
  private readonly copies = new Map<V, unknown>();
  private readonly originals = new Map<unknown, V>();
  private pending: (() => void)[] = [];

  /** `isForStoring` refuses read-only data, which the guest could else read back as writable. */
  constructor(
    private readonly bridge: Bridge<V>,
    private readonly isForStoring: boolean,
  ) {}

  copy(value: V): unknown {
    const result = this.convert(value);
    for (const fill of this.pending) fill();
    this.pending = [];
    return result;
  }

  /** The guest value that `copy` was made of, if the two are still alike at every depth. */
  originalOf(copy: object): V | undefined {
    const original = this.originals.get(copy);
    if (original === undefined) return undefined;
    const reached = new Set<V>([original]);
    const matches = (value: V, content: unknown): boolean => {
      if (this.originals.has(content)) reached.add(value);
      return Object.is(this.counterpartOf(value), content);
    };
    for (const value of reached) {
      const container = containerOf(this.copies.get(value) as object);
      const holds = (key: unknown, item: V): boolean =>
        container.has(key) &&
        (matches(item, container.get(key)) || this.bridge.isHandleOf(container.get(key), item));
      const description = this.bridge.interop.describe(value);
      let size = 0;
      if (description.kind === "numbers") {
        const numbers = description.array.storage();
        if (!numbers.every((number, index) => Object.is(number, container.get(index)))) return;
        continue;
      } else if (description.kind === "list" || description.kind === "results") {
        if (!description.items.every((item, index) => holds(index, item))) return;
        size = description.items.length;
      } else if (description.kind === "record") {
        for (const [key, item] of description.entries) {
          const name = this.counterpartOf(key);
          if (!matches(key, name) || !holds(name, item)) return;
        }
        size = description.entries.length;
      }
      if (container.keys().length !== size) return;
    }
    return original;
  }

  private counterpartOf(value: V): unknown {
    return this.isPrimitive(value) ? this.bridge.toHost(value) : this.copies.get(value);
  }

  private isPrimitive(value: V): boolean {
    return this.bridge.interop.toPrimitive(value) !== NOT_PRIMITIVE;
  }

  private convert(value: V): unknown {
    if (!this.isPrimitive(value) && !this.copies.has(value))
      this.copies.set(
        value,
        this.bridge.knownStandIn(value) ?? this.create(value, this.bridge.interop.describe(value)),
      );
    return this.counterpartOf(value);
  }

  private create(value: V, description: Description<V>): unknown {
    const hasView = description.kind !== "host" && description.kind !== "results";
    if (this.bridge.isLive && hasView) return this.bridge.standInFor(value, description);
    switch (description.kind) {
      case "host": {
        const { host } = description;
        if (this.isForStoring && host instanceof HostObject && !host.isWritable) {
          throw new TypeError("the host's read-only data cannot be stored in its writable data");
        }
        return host.unwrap();
      }
      case "function":
      case "opaque":
        return this.bridge.standInFor(value, description);
      case "numbers":
        return this.remember(value, description.array.storage().slice());
      case "empty":
        return this.remember(value, this.bridge.newBlank());
      case "results":
      case "list": {
        const list: unknown[] = [];
        this.pending.push(() => {
          for (const item of description.items) list.push(this.convert(item));
        });
        return this.remember(value, list);
      }
      case "record":
        return this.remember(value, this.createRecord(description.entries));
    }
  }

  /** A plain object, unless a key could not be a property's name, or could clash with one. */
  private createRecord(entries: readonly (readonly [V, V])[]): object {
    const { interop } = this.bridge;
    const isPlain = entries.every(([key]) => typeof interop.toPrimitive(key) === "string");
    const record = isPlain ? {} : addStandIn(new Map<unknown, unknown>());
    this.pending.push(() => {
      for (const entry of entries) {
        const [key, content] = entry.map((each) => this.convert(each));
        if (record instanceof Map) record.set(key, content);
        else
          Object.defineProperty(
            record,
            key as string,
            ordinaryProperty(this.bridge.asProperty(key, content)),
          );
      }
    });
    return record;
  }

  private remember(value: V, copy: object): object {
    this.originals.set(copy, value);
    return copy;
  }
}
