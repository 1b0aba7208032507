import {
  type CallTarget,
  GuestException,
  Language,
  type Source,
  type UnsupportedSpecializationException,
} from "perigord";
import { grammar } from "./grammar";
import { CalcInspector } from "./inspector";
import { CalcRoot } from "./nodes/expression";
import { CalcInterop } from "./nodes/host";
import { Parser } from "./parser/parser";
import type { Value } from "./values";

/** Each context has its own instance, so its fields are the place for global state. */
export class Calc extends Language<Value> {
  /** What an application has set. */
  readonly imports = new Map<string, Value>();

  parse(source: Source): CallTarget<Value> {
    const parser = new Parser(this.context, source, grammar());
    const body = parser.sequence("the end");
    return new CalcRoot(this.context, "main", parser.layout, body).getCallTarget();
  }

  override createInterop(): CalcInterop {
    return new CalcInterop(this);
  }

  override formatResult(result: Value): string {
    return String(result);
  }

  override createInspector(): CalcInspector {
    return new CalcInspector(this.context);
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
