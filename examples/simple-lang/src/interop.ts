import {
  Child,
  type Context,
  type Description,
  type GuestException,
  type HostFunction,
  HostObject,
  Interop,
  isInt,
  NeverInline,
  type Node,
  normalizeInteger,
  NOT_PRIMITIVE,
  NumericArray,
  type Primitive,
} from "perigord";
import { createDispatchNode } from "./generated/factories.gen";
import type { DispatchNode } from "./nodes/expressions/call";
import { constantFunction } from "./nodes/roots";
import { runtimeError } from "./runtime/errors";
import { type FunctionTable, SlFunction } from "./runtime/functions";
import { Float, SlObject, type Value } from "./runtime/values";

/** A function of the host is a function like any other. */
export class ImportedFunction extends SlFunction {
  constructor(readonly host: HostFunction<Value>) {
    super(host.name, host.createCallTarget());
  }
}

/** SimpleLanguage's values to a host. */
export class SlInterop extends Interop<Value> {
  @Child private dispatch: DispatchNode = createDispatchNode();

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

  @NeverInline
  override describe(value: Value): Description<Value> {
    if (value instanceof HostObject) return { kind: "host", host: value };
    if (value instanceof ImportedFunction) return { kind: "host", host: value.host };
    if (value instanceof SlFunction) return { kind: "function" };
    if (value instanceof NumericArray) return { kind: "numbers", array: value };
    if (!(value instanceof SlObject)) return { kind: "opaque" };
    return { kind: "record", entries: value.keys().map((key) => [`${key}`, value.get(key)!]) };
  }

  override call(callee: Value, args: Value[]): Value {
    return this.dispatch.execute(callee, args);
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
