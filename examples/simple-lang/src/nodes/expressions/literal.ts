import type { Value } from "../../runtime/values";
import { Expression } from "../expression";

/** A number, a string or the name of a function. To the compiler a `readonly` field is a constant. */
export class LiteralNode extends Expression {
  constructor(readonly value: Value) {
    super();
  }

  execute(): Value {
    return this.value;
  }
}
