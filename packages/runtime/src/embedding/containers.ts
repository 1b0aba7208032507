/**
 * The kinds of data that a guest can look into. All keys and values here are the host's. Only own
 * enumerable properties show, so no prototype and no constructor can be reached.
 */

export interface Container {
  has(key: unknown): boolean;
  /** Gives `undefined` for a key that is absent. */
  get(key: unknown): unknown;
  /** `undefined` removes the key. Tells whether the data could take the change. */
  store(key: unknown, value: unknown): boolean;
  keys(): unknown[];
}

/** What the framework has made for the host is a container by what it stands for, not by its class. */
const STAND_INS = new WeakMap<object, Container>();

export function containerOf(data: object): Container {
  const own = STAND_INS.get(data);
  if (own !== undefined) return own;
  if (data instanceof Map) return new MapContainer(data);
  if (data instanceof Set) return new SetContainer(data);
  return isArray(data) ? new ArrayContainer(data) : new ObjectContainer(data);
}

export function addStandIn<T extends object>(data: T, container: Container = containerOf(data)): T {
  STAND_INS.set(data, container);
  return data;
}

export function isStandIn(data: object): boolean {
  return STAND_INS.has(data);
}

export function isArray(data: object): boolean {
  return Array.isArray(data) || (ArrayBuffer.isView(data) && "length" in data);
}

export function ordinaryProperty(value: unknown): PropertyDescriptor {
  return { value, writable: true, enumerable: true, configurable: true };
}

function isName(key: unknown): key is string | number {
  return typeof key === "string" || typeof key === "number";
}

class ObjectContainer implements Container {
  constructor(protected readonly data: object) {}

  has(key: unknown): boolean {
    return isName(key) && Object.prototype.propertyIsEnumerable.call(this.data, key);
  }

  get(key: unknown): unknown {
    return this.has(key) ? (this.data as Record<string, unknown>)[key as string] : undefined;
  }

  store(key: unknown, value: unknown): boolean {
    const { data } = this;
    if (!isName(key)) return false;
    if (!Object.hasOwn(data, key)) {
      // Unlike an assignment, this meets no inherited setter, such as that of `__proto__`.
      return value === undefined || Reflect.defineProperty(data, key, ordinaryProperty(value));
    }
    if (!this.has(key)) return false;
    return value === undefined ? Reflect.deleteProperty(data, key) : Reflect.set(data, key, value);
  }

  keys(): unknown[] {
    return Object.keys(this.data);
  }
}

/** It has only indices, and grows only at its end. */
class ArrayContainer extends ObjectContainer {
  override has(key: unknown): boolean {
    return isArrayIndex(key) && super.has(key);
  }

  override store(key: unknown, value: unknown): boolean {
    const { length } = this.data as unknown[];
    if (!isArrayIndex(key)) return false;
    if (value !== undefined) return key <= length && super.store(key, value);
    const isLast = Array.isArray(this.data) && key === length - 1;
    return isLast ? Reflect.set(this.data, "length", key) : super.store(key, undefined);
  }
}

function isArrayIndex(key: unknown): key is number {
  return typeof key === "number" && key >>> 0 === key;
}

class MapContainer implements Container {
  constructor(private readonly data: Map<unknown, unknown>) {}

  has(key: unknown): boolean {
    return this.data.has(key);
  }

  get(key: unknown): unknown {
    return this.data.get(key);
  }

  store(key: unknown, value: unknown): boolean {
    if (value === undefined) this.data.delete(key);
    else this.data.set(key, value);
    return true;
  }

  keys(): unknown[] {
    return [...this.data.keys()];
  }
}

/** Each element is a key, whose value is true. */
class SetContainer implements Container {
  constructor(private readonly data: Set<unknown>) {}

  has(key: unknown): boolean {
    return this.data.has(key);
  }

  get(key: unknown): unknown {
    return this.data.has(key) || undefined;
  }

  store(key: unknown, value: unknown): boolean {
    if (value === true) this.data.add(key);
    else if (value === false || value === undefined || value === null) this.data.delete(key);
    else return false;
    return true;
  }

  keys(): unknown[] {
    return [...this.data];
  }
}
