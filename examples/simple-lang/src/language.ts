import {
  type CallTarget,
  GuestException,
  Language,
  NeverInline,
  Shape,
  type Source,
  type UnsupportedSpecializationException,
} from "perigord";
import { findBuiltin } from "./builtins/table";
import { SlInspector } from "./inspector";
import { SlInterop } from "./interop";
import type { SlNode } from "./nodes/expression";
import { constantFunction } from "./nodes/roots";
import { parseFunctions } from "./parser/parser";
import { typeError } from "./runtime/errors";
import { FunctionTable } from "./runtime/functions";
import { show } from "./runtime/reflection";
import { Float, SlObject, type Value } from "./runtime/values";

/**
 * SimpleLanguage. Each context has its own instance, which holds all of the guest's global state.
 * The README has a tour of the source.
 */
@NeverInline
export class SimpleLanguage extends Language<Value> {
  /** The shape of every new object. */
  readonly emptyShape = Shape.empty({ objects: SlObject, numberBox: Float });
  readonly functions = new FunctionTable((name) => findBuiltin(this.context, name));

  /** To run a program is to call its `main`. An embedder's source may just define functions. */
  parse(source: Source): CallTarget<Value> {
    const main = this.define(source);
    if (main !== undefined) return main;
    if (this.context.commandLine === undefined) return constantFunction(this.context, "main", null);
    throw new GuestException("No function main() defined in SL source file.");
  }

  /** Defines the functions of a source, or none if it has a syntax error. Returns its `main`. */
  define(source: Source): CallTarget<Value> | undefined {
    const roots = parseFunctions(this.context, source, (name) => this.functions.lookup(name));
    for (const root of roots) this.functions.lookup(root.name).define(root.getCallTarget());
    return roots.findLast((root) => root.name === "main")?.getCallTarget();
  }

  override createInterop(): SlInterop {
    return new SlInterop(this.context, this.functions);
  }

  override formatResult(result: Value): string | undefined {
    return result === null ? undefined : show(result);
  }

  override createInspector(): SlInspector {
    return new SlInspector(this);
  }

  /** No node checks for wrong types. They are just operands that no specialization accepts. */
  override typeError(exception: UnsupportedSpecializationException): GuestException {
    const node = exception.getNode() as SlNode;
    const operation = node.operator ?? node.getRoot()!.name;
    return typeError(node, operation, exception.getSuppliedValues() as Value[]);
  }
}
