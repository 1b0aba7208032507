/** Real functions that lowered code calls for the few constructs that have no instruction. */
export const SUPPORT = {
  /** `{ ...first, ...second }` */
  merge: (first: object, second: object): object => ({ ...first, ...second }),

  /** The `rest` of `{ a, b, ...rest } = source`. It runs no getter of the keys left out. */
  omit(source: unknown, ...keys: PropertyKey[]): object {
    const object = Object(source) as Record<PropertyKey, unknown>;
    const omitted = keys.map((key) => (typeof key === "symbol" ? key : String(key)));
    const isKept = (key: string | symbol): boolean =>
      !omitted.includes(key) && Object.prototype.propertyIsEnumerable.call(object, key);
    return Object.fromEntries(
      Reflect.ownKeys(object).flatMap((key) => (isKept(key) ? [[key, object[key]]] : [])),
    );
  },

  /** `[...iterable]` */
  spread: (iterable: Iterable<unknown>): unknown[] => [...iterable],

  /** What `for…in` visits. */
  *keysIn(object: object): Generator<string> {
    for (const key in object) yield key;
  },
};

export type SupportName = keyof typeof SUPPORT;
