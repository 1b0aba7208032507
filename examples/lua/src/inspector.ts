/**
 * What the REPL and the debugger need to know of Lua. Typed text that names variables of a frame
 * runs inside a chunk that has copies of them, and a second function reads the copies back:
 *
 *     a = a + b       local a, b = ... return function(...) a = a + b end, function() return a, b end
 */
import {
  Cell,
  type GuestException,
  Inspector,
  type Node,
  type Scope,
  type Snippet,
  Source,
  type Variable,
} from "perigord";
import type { LuaLanguage } from "./language";
import type { LuaFrame } from "./nodes/lua-node";
import { type FunctionRoot, setEnvironment } from "./nodes/roots";
import type { Closure } from "./runtime/functions";
import { LuaTable } from "./runtime/table";
import {
  isList,
  isTruthy,
  numberToText,
  type Result,
  typeName,
  type Value,
} from "./runtime/values";
import { LuaSyntaxError, parseChunk } from "./syntax/parser";
import type * as syntax from "./syntax/tree";

const VARARGS = "...";
const ENVIRONMENT = "(environment)";
const RETURN = "return ";

export class LuaInspector extends Inspector<Value> {
  constructor(private readonly lua: LuaLanguage) {
    super(lua.context);
  }

  override show(value: Value): string {
    if (typeof value === "number") return numberToText(value);
    if (typeof value === "string") return quote(value);
    if (typeof value === "object") return `${typeName(value)}: ${this.lua.addressOf(value)}`;
    return `${value ?? "nil"}`;
  }

  override members(value: Value): Iterable<Variable<Value>> | undefined {
    return value instanceof LuaTable ? this.entriesOf(value) : undefined;
  }

  override scopes(frame: LuaFrame, location: Node): Scope<Value>[] {
    const { plan } = frame.root as FunctionRoot;
    const closure = frame.args[0] as Closure;
    const offset = location.getSourceSection()!.start;
    const unshare = (declared: syntax.Variable, holder: Variable): Variable<Value> => {
      const shared = plan.sharedVariable(declared);
      const { name, value: cell } = holder;
      if (shared === undefined || !(cell instanceof Cell)) return holder as Variable<Value>;
      return { name, value: cell.value, set: (value) => shared.write(cell, value) };
    };

    // A later local hides an earlier one of its name.
    const locals = new Map<string, Variable<Value>>();
    for (const [declared, slot] of plan.slots) {
      const { name, scopeStart, scopeEnd } = declared;
      if (offset < scopeStart || offset >= scopeEnd) continue;
      locals.set(name, unshare(declared, this.slotVariable(frame as never, slot, name)));
    }
    if (plan.usesVarargs) {
      const extras = frame.args.slice(plan.parameterCount + 1) as Value[];
      const value = this.lua.newList(extras);
      value.set("n", extras.length);
      locals.set(VARARGS, { name: VARARGS, value });
    }
    const upvalues = plan.captures.map((declared, index) =>
      unshare(declared, { name: declared.name, value: closure.captures[index] }),
    );
    if (closure.environment !== this.lua.environment) {
      upvalues.push({ name: ENVIRONMENT, value: closure.environment });
    }
    return [
      { name: "Locals", variables: [...locals.values()] },
      { name: "Upvalues", variables: upvalues },
    ];
  }

  override globals(): Iterable<Variable<Value>> {
    return this.entriesOf(this.lua.environment);
  }

  override isTrue(value: Value): boolean {
    return isTruthy(value);
  }

  override parse(source: Source, names: readonly string[], isLasting: boolean): Snippet<Value> {
    const [typed, chunk] = readInput(source);
    const text = isLasting ? withoutLocals(typed, chunk) : typed;
    const words = new Set(text.match(/\w+/g));
    const used = names.filter((name) => words.has(name));
    const isPlain = used.length === 0;
    const wrapped = `local ${used} = ... return function(...) ${text}\nend, function() return ${used} end`;
    const outer = this.lua.load(withText(source, isPlain ? text : wrapped), "text");
    return {
      run: (variables) => {
        const environment = (variables.get(ENVIRONMENT) ?? this.lua.environment) as LuaTable;
        setEnvironment(outer, environment);
        const extras = variables.get(VARARGS) as LuaTable | undefined;
        const args = Array.from({ length: extras?.get("n") as number }, (_, i) =>
          extras!.get(i + 1),
        );
        if (isPlain) return call(outer, args);
        const [body, readBack] = call(
          outer,
          used.map((name) => variables.get(name)),
        );
        try {
          return call(body as Closure, args);
        } finally {
          call(readBack as Closure, []).forEach((value, i) => variables.set(used[i], value));
        }
      },
    };
  }

  override isIncomplete(error: GuestException): boolean {
    return error.message.endsWith("'<eof>'");
  }

  private *entriesOf(table: LuaTable): Iterable<Variable<Value>> {
    yield* super.members(table)!;
    if (table.metatable !== undefined) yield { name: "(metatable)", value: table.metatable };
  }
}

function call(closure: Closure, args: readonly Value[]): readonly Value[] {
  const result = closure.target.call([closure, ...args]) as Result;
  return isList(result) ? result : [result];
}

function withText({ name }: Source, text: string): Source {
  return new Source(name, text, { encoding: "bytes" });
}

/** Takes input as expressions, or else as statements. Of two errors, the later one says more. */
function readInput(source: Source): [text: string, chunk: syntax.FunctionSyntax] {
  const typed = source.text.replace(/^=/, RETURN);
  const errors: [rest: number, error: LuaSyntaxError][] = [];
  for (const text of [RETURN + typed, typed]) {
    try {
      return [text, parseChunk(withText(source, text), false)];
    } catch (error) {
      if (!(error instanceof LuaSyntaxError)) throw error;
      errors.unshift([text.length - error.sourceSection!.start, error]);
    }
  }
  throw errors.sort(([a], [b]) => a - b)[0][1];
}

/** A chunk's locals end with it, so in the REPL the outermost ones become globals. */
function withoutLocals(text: string, { body }: syntax.FunctionSyntax): string {
  let result = "";
  let copied = 0;
  for (const statement of body.statements) {
    const { kind, start, end } = statement;
    if (kind !== "localDeclaration" && kind !== "localFunction") continue;
    const lacksValue = kind === "localDeclaration" && statement.values.length === 0;
    result += text.slice(copied, start) + text.slice(start + "local".length, end);
    if (lacksValue) result += " = nil ";
    copied = end;
  }
  return result + text.slice(copied);
}

const ESCAPES: Readonly<Record<string, string>> = {
  "\n": "n",
  "\r": "r",
  "\t": "t",
  '"': '"',
  "\\": "\\",
};

function quote(text: string): string {
  const escape = (char: string): string =>
    `\\${ESCAPES[char] ?? String(char.charCodeAt(0)).padStart(3, "0")}`;
  return `"${text.replace(/["\\]|[^ -~\x80-\xff]/g, escape)}"`;
}
