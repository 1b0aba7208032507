/** How Lua's values answer the host. A live view of a table goes by its metatable, as Lua does. */
import {
  Child,
  type Description,
  ExportLibrary,
  type HostFunction,
  InteropLibrary,
  NeverInline,
} from "perigord";
import { createCallValueNode, createGetNode, createSetNode } from "../generated/factories.gen";
import type { CallValueNode } from "../nodes/dispatch/call-value";
import type { GetNode } from "../nodes/dispatch/get";
import type { SetNode } from "../nodes/dispatch/set";
import { Builtin, LuaFunction } from "../runtime/functions";
import { LuaTable } from "../runtime/table";
import { type Arguments, isList, type Result, type Value } from "../runtime/values";
import { callHost } from "./host-calls";
import { HostData } from "./host-data";

@ExportLibrary(LuaTable)
export class TableExports extends InteropLibrary<Result> {
  @Child private get: GetNode = createGetNode(0);
  @Child private set: SetNode = createSetNode(0);

  @NeverInline
  override describe(table: LuaTable): Description<Result> {
    const keys = table.keys() as Value[];
    if (keys.length === 0) return { kind: "empty" };
    return keys.every((key, index) => key === index + 1)
      ? { kind: "list", items: keys.map((key) => table.get(key)) }
      : { kind: "record", entries: keys.map((key) => [key, table.get(key)]) };
  }

  override read(table: LuaTable, key: Value): Value {
    return this.get.execute(table, key);
  }

  override hasOwn(table: LuaTable, key: Value): boolean {
    return table.get(key) !== undefined;
  }

  override write(table: LuaTable, key: Value, value: Value): void {
    this.set.execute(table, key, value);
  }

  override remove(table: LuaTable, key: Value): void {
    this.set.execute(table, key, undefined);
  }

  override size(table: LuaTable): number {
    return table.length();
  }

  override firstIndex(): number {
    return 1;
  }
}

@ExportLibrary(LuaFunction)
export class FunctionExports extends InteropLibrary<Result> {
  @Child private dispatch: CallValueNode = createCallValueNode("plain");

  @NeverInline
  override describe(callee: LuaFunction): Description<Result> {
    const isImported = callee instanceof Builtin && callee.definition === callHost;
    return isImported
      ? { kind: "host", host: callee.upvalue as HostFunction<Result> }
      : { kind: "function" };
  }

  override call(callee: LuaFunction, args: Result[]): Result {
    const result = this.dispatch.execute(callee, [callee, ...args] as Arguments);
    return isList(result) && result.length === 1 ? result[0] : result;
  }
}

@ExportLibrary(HostData)
export class HostDataExports extends InteropLibrary<Result> {
  @NeverInline
  override describe({ host }: HostData): Description<Result> {
    return { kind: "host", host };
  }
}
