/** Builtins that define functions from text. */
import {
  cached,
  IndirectCallNode,
  NeverInline,
  Source,
  Specialization,
  Suspendable,
} from "perigord";
import { SimpleLanguage } from "../language";
import { Binary, Unary } from "../nodes/expression";
import { runtimeError } from "../runtime/errors";
import type { Value } from "../runtime/values";

export abstract class DefineFunctionBuiltin extends Unary {
  @Specialization
  @NeverInline
  define(code: string): string {
    SimpleLanguage.of(this).define(new Source("[defineFunction]", code));
    return code;
  }
}

export abstract class EvalBuiltin extends Binary {
  @Specialization
  @Suspendable
  evaluate(language: string, code: string, call = cached(new IndirectCallNode<Value>())): Value {
    if (language !== "sl") throw runtimeError(this, `unknown language "${language}"`);
    const main = SimpleLanguage.of(this).define(new Source("[eval]", code));
    return main === undefined ? null : call.call(main, []);
  }
}
