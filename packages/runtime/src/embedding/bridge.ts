/** Takes values and errors between the host and one context. */
import type { CallTarget } from "../calls/call-target";
import type { Context } from "../context/context";
import { type Interop, isPrimitive, NOT_PRIMITIVE } from "../context/interop";
import type { Description } from "../context/interop-library";
import { isPromise, refusal } from "../context/promises";
import { type Abortable, Task } from "../context/task";
import { GuestError, traceOf } from "../errors/guest-error";
import type { GuestException } from "../errors/guest-exception";
import type { Node } from "../nodes/node";
import { decodeText, decodeValue, encodeValue } from "../text/encoding";
import { NeverInline } from "../speculation/directives";
import { Copies } from "./copies";
import { exportFunction, HostCallRoot } from "./guest-function";
import "./host-exports";
import { type Callable, HostFunction, type MethodKind } from "./host-function";
import { HostObject, Writable } from "./host-object";
import { createView, MessageRoot } from "./live-views";
import { Exposed, type Exposure } from "./members";

/** Stands for a guest value that has no counterpart. The host can only hand it back. */
export class GuestHandle {}

/** The bridge over which each guest function has reached the host. */
const EXPORTERS = new WeakMap<object, Bridge<unknown>>();

@NeverInline
export class Bridge<V> {
  readonly interop: Interop<V>;
  /** What each of the host's objects and functions is to the guest, so that it keeps its identity. */
  private readonly imports = new WeakMap<object, V>();
  private readonly writableImports = new WeakMap<object, V>();
  /** The same for the guest's functions, handles and views, in both directions. */
  private readonly exports = new WeakMap<object, object>();
  private readonly originals = new WeakMap<object, V>();
  private readonly targets = new WeakMap<object, CallTarget>();
  /** The copies of empty tables, each with the guest's writable view of it once there is one. */
  private readonly blanks = new WeakMap<object, HostObject<V> | undefined>();
  /** The views that were made of empty tables. */
  private readonly provisionalViews = new WeakSet<object>();
  /** The errors that the host has been given, each with its message and the guest's exception. */
  private readonly exceptions = new WeakMap<object, readonly [string, GuestException]>();
  /** The arguments of the innermost call of a host function. */
  private lent: Copies<V> | undefined = undefined;

  private messageRoot: MessageRoot<V> | undefined = undefined;

  /** With `isLive` the host gets views of guest objects, and otherwise copies. */
  constructor(
    readonly context: Context,
    readonly isLive: boolean,
    readonly exposure: Exposure,
  ) {
    this.interop = this.createInterop();
  }

  get messages(): MessageRoot<V> {
    return (this.messageRoot ??= new MessageRoot(this));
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
    if (value instanceof Exposed) {
      this.exposure.add(value);
      return this.toGuest(value.instance, isWritable);
    }
    const object = value as object;
    if (this.originals.has(object)) return this.originals.get(object)!;
    const original = isWritable ? undefined : this.lent?.originalOf(object);
    if (original !== undefined) return original;
    const imports = isWritable ? this.writableImports : this.imports;
    if (!imports.has(object)) {
      if (isPromise(object)) {
        throw refusal(
          object,
          "A promise can be given to a guest only as the result of a function.",
        );
      }
      const imported =
        typeof value === "function"
          ? this.importFunction(value as Callable, undefined)
          : interop.fromHostObject(this.newHostObject(object, isWritable));
      imports.set(object, imported);
    }
    return imports.get(object)!;
  }

  importFunction(callable: Callable, receiver: object | undefined, kind: MethodKind = "plain"): V {
    if (this.originals.has(callable)) return this.originals.get(callable)!;
    return this.interop.fromHostFunction(
      new HostFunction(this, callable, receiver, kind, EXPORTERS.get(callable)),
    );
  }

  /** `isForStoring` refuses read-only data, which the guest could else read back as writable. */
  toHost(value: V, isForStoring: boolean = false): unknown {
    const primitive = this.interop.toPrimitive(value);
    if (typeof primitive === "string") return this.decode(primitive);
    if (primitive !== NOT_PRIMITIVE) return primitive;
    return new Copies(this, isForStoring).copy(value);
  }

  /**
   * What the host finds of `content` under a guest's key. `await` would call a function named `then`,
   * beyond the run's limits, and the guest could keep the host waiting for ever. So that is a handle.
   */
  asProperty(key: unknown, content: unknown): unknown {
    if (key !== "then" || typeof content !== "function") return content;
    const handle = new GuestHandle();
    this.originals.set(handle, this.toGuest(content));
    return handle;
  }

  isHandleOf(content: unknown, value: V): boolean {
    return content instanceof GuestHandle && this.originals.get(content) === value;
  }

