import type { Lexer, Token } from "./lexer";
import { FunctionScope } from "./scopes";
import {
  type BinaryOperator,
  type Block,
  type Constant,
  type DebugFields,
  type Expression,
  type Field,
  type FunctionSyntax,
  type Index,
  isMultiple,
  type TableConstructor,
  type UnaryOperator,
  type Variable,
} from "./tree";

/** PUC Lua's limit on nested blocks, parentheses and right-leaning operators. */
const MAX_NESTING = 200;

/** The parser loops over `a + b + c` and `a.b.c`, but what walks the tree recurses. */
const MAX_CHAIN = 10_000;

/** How strongly each operator binds the operands on its left and on its right. */
const BINDING = new Map<Token, readonly [left: number, right: number]>([
  ["or", [1, 1]],
  ["and", [2, 2]],
  ...["<", "<=", ">", ">=", "==", "~="].map((operator) => [operator, [3, 3]] as const),
  ["..", [5, 4]],
  ["+", [6, 6]],
  ["-", [6, 6]],
  ["*", [7, 7]],
  ["/", [7, 7]],
  ["%", [7, 7]],
  ["^", [10, 9]],
]);
const UNARY_BINDING = 8;

/** The half of the parser that reads expressions, by precedence climbing. */
export abstract class ExpressionParser {
  protected scope: FunctionScope;
  protected readonly debugFields: DebugFields = {
    getlocal: false,
    setlocal: false,
    setupvalue: false,
  };
  private nesting = 0;
  /** The longest chain of operators and suffixes within the expression being read. */
  private chain = 0;

  constructor(protected readonly lexer: Lexer) {
    this.scope = new FunctionScope(lexer, undefined, 0);
  }

  protected abstract block(): Block;

  /** Reads as far as operators bind more strongly than `limit`. A function is given `name`. */
  protected expression(limit = 0, name?: string): Expression {
    const { lexer } = this;
    const { start, token } = lexer;
    const outerChain = this.enter();
    const isUnary = token === "not" || token === "-" || token === "#";
    let left = isUnary ? this.unary(token) : this.operand(name);
    for (;;) {
      const operator = lexer.token as BinaryOperator;
      const binding = BINDING.get(operator);
      if (binding === undefined || binding[0] <= limit) break;
      lexer.advance();
      this.blameHere(left);
      const right = this.expression(binding[1]);
      const end = lexer.previousEnd;
      left = { kind: "binary", operator, left, right, start, end, blame: end - 1 };
      this.lengthenChain();
    }
    this.leave(outerChain);
    return left;
  }

  /** `names` are for the functions among the values. */
  protected expressionList(names?: readonly (string | undefined)[]): Expression[] {
    const values = [this.expression(0, names?.[0])];
    while (this.lexer.accept(",")) {
      this.blameHere(values[values.length - 1]);
      values.push(this.expression(0, names?.[values.length]));
    }
    return values;
  }

  /** A name or parentheses, followed by any number of fields, indices and calls. */
  protected suffixed(): Expression {
    const { lexer } = this;
    const { start } = lexer;
    const outerChain = this.chain;
    this.chain = 0;
    let result = lexer.token === "(" ? this.parenthesized() : this.variable();
    for (;;) {
      const { token } = lexer;
      if (token === "." || token === "[") {
        lexer.advance();
        const key = token === "." ? this.nameAsKey() : this.bracketedKey();
        const name = key.kind === "constant" ? key.value : undefined;
        if (name === "getlocal" || name === "setlocal" || name === "setupvalue")
          this.debugFields[name] = true;
        result = this.index(result, key, start);
      } else if (lexer.accept(":")) {
        const nameStart = lexer.start;
        const name = lexer.expectName();
        const receiver = this.blameHere(result);
        const blame = lexer.end - 1;
        const args = this.callArguments();
        const end = lexer.previousEnd;
        result = { kind: "methodCall", receiver, name, nameStart, args, start, end, blame };
      } else if (token === "(" || token === "{" || token === "<string>") {
        const blame = lexer.end - 1;
        const args = this.callArguments();
        result = { kind: "call", callee: result, args, start, end: lexer.previousEnd, blame };
      } else break;
      this.lengthenChain();
    }
    this.chain = Math.max(this.chain, outerChain);
    return result;
  }

  protected variable(): Expression {
    const { start, end, token } = this.lexer;
    if (token !== "<name>") throw this.lexer.errorNear("unexpected symbol");
    return this.scope.resolve(this.lexer.expectName(), start, end);
  }

  protected index(table: Expression, key: Expression, start: number): Index {
    const end = this.lexer.previousEnd;
    return { kind: "index", table, key, start, end, blame: end - 1 };
  }

  protected nameAsKey(): Constant {
    const { start, end } = this.lexer;
    return { kind: "constant", value: this.lexer.expectName(), start, end };
  }

