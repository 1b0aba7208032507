import { GuestException, type Source, type UnsupportedSpecializationException } from "perigord";
import { returnLast, type Scope, StandardLanguage, type Statement } from "perigord/nodes";
import { CalcInterop } from "./nodes/host";
import { grammar } from "./parser/grammar";
import { Parser } from "./parser/parser";
import type { Value } from "./values";

/** Each context has its own instance, so its fields are the place for global state. */
export class Calc extends StandardLanguage<Value> {
  parseProgram(source: Source, scope: Scope<Value>): Statement<Value>[] {
    return returnLast(new Parser(source, scope, grammar()).statements("the end"));
  }

  override createInterop(): CalcInterop {
    return new CalcInterop(this);
  }

  /** No node checks for wrong types. They are just operands that no specialization accepts. */
  override typeError(exception: UnsupportedSpecializationException): GuestException {
    const node = exception.getNode();
    const section = node.getSourceSection();
    const values = exception.getSuppliedValues().map(describe).join(" and ");
    return new GuestException(`${section}: '${section?.text}' does not work on ${values}`, node);
  }
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(describe).join(", ")})`;
  return typeof value === "string" ? `"${value}"` : String(value);
}
