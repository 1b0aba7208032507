import { BranchProfile, Child, ReadPropertyNode } from "perigord";
import { createCallValueNode } from "../../generated/factories.gen";
import { LuaTable } from "../../runtime/table";
import { first, type Value } from "../../runtime/values";
import { LuaNode } from "../lua-node";
import type { CallValueNode } from "./call-value";

/** Finds the handler of one event, such as `__index`. */
export class MetamethodNode extends LuaNode {
  @Child private reader = new ReadPropertyNode<Value>();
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
    return metatable === undefined ? undefined : this.reader.read(metatable, this.event);
  }
}

/** Finds and calls the handler of an event that has two operands. */
export class BinaryEventNode extends LuaNode {
  @Child private left: MetamethodNode;
  @Child private right: MetamethodNode;
  @Child private handler: CallValueNode = createCallValueNode("plain");

  constructor(event: string) {
    super();
    this.left = new MetamethodNode(event);
    this.right = new MetamethodNode(event);
  }

  /** For arithmetic and concatenation: the first handler there is. */
  either(left: Value, right: Value): Value {
    return this.left.of(left) ?? this.right.of(right);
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
