import { BranchProfile, Child, ConditionProfile, ReadPropertyNode } from "perigord";
import { createCallValueNode } from "../../generated/factories.gen";
import type { LuaError } from "../../runtime/errors";
import { LuaTable } from "../../runtime/table";
import { first, type Value } from "../../runtime/values";
import { LuaNode } from "../lua-node";
import type { CallValueNode } from "./call-value";

/** Finds the handler of one event, such as `__index`. */
export class MetamethodNode extends LuaNode {
  @Child private reader = new ReadPropertyNode<Value>();
  private readonly metatables = new ConditionProfile();
  private readonly otherTypes = new BranchProfile();

  constructor(private readonly event: string) {
    super();
  }

  of(value: Value): Value {
    if (value instanceof LuaTable) return this.in(value.metatable);
    this.otherTypes.enter();
    return this.in(this.lua.metatableOf(value));
  }

  in(metatable: LuaTable | undefined): Value {
    return this.metatables.profile(metatable !== undefined)
      ? this.reader.read(metatable!, this.event)
      : undefined;
  }
}

export interface Operator {
  withoutHandler(left: Value, right: Value): LuaError;
}

/** Finds and calls the handler of an event that has two operands. */
export class BinaryEventNode extends LuaNode {
  @Child private left: MetamethodNode;
  @Child private right: MetamethodNode;
  @Child private handler: CallValueNode = createCallValueNode("plain");
  private readonly failures = new BranchProfile();

  constructor(event: string) {
    super();
    this.left = new MetamethodNode(event);
    this.right = new MetamethodNode(event);
  }

  /** For all but comparisons: calls the first handler there is. */
  apply(left: Value, right: Value, operator: Operator): Value {
    const handler = this.left.of(left) ?? this.right.of(right);
    if (handler !== undefined) return this.call(handler, left, right);
    this.failures.enter();
    throw operator.withoutHandler(left, right);
  }

  /** For comparisons: the handler that both have. */
  shared(left: Value, right: Value): Value {
    const handler = this.left.of(left);
    return handler !== undefined && handler === this.right.of(right) ? handler : undefined;
  }

  call(handler: Value, left: Value, right: Value): Value {
    return first(this.handler.execute(handler, [handler, left, right]));
  }
}
