import { type HostKey, type HostObject, NeverInline, type Node } from "perigord";
import type { LuaNode } from "../nodes/lua-node";
import type { LuaTable } from "../runtime/table";
import { type Result, Userdata, type Value } from "../runtime/values";

/** An object or an array of the host. Lua counts an array's elements from 1. */
@NeverInline
export class HostData extends Userdata {
  constructor(
    readonly host: HostObject<Result>,
    metatable: LuaTable,
  ) {
    super();
    this.metatable = metatable;
  }

  get(key: Value, node: Node): Value {
    const hostKey = this.toHostKey(key);
    return hostKey === undefined ? undefined : (this.host.read(hostKey, node) as Value);
  }

  /** As `next`, it passes over what is nil. */
  next(key: Value, node: Node): Result {
    const { host } = this;
    for (let at = this.toHostKey(key); (at = host.keyAfter(at)) !== undefined;) {
      const value = host.read(at, node) as Value;
      if (value !== undefined) return [typeof at === "number" ? at + 1 : at, value];
    }
    return undefined;
  }

  toList(node: LuaNode): LuaTable {
    const { length } = this.host;
    return node.lua.newList(Array.from({ length }, (_, index) => this.get(index + 1, node)));
  }

  toHostKey(key: Value): HostKey | undefined {
    if (typeof key === "number") return this.host.isArray ? key - 1 : key;
    return typeof key === "string" && !this.host.isArray ? key : undefined;
  }
}
