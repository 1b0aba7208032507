import { NeverInline, NodeChild, Specialization } from "perigord";
import { createPrintNode } from "../generated/factories.gen";
import type { Rule } from "../parser/parser";
import type { Value } from "../values";
import { Expression } from "./expression";

/** `print value` */
@NodeChild("value")
export abstract class PrintNode extends Expression {
  /** Compiling this would gain nothing, so it stays a call. */
  @Specialization
  @NeverInline
  print(value: Value): Value {
    this.getContext().io.write(`${value}\n`);
    return value;
  }
}

export const PRINT: Rule[] = [
  { token: "print", prefix: (parser) => createPrintNode(parser.expression()) },
];
