import type { Source } from "perigord";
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
}
