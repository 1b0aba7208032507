import { NeverInline, NodeChild, Specialization } from "perigord";
import type { Value } from "../values";
import { Expression } from "./expression";

/** `print value` */
@NodeChild("value")
export abstract class PrintNode extends Expression {
  /** Compiling this would gain nothing, so it stays a call. */
  @Specialization
  @NeverInline
  print(value: Value): null {
    this.getContext().io.write(`${value}\n`);
    return null;
  }
}
