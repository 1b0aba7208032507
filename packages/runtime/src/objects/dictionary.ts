import { NeverInline } from "../speculation/directives";

const FIRST_LIMIT = 16;

/**
 * The properties that are neither fields nor elements, in the order of their addition. A removed
 * key keeps its place until the next `rebuild`, so a traversal can go on from it. No method
 * calls another once it has begun to change the entries, so a stack overflow cannot interrupt that.
 */
@NeverInline
export class Dictionary<V> {
  /** Whether the object's string keys are here too, in place of fields. */
  holdsNames = false;
  /** Whether it holds many former fields, such as globals, whose values compiled code may fold. */
  isNamespace = false;
  /** A key, its value, the next key, and so on. */
  private entries: unknown[] = [];
  private places = new Map<unknown, number>();
  private limit = FIRST_LIMIT;
  private released: WeakMap<object, V> | undefined = undefined;

  /** The number of places, vacant ones included. */
  get length(): number {
    return this.entries.length >> 1;
  }

  get isDueForRebuild(): boolean {
    return this.length >= this.limit;
  }

  get(key: unknown): V | undefined {
    const place = this.places.get(key) ?? (this.released && this.takeBack(key as object));
    return place === undefined ? undefined : this.valueAt(place);
  }

  /** Stores the value if the key has a place, and tells whether it has. */
  replace(key: unknown, value: V | undefined): boolean {
    const place = this.places.get(key) ?? (this.released && this.takeBack(key as object));
    if (place !== undefined) this.entries[2 * place + 1] = value;
    return place !== undefined;
  }

  /** The key must have no place yet. */
  add(key: unknown, value: V): void {
    this.places.set(key, this.length);
    this.entries.push(key, value);
  }

  /** Stores each key of `pairs` with the value that follows it. */
  putAll(pairs: readonly unknown[]): void {
    const { entries, places } = this;
    for (let at = 0; at < pairs.length; at += 2) {
      const place = places.get(pairs[at]) ?? entries.length >> 1;
      places.set(pairs[at], place);
      entries[2 * place] = pairs[at];
      entries[2 * place + 1] = pairs[at + 1];
    }
  }

  /** Removes a key, and gives its value. */
  take(key: unknown): V | undefined {
    const place = this.places.get(key);
    if (place === undefined) return undefined;
    const value = this.entries[2 * place + 1] as V | undefined;
    this.entries[2 * place + 1] = undefined;
    return value;
  }

  placeOf(key: unknown): number | undefined {
    return this.places.get(key);
  }

  keyAt(place: number): unknown {
    return this.entries[2 * place];
  }

  valueAt(place: number): V | undefined {
    return this.entries[2 * place + 1] as V | undefined;
  }

  /** The other keys keep their places, since a traversal may be under way. */
  releaseKeys(isAlive: (key: object) => boolean): void {
    const { entries, places } = this;
    for (let at = 0; at < entries.length; at += 2) {
      const key = entries[at];
      if (typeof key !== "object" || key === null || isAlive(key)) continue;
      if (entries[at + 1] !== undefined)
        (this.released ??= new WeakMap()).set(key, entries[at + 1] as V);
      places.delete(key);
      entries[at] = entries[at + 1] = undefined;
    }
  }

  /** Gives a place again to a key that was released while it was in flight. */
  private takeBack(key: object): number | undefined {
    const value = this.released!.get(key);
    if (value === undefined) return undefined;
    this.add(key, value);
    this.released!.delete(key);
    return this.length - 1;
  }

  /** Drops the vacant places if they are many. It is next due when the rest has doubled. */
  rebuild(): void {
    const { entries, length } = this;
    let used = 0;
    for (let place = 0; place < length; place++) if (this.valueAt(place) !== undefined) used++;
    if (4 * used < 3 * length) {
      const compact = new Dictionary<V>();
      for (let at = 0; at < entries.length; at += 2) {
        if (entries[at + 1] !== undefined) compact.add(entries[at], entries[at + 1] as V);
      }
      this.entries = compact.entries;
      this.places = compact.places;
    }
    this.limit = 2 * this.length + FIRST_LIMIT;
  }
}

/**
 * The compiler knows which function this is, as it would not of an unknown object's method.
 * @Leaf
 */
export function lookUp<V>(dictionary: Dictionary<V>, key: unknown): V | undefined {
  return dictionary.get(key);
}

/**
 * Declines a namespace, where a store may have to discard code.
 * @Leaf
 */
export function replaceIn<V>(
  dictionary: Dictionary<V>,
  key: unknown,
  value: V | undefined,
): boolean {
  return !dictionary.isNamespace && dictionary.replace(key, value);
}
