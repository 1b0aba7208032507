import { Child, type NamedProperty } from "perigord";
import { createGetNode } from "../../generated/factories.gen";
import type { Value } from "../../runtime/values";
import type { GetNode } from "../dispatch/get";
import { Expression } from "../expression";
import type { LuaFrame, Name } from "../lua-node";
import { EnvironmentNode } from "./variables";

/** `table[key]` */
export class IndexNode extends Expression {
  @Child private table: Expression;
  @Child private key: Expression;
  @Child private get: GetNode = createGetNode(0);

  constructor(table: Expression, key: Expression) {
    super();
    this.table = table;
    this.key = key;
  }

  execute(frame: LuaFrame): Value {
    return this.get.execute(this.table.execute(frame), this.key.execute(frame));
  }

  override nameValue(): Name {
    return { kind: "field", text: "?" };
  }

  override nameReceiver(): Name | undefined {
    return this.table.nameValue();
  }
}

/** `table.name`. A global is a member of the environment. */
export class MemberNode extends Expression {
  @Child private table: Expression;
  @Child private get: GetNode = createGetNode(0);

  constructor(
    table: Expression,
    private readonly property: NamedProperty<Value>,
  ) {
    super();
    this.table = table;
  }

  execute(frame: LuaFrame): Value {
    return this.readFrom(this.table.execute(frame));
  }

  private readFrom(table: Value): Value {
    const value = this.property.peek(table);
    return value !== undefined ? value : this.get.execute(table, this.property.key);
  }

  override nameValue(): Name {
    const kind = this.table instanceof EnvironmentNode ? "global" : "field";
    return { kind, text: this.property.key };
  }

  override namesKey(): boolean {
    return true;
  }

  override nameReceiver(): Name | undefined {
    return this.table.nameValue();
  }
}
