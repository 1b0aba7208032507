import {
  Child,
  type Context,
  type Description,
  ExportLibrary,
  type GuestException,
  type HostFunction,
  type HostObject,
  Interop,
  InteropLibrary,
  isInt,
  NeverInline,
  type Node,
  normalizeInteger,
  NOT_PRIMITIVE,
  type Primitive,
} from "perigord";
import { createDispatchNode, createStoreNode } from "./generated/factories.gen";
import type { DispatchNode } from "./nodes/expressions/call";
import type { StoreNode } from "./nodes/expressions/elements";
import { constantFunction } from "./nodes/roots";
import { runtimeError } from "./runtime/errors";
import { type FunctionTable, SlFunction } from "./runtime/functions";
import { valueToKey } from "./runtime/keys";
import { Float, SlObject, type Value } from "./runtime/values";

/** A function of the host is a function like any other. */
export class ImportedFunction extends SlFunction {
  constructor(readonly host: HostFunction<Value>) {
    super(host.name, host.createCallTarget());
  }
}

/** A class exports a library through a node. Each site that sends it messages gets one of its own. */
@ExportLibrary(SlFunction)
export class FunctionExports extends InteropLibrary<Value> {
  @Child private dispatch: DispatchNode = createDispatchNode();

  @NeverInline
  override describe(callee: SlFunction): Description<Value> {
    return callee instanceof ImportedFunction
      ? { kind: "host", host: callee.host }
      : { kind: "function" };
  }

  override call(callee: SlFunction, args: Value[]): Value {
    return this.dispatch.execute(callee, args);
  }
}

@ExportLibrary(SlObject)
export class ObjectExports extends InteropLibrary<Value> {
  @Child private store: StoreNode = createStoreNode();

  @NeverInline
  override describe(object: SlObject): Description<Value> {
    return { kind: "record", entries: object.keys().map((key) => [`${key}`, object.get(key)!]) };
  }

  /** An ordinary message. */
  override read(object: SlObject, key: Value): Value | undefined {
    return object.get(valueToKey(key));
  }

  /** A specialized message: its cases are those of a node. */
  override write(object: SlObject, key: Value, value: Value): void {
    this.store.execute(object, key, value);
  }

  override remove(object: SlObject, key: Value): void {
    object.delete(valueToKey(key));
  }
}

/** SimpleLanguage's primitives, globals and errors to a host. */
export class SlInterop extends Interop<Value> {
  constructor(
    private readonly context: Context,
    private readonly functions: FunctionTable,
  ) {
    super();
  }

  override fromPrimitive(value: Primitive): Value {
    if (typeof value === "number") return isInt(value) ? value : new Float(value);
    return typeof value === "bigint" ? normalizeInteger(value) : (value ?? null);
  }

  override toPrimitive(value: Value): Primitive | typeof NOT_PRIMITIVE {
    if (typeof value === "bigint") return normalizeInteger(value);
    if (typeof value !== "object" || value === null) return value;
    return value instanceof Float ? value.value : NOT_PRIMITIVE;
  }

  override fromHostObject(host: HostObject<Value>): Value {
    return host;
  }

  override fromHostFunction(host: HostFunction<Value>): Value {
    // The host may evaluate source that calls `stacktrace`, with compiled callers on the stack.
    this.context.stack.exposeLocals();
    return new ImportedFunction(host);
  }

  override getGlobal(name: string): Value | undefined {
    const found = this.functions.lookup(name);
    return found.target === undefined ? undefined : found;
  }

  /** The only globals are functions, so any other value becomes one that returns it. */
  override setGlobal(name: string, value: Value): void {
    const target = value instanceof SlFunction ? value.target : undefined;
    this.functions.lookup(name).define(target ?? constantFunction(this.context, name, value));
  }

  override error(message: string, location: Node): GuestException {
    return runtimeError(location, message);
  }
}
