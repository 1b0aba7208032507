import {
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
import type { LuaLanguage } from "../language";
import { BuiltinNode } from "../nodes/builtin";
import { runtimeError, valueOfError } from "../runtime/errors";
import type { LuaTable } from "../runtime/table";
import { isList, type Result, type Value } from "../runtime/values";
import "./exports";
import { callHost } from "./host-calls";
import { HostData } from "./host-data";
import { createHostMetatable } from "./host-metatable";

/** Lua's values to a host. Several results of a call are one list. */
export class LuaInterop extends Interop<Result> {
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
    return isList(value) ? { kind: "results", items: value } : super.describe(value);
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
