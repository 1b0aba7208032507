import {
  Child,
  type Description,
  type GuestException,
  type HostFunction,
  type HostObject,
  Interop,
  NAMED_KEYS,
  NeverInline,
  type Node,
  NOT_PRIMITIVE,
  type Primitive,
} from "perigord";
import { createCallValueNode } from "../generated/factories.gen";
import type { LuaLanguage } from "../language";
import { BuiltinNode } from "../nodes/builtin";
import type { CallValueNode } from "../nodes/dispatch/call-value";
import { runtimeError, valueOfError } from "../runtime/errors";
import { Builtin, LuaFunction } from "../runtime/functions";
import { calleeNameAt, levelsAt } from "../runtime/stack";
import { LuaTable } from "../runtime/table";
import { type Arguments, isList, type Result, type Value } from "../runtime/values";
import { HostData } from "./host-data";
import { createHostMetatable } from "./host-metatable";

/** Lua's values to a host. Several results of a call are one list. */
export class LuaInterop extends Interop<Result> {
  @Child private callNode: CallValueNode = createCallValueNode("plain");
  private hostMetatable: LuaTable | undefined = undefined;

  constructor(private readonly lua: LuaLanguage) {
    super();
  }

  override fromPrimitive(value: Primitive): Value {
    if (typeof value !== "bigint") return value ?? undefined;
    return Number.isSafeInteger(Number(value)) ? Number(value) : this.refuse("so large a bigint");
  }

  override toPrimitive(value: Result): Primitive | typeof NOT_PRIMITIVE {
    if (typeof value !== "object") return value;
    return isList(value) && value.length === 0 ? undefined : NOT_PRIMITIVE;
  }

  @NeverInline
  override fromHostObject(host: HostObject<Result>): Value {
    this.lua.hasNoHostData.invalidate();
    return new HostData(host, (this.hostMetatable ??= createHostMetatable(this.lua)));
  }

  override fromHostFunction(host: HostFunction<Result>): Value {
    return this.lua.newBuiltin(host.name, callHost, host);
  }

  @NeverInline
  override describe(value: Result): Description<Result> {
    if (isList(value)) return { kind: "list", items: value };
    if (value instanceof HostData) return { kind: "host", host: value.host };
    if (value instanceof Builtin && value.definition === callHost) {
      return { kind: "host", host: value.upvalue as HostFunction<Result> };
    }
    if (value instanceof LuaFunction) return { kind: "function" };
    if (!(value instanceof LuaTable)) return { kind: "opaque" };
    const keys = value.keys() as Value[];
    if (keys.length === 0) return { kind: "empty" };
    return keys.every((key, index) => key === index + 1)
      ? { kind: "list", items: keys.map((key) => value.get(key)) }
      : { kind: "record", entries: keys.map((key) => [key, value.get(key)]) };
  }

  override call(callee: Result, args: Result[]): Result {
    const result = this.callNode.execute(callee as Value, [callee, ...args] as Arguments);
    return isList(result) && result.length === 1 ? result[0] : result;
  }

  override getGlobal(name: string): Value {
    return this.lua.globals.get(name);
  }

  override setGlobal(name: string, value: Result): void {
    this.lua.globals.set(name, value as Value, NAMED_KEYS);
  }

  @NeverInline
  override error(message: string, location: Node): GuestException {
    if (location instanceof BuiltinNode) return location.errorAtLevel(1, message);
    return runtimeError(location, message);
  }

  @NeverInline
  override thrownValue(exception: GuestException): Value {
    return valueOfError(exception);
  }
}

export function callHost(node: BuiltinNode, args: Arguments): Result {
  const host = (args[0] as Builtin).upvalue as HostFunction<Result>;
  const self = node.hostData(args, 1);
  const skipsSelf = self !== undefined && isGivenSelf(node, host, self, args.length - 1);
  return host.call(skipsSelf ? args.slice(2) : args.slice(1), node);
}

/**
 * A method has its object as `this`, so `api:add(2)` must not pass that again. Nor must
 * `pcall(api.add, api, 2)`, which has one argument too many.
 * @NeverInline
 */
export function isGivenSelf(
  node: BuiltinNode,
  method: HostFunction<Result>,
  first: HostData,
  count: number,
): boolean {
  if (!method.isMethodOf(first.host)) return false;
  if (method.arity > 0 && count > method.arity) return true;
  return calleeNameAt(levelsAt(node, 2)[1])?.kind === "method";
}
