import { Child, Node, ReadPropertyNode, WritePropertyNode } from "perigord";
import type { LuaTable } from "../../runtime/table";
import type { Value } from "../../runtime/values";

/** Raw access to the elements of the lists that one call site meets. */
export class ElementsNode extends Node {
  @Child private reader = new ReadPropertyNode<Value>();
  @Child private writer = new WritePropertyNode<Value>();

  get(list: LuaTable, index: number): Value {
    return this.reader.read(list, index);
  }

  set(list: LuaTable, index: number, value: Value): void {
    this.writer.write(list, index, value);
  }

  /** Copies one element of many, which a limit may interrupt. */
  move(list: LuaTable, from: number, to: number): void {
    this.set(list, to, this.get(list, from));
    if ((to & 1023) === 1023) this.getContext().safepoints.charge(this, 1);
  }

  swap(list: LuaTable, i: number, j: number): void {
    const value = this.get(list, i);
    this.set(list, i, this.get(list, j));
    this.set(list, j, value);
  }
}
