import { normalizeInteger } from "perigord";
import type { Rule } from "../parser/parser";
import type { Value } from "../values";
import { Expression } from "./expression";

/** To the compiler, a `readonly` field is a constant. */
export class LiteralNode extends Expression {
  constructor(readonly value: Value) {
    super();
  }

  execute(): Value {
    return this.value;
  }
}

export const LITERALS: Rule[] = [
  { token: "a number", prefix: (_, { text }) => new LiteralNode(normalizeInteger(BigInt(text))) },
  { token: "a string", prefix: (_, { text }) => new LiteralNode(text.slice(1, -1)) },
];
