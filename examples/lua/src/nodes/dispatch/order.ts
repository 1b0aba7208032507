import { cached, Specialization } from "perigord";
import { orderError } from "../../runtime/errors";
import { isTruthy, typeName, type Value } from "../../runtime/values";
import { LuaNode } from "../lua-node";
import { BinaryEventNode } from "./metamethod";

/** `left < right`, or `left <= right`, on any two values. */
export abstract class OrderNode extends LuaNode {
  constructor(readonly orEqual: boolean) {
    super();
  }

  abstract execute(left: Value, right: Value): boolean;

  @Specialization
  numbers(left: number, right: number): boolean {
    return this.orEqual ? left <= right : left < right;
  }

  @Specialization
  strings(left: string, right: string): boolean {
    return this.orEqual ? left <= right : left < right;
  }

  /** Chosen for all else. Without an `__le`, `a <= b` is `not (b < a)`. */
  @Specialization({ guards: ["!areOrdered"] })
  handlers(
    left: Value,
    right: Value,
    lessThan = cached(new BinaryEventNode("__lt")),
    lessOrEqual = cached(new BinaryEventNode("__le")),
  ): boolean {
    if (typeName(left) !== typeName(right)) throw orderError(this, left, right);
    const event = this.orEqual ? lessOrEqual : lessThan;
    const handler = event.shared(left, right);
    if (handler !== undefined) return isTruthy(event.call(handler, left, right));
    const opposite = this.orEqual ? lessThan.shared(right, left) : undefined;
    if (opposite === undefined) throw orderError(this, left, right);
    return !isTruthy(lessThan.call(opposite, right, left));
  }

  areOrdered(left: Value, right: Value): boolean {
    if (typeof left === "number") return typeof right === "number";
    return typeof left === "string" && typeof right === "string";
  }
}
