import { Child } from "perigord";
import { createGetNode } from "../../generated/factories.gen";
import type { Value } from "../../runtime/values";
import type { GetNode } from "../dispatch/get";
import { ConstantNode, Expression } from "../expression";
import type { LuaFrame, Name } from "../lua-node";
import { EnvironmentNode } from "./variables";

/** `table[key]` and `table.key`. A global is a key of the environment. */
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
    const key = this.key instanceof ConstantNode ? this.key.value : undefined;
    return {
      kind: this.table instanceof EnvironmentNode ? "global" : "field",
      text: typeof key === "string" ? key : "?",
    };
  }

  override namesKey(): boolean {
    return this.key instanceof ConstantNode;
  }

  override nameReceiver(): Name | undefined {
    return this.table.nameValue();
  }
}
