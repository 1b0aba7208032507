/** What an application hands to Calc: `$price`, `$order.total` and `$tax(100)`. */
import type { HostObject, Primitive } from "perigord";
import { isInt, NodeChild, normalizeInteger, Specialization } from "perigord";
import { StandardInterop } from "perigord/nodes";
import { fail } from "../errors";
import type { Value } from "../values";
import { Expression } from "./expression";

/** Says which of the host's primitives Calc has a value for. Perigord does the rest. */
export class CalcInterop extends StandardInterop<Value> {
  override fromPrimitive(value: Primitive): Value {
    if (typeof value === "string" || isInt(value)) return value;
    if (value === undefined || value === null) return null;
    return typeof value === "bigint" ? normalizeInteger(value) : this.refuse(`${value}`);
  }
}

@NodeChild("receiver")
export abstract class HostMemberNode extends Expression {
  constructor(readonly key: string | number) {
    super();
  }

  @Specialization
  read(receiver: HostObject<Value>): Value {
    const value = receiver.read(this.key, this);
    return value === undefined ? fail(this, `the host has given no ${this.key}`) : value;
  }
}
