/** Takes values and errors between the host and one context. */
import type { Context } from "../context/context";
import { type Description, type Interop, isPrimitive, NOT_PRIMITIVE } from "../context/interop";
import { ProgramExit } from "../context/language";
import { GuestError, traceOf } from "../errors/guest-error";
import { isHostStackOverflow } from "../errors/resource-exhausted";
import type { Node } from "../nodes/node";
import { decodeText, encodeText } from "../source/encoding";
import { NeverInline } from "../speculation/directives";
import { BailoutError } from "../tiering/compiler-interface";
import { exportFunction } from "./guest-function";
import { type Callable, HostFunction, HostObject, ordinaryProperty, Writable } from "./host-values";

/** Stands for a guest value that has no counterpart. The host can only hand it back. */
export class GuestHandle {}

/** The state of copying guest data. A queue, not recursion, so that any depth and any cycle do. */
interface Copying<V> {
  readonly copies: Map<V, unknown>;
  readonly pending: (() => void)[];
  readonly isForStoring: boolean;
}

@NeverInline
export class Bridge<V> {
  readonly interop: Interop<V>;
  /** What each of the host's objects and functions is to the guest, so that it keeps its identity. */
  private readonly imports = new WeakMap<object, V>();
  private readonly writableImports = new WeakMap<object, V>();
  /** The same for the guest's functions and handles, in both directions. */
  private readonly exports = new WeakMap<object, object>();
  private readonly originals = new WeakMap<object, V>();

  constructor(readonly context: Context) {
    this.interop = this.createInterop();
  }

  createInterop(): Interop<V> {
    return this.context.language.createInterop() as Interop<V>;
  }

  toGuest(value: unknown, isWritable: boolean = false): V {
    const { interop } = this;
    if (typeof value === "string") return interop.fromPrimitive(this.encode(value));
    if (isPrimitive(value)) return interop.fromPrimitive(value);
    if (typeof value === "symbol") throw new TypeError("A symbol cannot be given to a guest.");
    if (value instanceof Writable) return this.toGuest(value.data, true);
    const object = value as object;
    if (this.originals.has(object)) return this.originals.get(object)!;
    const imports = isWritable ? this.writableImports : this.imports;
    if (!imports.has(object)) {
      const imported =
        typeof value === "function"
          ? this.importFunction(value as Callable, undefined)
          : interop.fromHostObject(new HostObject(this, object, isWritable));
      imports.set(object, imported);
    }
    return imports.get(object)!;
  }

  importFunction(callable: Callable, receiver: object | undefined): V {
    if (this.originals.has(callable)) return this.originals.get(callable)!;
    return this.interop.fromHostFunction(new HostFunction(this, callable, receiver));
  }

  /** `isForStoring` refuses read-only data, which the guest could else read back as writable. */
  toHost(value: V, isForStoring: boolean = false): unknown {
    const primitive = this.interop.toPrimitive(value);
    if (typeof primitive === "string") return this.decode(primitive);
    if (primitive !== NOT_PRIMITIVE) return primitive;
    const copying: Copying<V> = { copies: new Map(), pending: [], isForStoring };
    const result = this.convert(value, copying);
    for (const fill of copying.pending) fill();
    return result;
  }

  /** What a guest gets when the host's code throws. It sees only the message. */
  toGuestError(error: unknown, location: Node): unknown {
    const { meter } = this.context;
    if (meter?.stop !== undefined) return meter.stop;
    const endsTheRun = error instanceof ProgramExit || error instanceof BailoutError;
    if (endsTheRun || isHostStackOverflow(error)) return error;
    const message = isPrimitive(error) ? error : (error as Error).message;
    const text = isPrimitive(message)
      ? String(message ?? "the host has failed")
      : "the host has failed";
    return Object.assign(this.interop.error(this.encode(text), location), { cause: error });
  }

  /** What the host gets when guest code throws. */
  toHostError(error: unknown): unknown {
    const exception = this.context.toGuestException(error);
    if (exception === undefined) return error;
    const options = "cause" in exception ? { cause: exception.cause } : undefined;
    const translated = new GuestError(this.decode(exception.message), traceOf(exception), options);
    const thrown = this.interop.thrownValue(exception);
    if (thrown !== undefined) translated.value = this.toHost(thrown);
    return translated;
  }

  encode(text: string): string {
    return encodeText(text, this.context.encoding);
  }

  private decode(text: string): string {
    return decodeText(text, this.context.encoding);
  }

  private convert(value: V, copying: Copying<V>): unknown {
    if (this.interop.toPrimitive(value) !== NOT_PRIMITIVE) return this.toHost(value);
    const { copies } = copying;
    if (!copies.has(value)) {
      const exported = this.exports.get(value as object);
      copies.set(value, exported ?? this.create(value, this.interop.describe(value), copying));
    }
    return copies.get(value);
  }

  private create(value: V, description: Description<V>, copying: Copying<V>): unknown {
    switch (description.kind) {
      case "host": {
        const { host } = description;
        if (copying.isForStoring && host instanceof HostObject && !host.isWritable) {
          throw new TypeError("the host's read-only data cannot be stored in its writable data");
        }
        return host.unwrap();
      }
      case "function":
        return this.remember(value, exportFunction(this, value));
      case "opaque":
        return this.remember(value, new GuestHandle());
      case "numbers":
        return description.array.storage().slice();
      case "list": {
        const list: unknown[] = [];
        copying.pending.push(() => {
          for (const item of description.items) list.push(this.convert(item, copying));
        });
        return list;
      }
      case "record":
        return this.createRecord(description.entries, copying);
    }
  }

  /** A plain object, unless a key could not be a property's name, or could clash with one. */
  private createRecord(entries: readonly (readonly [V, V])[], copying: Copying<V>): object {
    const isPlain = entries.every(([key]) => typeof this.interop.toPrimitive(key) === "string");
    const record = isPlain ? {} : new Map<unknown, unknown>();
    copying.pending.push(() => {
      for (const entry of entries) {
        const [key, content] = entry.map((each) => this.convert(each, copying));
        if (record instanceof Map) record.set(key, content);
        else Object.defineProperty(record, key as string, ordinaryProperty(content));
      }
    });
    return record;
  }

  private remember(value: V, exported: object): object {
    this.exports.set(value as object, exported);
    this.originals.set(exported, value);
    return exported;
  }
}
