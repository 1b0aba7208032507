import { Inspector, type Snippet, type Source } from "perigord";
import { grammar } from "./grammar";
import { Parser } from "./parser/parser";
import type { Value } from "./values";

/** Serves the REPL and the debugger. The defaults show Calc's values and locals well enough. */
export class CalcInspector extends Inspector<Value> {
  override parse(source: Source, names: readonly string[]): Snippet<Value> {
    const parser = new Parser(this.context, source, grammar());
    if (parser.accept("the end")) return { run: () => [] };
    for (const name of names) parser.layout.addSlot(name);
    return this.snippetOf(parser.layout, parser.sequence("the end"));
  }
}
