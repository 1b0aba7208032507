/** The methods and getters that a guest may use, besides the entries of its host's data. */
import { isStandIn } from "./containers";
import type { Callable } from "./host-function";

export type HostClass = abstract new (...args: never[]) => object;

/** Marks an instance whose methods and getters a guest may use. */
export class Exposed<T extends object = object> {
  constructor(
    readonly instance: T,
    readonly names: readonly string[] | undefined,
  ) {}
}

/** Opts in the methods, getters and setters of an instance's classes, or only those with these names. */
export function exposed<T extends object>(
  instance: T,
  names?: readonly (keyof T & string)[],
): Exposed<T> {
  if (typeof instance !== "object" || instance === null)
    throw new TypeError("Only an object can be exposed. For a class, use the option expose.");
  return new Exposed(instance, names);
}

/** What the host has opted in, for one context. */
export class Exposure {
  private readonly instances = new WeakMap<object, Exposed>();

  constructor(private readonly classes: readonly HostClass[]) {
    if (!Array.isArray(classes) || classes.some((each) => typeof each?.prototype !== "object"))
      throw new TypeError("The option expose must be an array of classes.");
  }

  add(marker: Exposed): void {
    this.instances.set(marker.instance, marker);
  }

  /** An inherited member. What all objects inherit is none, and nor is the constructor. */
  find(data: object, name: string): PropertyDescriptor | undefined {
    const marker = this.instances.get(data);
    const isExposed = marker
      ? (marker.names?.includes(name) ?? true)
      : this.classes.some((each) => data instanceof each);
    if (!isExposed || name === "constructor" || Object.hasOwn(data, name)) return undefined;
    for (
      let owner = Object.getPrototypeOf(data);
      owner !== null && Object.getPrototypeOf(owner) !== null;
      owner = Object.getPrototypeOf(owner)
    ) {
      const member = Object.getOwnPropertyDescriptor(owner, name);
      if (member !== undefined) return member;
    }
    return undefined;
  }
}

export type Collection = Map<unknown, unknown> | Set<unknown>;

export function isCollection(data: object): data is Collection {
  return (data instanceof Map || data instanceof Set) && !isStandIn(data);
}

/** A guest can use no iterator, so these give arrays. */
const LISTINGS: ReadonlyMap<string, Callable> = new Map(
  (["keys", "values", "entries"] as const).map((name) => [
    name,
    function list(this: Collection): unknown[] {
      return [...this[name]()];
    },
  ]),
);

export function isMutator(name: string): boolean {
  return /^(set|add$|delete$|clear$)/.test(name);
}

/** A member of a `Map`, a `Set` or a `Date`. It is the standard one, even if a subclass has its own. */
export function standardMember(data: object, name: string): Callable | number | undefined {
  if (isCollection(data)) {
    if (name === "size") return data.size;
    if (!/^(get|has|forEach|set|add|delete|clear)$/.test(name)) return LISTINGS.get(name);
    return Reflect.get(data instanceof Map ? Map.prototype : Set.prototype, name) as Callable;
  }
  const isOfDates =
    data instanceof Date && name !== "constructor" && Object.hasOwn(Date.prototype, name);
  return isOfDates ? (Reflect.get(Date.prototype, name) as Callable) : undefined;
}
