/** The iterator protocol, for `for…of`, spread and destructuring over what is not an array. */
class Cursor {
  /** What `advance` last reached; `undefined` past the end. */
  value: unknown = undefined;
  private readonly iterator: Iterator<unknown>;
  private readonly next: () => IteratorResult<unknown>;
  /** An iterator that has finished, or thrown, is not closed. */
  private isOpen = true;

  constructor(iterable: Iterable<unknown>) {
    this.iterator = iterable[Symbol.iterator]();
    this.next = this.iterator.next;
  }

  advance(): boolean {
    this.value = undefined;
    const result = this.skip();
    if (result === undefined) return false;
    this.isOpen = false;
    this.value = result.value;
    return (this.isOpen = true);
  }

  /** Moves on without reading the value, as a hole in a pattern does. */
  skip(): IteratorResult<unknown> | undefined {
    if (!this.isOpen) return undefined;
    this.isOpen = false;
    const result = checkedResult(this.next.call(this.iterator));
    this.isOpen = !result.done;
    return this.isOpen ? result : undefined;
  }

  take(): unknown {
    this.advance();
    return this.value;
  }

  takeAll(): unknown[] {
    const values: unknown[] = [];
    while (this.advance()) values.push(this.value);
    return values;
  }

  close(): void {
    const close = this.isOpen ? this.iterator.return : undefined;
    if (close !== undefined && close !== null) checkedResult(close.call(this.iterator));
  }

  /** Closes because of `error`, which wins over any error of closing. */
  abandon(error: unknown): unknown {
    try {
      this.close();
      return error;
    } catch {
      return error;
    }
  }
}

function checkedResult(result: IteratorResult<unknown>): IteratorResult<unknown> {
  if (Object(result) === result) return result;
  throw new TypeError(`Iterator result ${String(result)} is not an object`);
}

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

  iterate: (iterable: Iterable<unknown>): Cursor => new Cursor(iterable),

  /** `new type(...args)` */
  construct: (type: new (...args: unknown[]) => object, args: unknown[]): object =>
    new type(...args),

  regExp: (source: string, flags: string): RegExp => new RegExp(source, flags),

  /** What `for…in` visits. */
  *keysIn(object: object): Generator<string> {
    for (const key in object) yield key;
  },
};

export type CursorMember = keyof Cursor;
export type SupportName = keyof typeof SUPPORT;
