import { cached, Specialization } from "perigord";
import { createOrderNode } from "../../generated/factories.gen";
import { isTruthy, typeName, type Value } from "../../runtime/values";
import { BinaryEventNode } from "../dispatch/metamethod";
import type { OrderNode } from "../dispatch/order";
import { Binary } from "../expression";

/** `<` and `<=`. With their operands swapped, once evaluated, they are `>` and `>=`. */
export abstract class CompareNode extends Binary {
  constructor(
    readonly orEqual: boolean,
    readonly isSwapped: boolean,
  ) {
    super();
  }

  @Specialization
  numbers(left: number, right: number): boolean {
    if (this.isSwapped) return this.orEqual ? left >= right : left > right;
    return this.orEqual ? left <= right : left < right;
  }

  @Specialization({ guards: ["!areNumbers"] })
  other(
    left: Value,
    right: Value,
    order: OrderNode = cached(createOrderNode(this.orEqual)),
  ): boolean {
    return this.isSwapped ? order.execute(right, left) : order.execute(left, right);
  }
}

export abstract class EqualNode extends Binary {
  /** Chosen for as long as no table at all has an `__eq`, as in most programs. */
  @Specialization({ assumptions: ["_noHandlers"] })
  identical(left: Value, right: Value, _noHandlers = cached(this.lua.unusedEvents.equal)): boolean {
    return left === right;
  }

  @Specialization({ guards: ["!areObjects"] })
  primitives(left: Value, right: Value): boolean {
    return left === right;
  }

  @Specialization({ guards: ["areObjects"] })
  objects(left: Value, right: Value, event = cached(new BinaryEventNode("__eq"))): boolean {
    if (left === right) return true;
    const handler = event.shared(left, right);
    if (handler === undefined || typeName(left) !== typeName(right)) return false;
    return isTruthy(event.call(handler, left, right));
  }

  areObjects(left: Value, right: Value): boolean {
    return typeof right === "object" && typeof left === "object";
  }
}