  /** Reads from the parameter list to `end`. */
  protected functionBody(start: number, name?: string, isMethod = false): FunctionSyntax {
    const { lexer, scope: outer } = this;
    const scope = (this.scope = new FunctionScope(lexer, outer, start));
    lexer.expect("(");
    const parameters = isMethod ? [scope.declare("self")] : [];
    if (lexer.token !== ")") {
      do {
        scope.isVararg = lexer.accept("...");
        if (scope.isVararg) scope.declareImplicitArg();
        else if (lexer.token === "<name>") parameters.push(scope.declare(lexer.expectName()));
        else throw lexer.errorNear("<name> or '...' expected");
      } while (!scope.isVararg && lexer.accept(","));
    }
    lexer.expect(")");
    const body = this.block();
    scope.closeBlock(0);
    lexer.expectClosing("end", "function", start);
    this.scope = outer;
    return describeFunction(scope, name, parameters, body, start, lexer.previousEnd);
  }

  /**
   * PUC Lua reads `a.b` only when it has seen what the value is for, and blames the line that it
   * has reached by then. That is the line of the token just read.
   */
  protected blameHere(expression: Expression): Expression {
    if (expression.kind === "index" && expression.blame === expression.end - 1) {
      (expression as { blame: number }).blame = this.lexer.previousEnd - 1;
    }
    return expression;
  }

  /** Goes one level deeper, and gives what `leave` takes. */
  protected enter(): number {
    if (++this.nesting > MAX_NESTING) throw this.lexer.error("chunk has too many syntax levels");
    const outerChain = this.chain;
    this.chain = 0;
    return outerChain;
  }

  protected leave(outerChain: number): void {
    this.nesting--;
    this.chain = Math.max(this.chain, outerChain);
  }

  protected lengthenChain(): void {
    if (++this.chain <= MAX_CHAIN) return;
    throw this.lexer.error(`expression has a chain of more than ${MAX_CHAIN} operations`);
  }

  private unary(operator: UnaryOperator): Expression {
    const { start } = this.lexer;
    this.lexer.advance();
    const operand = this.expression(UNARY_BINDING);
    const end = this.lexer.previousEnd;
    if (operator === "-" && operand.kind === "constant" && typeof operand.value === "number") {
      return { kind: "constant", value: -operand.value, start, end };
    }
    return { kind: "unary", operator, operand, start, end, blame: end - 1 };
  }

  private operand(name: string | undefined): Expression {
    const { lexer, scope } = this;
    const { token, start, end } = lexer;
    switch (token) {
      case "<number>":
      case "<string>":
        return this.constant(lexer.value);
      case "nil":
        return this.constant(undefined);
      case "true":
      case "false":
        return this.constant(token === "true");
      case "...":
        if (!scope.isVararg) throw lexer.errorNear("cannot use '...' outside a vararg function");
        scope.usesVarargs = true;
        lexer.advance();
        return { kind: "varargs", start, end };
      case "{":
        return this.table();
      case "function":
        lexer.advance();
        return this.functionBody(start, name);
      default:
        return this.suffixed();
    }
  }

  private constant(value: Constant["value"]): Constant {
    const { start, end } = this.lexer;
    this.lexer.advance();
    return { kind: "constant", value, start, end };
  }

  private parenthesized(): Expression {
    const { start } = this.lexer;
    this.lexer.advance();
    const inner = this.expression();
    this.lexer.expectClosing(")", "(", start);
    if (!isMultiple(inner)) return this.blameHere(inner);
    return { kind: "parentheses", inner, start, end: this.lexer.previousEnd };
  }

  private bracketedKey(): Expression {
    const key = this.expression();
    this.lexer.expect("]");
    return key;
  }

  private callArguments(): Expression[] {
    const { lexer } = this;
    const { token, start } = lexer;
    if (token === "<string>") return [this.constant(lexer.value)];
    if (token === "{") return [this.table()];
    if (token !== "(") throw lexer.errorNear("function arguments expected");
    if (lexer.startsLine())
      throw lexer.errorNear("ambiguous syntax (function call x new statement)");
    lexer.advance();
    const args = lexer.token === ")" ? [] : this.expressionList();
    lexer.expectClosing(")", "(", start);
    if (args.length > 0) this.blameHere(args[args.length - 1]);
    return args;
  }

  private table(): TableConstructor {
    const { lexer } = this;
    const { start } = lexer;
    const fields: Field[] = [];
    lexer.advance();
    while (lexer.token !== "}") {
      fields.push(this.field());
      if (!lexer.accept(",") && !lexer.accept(";")) break;
    }
    lexer.expectClosing("}", "{", start);
    const last = fields.at(-1);
    if (last !== undefined && last.key === undefined) this.blameHere(last.value);
    return { kind: "table", fields, start, end: lexer.previousEnd };
  }

  private field(): Field {
    const { lexer } = this;
    const name = lexer.token === "<name>" && lexer.peek() === "=" ? this.nameAsKey() : undefined;
    const key = name ?? (lexer.accept("[") ? this.bracketedKey() : undefined);
    if (key !== undefined) lexer.expect("=");
    return { key, value: this.expression(0, name?.value as string | undefined) };
  }
}

export function describeFunction(
  scope: FunctionScope,
  name: string | undefined,
  parameters: readonly Variable[],
  body: Block,
  start: number,
  end: number,
): FunctionSyntax {
  const { isVararg, arg, usesVarargs, makesTailCalls, captures } = scope;
  return {
    kind: "function",
    name,
    parameters,
    isVararg,
    arg,
    usesVarargs,
    makesTailCalls,
    captures,
    body,
    start,
    end,
  };
}
