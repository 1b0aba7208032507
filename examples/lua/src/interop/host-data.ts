import { type HostObject, NeverInline, type Node } from "perigord";
import type { LuaNode } from "../nodes/lua-node";
import { runtimeError } from "../runtime/errors";
import type { LuaTable } from "../runtime/table";
import { type Result, Userdata, type Value } from "../runtime/values";

/** An object of the host. Lua counts an array's elements from 1. */
@NeverInline
export class HostData extends Userdata {
  /** The length as last found, of data that is no array. */
  private border = 0;

  constructor(
    readonly host: HostObject<Result>,
    metatable: LuaTable,
  ) {
    super();
    this.metatable = metatable;
  }

  /** A plain object may have been filled as a list, so it has a border as a table does. */
  length(): number {
    const { host } = this;
    if (host.isArray) return host.length;
    if (host.size !== undefined) return host.size;
    while (this.border > 0 && !host.has(this.border)) this.border--;
    while (host.has(this.border + 1)) this.border++;
    return this.border;
  }

  get(key: Value, node: Node): Value {
    return key === undefined ? undefined : (this.host.read(this.toHostKey(key), node) as Value);
  }

  set(key: Value, value: Value, node: Node): void {
    if (key === undefined) throw runtimeError(node, "table index is nil");
    if (key === 1 && value !== undefined) this.host.becomeArrayIfBlank();
    this.host.write(this.toHostKey(key), value, node);
  }

  /** As `next`, it passes over what is nil. */
  next(key: Value, node: Node): readonly [Value, Value] | undefined {
    const { host } = this;
    for (let at: Result = this.toHostKey(key); (at = host.keyAfter(at)) !== undefined;) {
      const value = host.read(at, node) as Value;
      if (value !== undefined) return [host.isArray ? (at as number) + 1 : (at as Value), value];
    }
    return undefined;
  }

  keys(node: Node): Value[] {
    const keys: Value[] = [];
    for (let entry; (entry = this.next(keys.at(-1), node)) !== undefined;) keys.push(entry[0]);
    return keys;
  }

  /** A table with the elements from `start` to `end`. It may be asked to stop at the first nil. */
  copy(start: number, end: number, stopsAtNil: boolean, node: LuaNode): LuaTable {
    const table = node.lua.newTable();
    for (let index = start; index <= end; index++) {
      const value = this.get(index, node);
      if (value === undefined && stopsAtNil) break;
      table.set(index, value);
    }
    return table;
  }

  /** Each target index gets the element that its source index has now. */
  rearrange(moves: readonly (readonly [target: number, source: number])[], node: Node): void {
    const base = this.host.isArray ? 1 : 0;
    this.host.rearrange(
      moves.map(([target, source]) => [target - base, source - base]),
      node,
    );
  }

  private toHostKey(key: Value): Value {
    return typeof key === "number" && this.host.isArray ? key - 1 : key;
  }
}