  /** Runs `action` on copies of the values. Until it ends, an unchanged copy comes back as its original. */
  lend<T>(
    values: readonly V[],
    isForStoring: boolean,
    action: (copies: unknown[], lent?: Copies<V>) => T,
  ): T {
    const arePrimitive = values.every((value) => this.interop.toPrimitive(value) !== NOT_PRIMITIVE);
    if (arePrimitive) return action(values.map((value) => this.toHost(value)));
    const lent = new Copies(this, isForStoring);
    const copies = values.map((value) => lent.copy(value));
    return this.whileLending(lent, () => action(copies, lent));
  }

  whileLending<T>(lent: Copies<V> | undefined, action: () => T): T {
    const outer = this.lent;
    this.lent = lent;
    try {
      return action();
    } finally {
      this.lent = outer;
    }
  }

  /** What the host holds in the place of a value, if it has been given anything that lasts. */
  knownStandIn(value: V): object | undefined {
    const standIn = this.exports.get(value as object);
    return standIn !== undefined && this.provisionalViews.has(standIn) ? undefined : standIn;
  }

  /** A function, a handle or a view. The view of an empty table gives way if that becomes a list. */
  standInFor(value: V, description: Description<V>): object {
    const { kind } = description;
    const standIn =
      (kind === "list" ? undefined : this.exports.get(value as object)) ??
      (kind === "function"
        ? exportFunction(this, value)
        : kind === "opaque"
          ? new GuestHandle()
          : createView(this, value, description));
    if (kind === "function") EXPORTERS.set(standIn, this as Bridge<unknown>);
    if (kind === "empty") this.provisionalViews.add(standIn);
    else this.provisionalViews.delete(standIn);
    this.originals.set(standIn, value);
    this.exports.set(value as object, standIn);
    return standIn;
  }

  /** Calls a guest function with the host's values. Only if the guest waits is the result a promise. */
  callInTask(guestFunction: unknown, args: readonly unknown[], signal?: Abortable): unknown {
    const target = this.targetOf(guestFunction);
    const fail = (error: unknown): never => {
      throw this.toHostError(error);
    };
    try {
      this.context.enter();
      const task = new Task(target, args, signal);
      const result = task.start((value) => value);
      return task.state === "done" ? result : (result as Promise<unknown>).catch(fail);
    } catch (error) {
      return fail(error);
    }
  }

  /** The way into a guest function that the host holds. */
  private targetOf(guestFunction: unknown): CallTarget {
    const callee =
      typeof guestFunction === "function" ? this.originals.get(guestFunction) : undefined;
    if (callee === undefined)
      throw new TypeError("That is not a function of this context's guest.");
    if (!this.targets.has(callee as object)) {
      this.targets.set(callee as object, new HostCallRoot(this, callee as V).getCallTarget());
    }
    return this.targets.get(callee as object)!;
  }

  newBlank(): object {
    const blank = {};
    this.blanks.set(blank, undefined);
    return blank;
  }

  blankFor(value: unknown): HostObject<V> | undefined {
    return this.blanks.get(value as object);
  }

  /** Keeps the identity that the guest knows, as an array takes the place of a blank. */
  noteReplacement(blank: object, array: object): void {
    this.writableImports.set(array, this.writableImports.get(blank)!);
  }

  /** What a guest gets when the host's code throws. Its own error comes back as it was. */
  toGuestError(error: unknown, location: Node): unknown {
    const [message, exception] = this.exceptions.get(error as object) ?? [];
    const isOwn = exception !== undefined && (error as Error).message === message;
    const isStopped = this.context.stop !== undefined;
    return isOwn && !isStopped ? exception : this.context.fromHostError(error, location);
  }

  /** What the host gets when guest code throws. */
  toHostError(error: unknown): unknown {
    const exception = this.context.toGuestException(error);
    if (exception === undefined) return error;
    const options = "cause" in exception ? { cause: exception.cause } : undefined;
    const message = decodeText(exception.message, this.context.encoding);
    const translated = new GuestError(message, traceOf(exception), options);
    const thrown = this.interop.thrownValue(exception);
    if (thrown !== undefined) translated.value = this.toHost(thrown);
    this.exceptions.set(translated, [message, exception]);
    return translated;
  }

  encode(text: string): string {
    const encoded = encodeValue(text, this.context.encoding);
    this.context.safepoints.noteSize(encoded.length);
    return encoded;
  }

  decode(text: string): string {
    return decodeValue(text, this.context.encoding);
  }

  private newHostObject(object: object, isWritable: boolean): HostObject<V> {
    const isBlank = isWritable && this.blanks.has(object);
    const host = new HostObject(this, object, isWritable, isBlank);
    if (isBlank) this.blanks.set(object, host);
    return host;
  }
}
