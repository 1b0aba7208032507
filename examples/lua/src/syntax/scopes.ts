import type { Lexer } from "./lexer";
import type { Global, Local, Upvalue, Variable } from "./tree";

// The limits of PUC Lua. They also bound the cost of looking a name up.
const MAX_LOCALS = 200;
const MAX_UPVALUES = 60;

/** The variables that can be seen at the parser's position in one function. */
export class FunctionScope {
  readonly captures: Variable[] = [];
  isVararg = false;
  usesVarargs = false;
  makesTailCalls = false;
  /** How many of this function's loops enclose the parser's position. */
  loopDepth = 0;
  /** The implicit `arg`, once it has been named. */
  arg: Variable | undefined;
  private implicitArg: Variable | undefined;
  private readonly visible: Variable[] = [];

  constructor(
    private readonly lexer: Lexer,
    readonly outer: FunctionScope | undefined,
    private readonly start: number,
  ) {}

  /** Brings a variable into view, until the block that the parser is in ends. */
  declare(name: string): Variable {
    if (this.visible.length === MAX_LOCALS) throw this.tooMany(`${MAX_LOCALS} local variables`);
    const scopeStart = this.lexer.previousEnd;
    const variable = { name, isCaptured: false, isAssigned: false, scopeStart, scopeEnd: 0 };
    this.visible.push(variable);
    return variable;
  }

  declareImplicitArg(): void {
    this.implicitArg = this.declare("arg");
  }

  /** Gives the mark that `closeBlock` takes. */
  openBlock(): number {
    return this.visible.length;
  }

  closeBlock(mark: number): void {
    while (this.visible.length > mark) this.visible.pop()!.scopeEnd = this.lexer.start;
  }

  resolve(name: string, start: number, end: number): Local | Upvalue | Global {
    const own = this.findLocal(name);
    if (own !== undefined) return { kind: "local", variable: own, start, end };
    const variable = this.capture(name);
    if (variable !== undefined) return { kind: "upvalue", variable, start, end };
    return { kind: "global", name, start, end };
  }

  private findLocal(name: string): Variable | undefined {
    const variable = this.visible.findLast((candidate) => candidate.name === name);
    if (variable === this.implicitArg) this.arg = variable;
    return variable;
  }

  private capture(name: string): Variable | undefined {
    const variable = this.outer?.findLocal(name) ?? this.outer?.capture(name);
    if (variable === undefined || this.captures.includes(variable)) return variable;
    if (this.captures.length === MAX_UPVALUES) throw this.tooMany(`${MAX_UPVALUES} upvalues`);
    variable.isCaptured = true;
    this.captures.push(variable);
    return variable;
  }

  private tooMany(what: string): Error {
    const line = this.lexer.lineAt(this.start);
    const subject = this.outer === undefined ? "main function" : `function at line ${line}`;
    return this.lexer.error(`${subject} has more than ${what}`);
  }
}
