import type { Source } from "perigord";
import { describeFunction, ExpressionParser } from "./expression-parser";
import { Lexer, type Token } from "./lexer";
import {
  type Block,
  type ChunkSyntax,
  type Clause,
  type Expression,
  isTailCall,
  type Statement,
  type Target,
  type Variable,
} from "./tree";

export { LuaSyntaxError } from "./syntax-error";

/**
 * Parses a chunk and resolves its names, or throws a `LuaSyntaxError`. The text holds one character
 * per byte. A file, unlike a string, may begin with a byte order mark and a `#` line.
 */
export function parseChunk(source: Source, isFile = true): ChunkSyntax {
  return new Parser(new Lexer(source, isFile)).chunk();
}

const BLOCK_ENDS = new Set<Token>(["end", "else", "elseif", "until", "<eof>"]);

/** A recursive descent over statements. */
class Parser extends ExpressionParser {
  chunk(): ChunkSyntax {
    this.scope.isVararg = true;
    const body = this.block();
    this.lexer.expect("<eof>");
    const main = describeFunction(this.scope, "main chunk", [], body, 0, this.lexer.end);
    return { ...main, debugFields: this.debugFields };
  }

  protected block(): Block {
    const mark = this.scope.openBlock();
    const block = this.statements();
    this.scope.closeBlock(mark);
    return block;
  }

  private statements(): Block {
    const { lexer } = this;
    const { start } = lexer;
    const statements: Statement[] = [];
    const outerChain = this.enter();
    while (!BLOCK_ENDS.has(lexer.token)) {
      const statement = this.statement();
      statements.push(statement);
      lexer.accept(";");
      if (statement.kind === "return" || statement.kind === "break") break;
    }
    this.leave(outerChain);
    return { kind: "block", statements, start, end: Math.max(start, lexer.previousEnd) };
  }

  private statement(): Statement {
    const { lexer } = this;
    const { start } = lexer;
    if (lexer.token === "<name>") return this.callOrAssignment(start);
    if (lexer.accept("local")) {
      return lexer.accept("function") ? this.localFunction(start) : this.localDeclaration(start);
    }
    if (lexer.accept("if")) return this.if(start);
    if (lexer.accept("return")) return this.return(start);
    if (lexer.accept("function")) return this.function(start);
    if (lexer.accept("for")) return this.for(start);
    if (lexer.accept("while")) return this.while(start);
    if (lexer.accept("repeat")) return this.repeat(start);
    if (lexer.accept("do")) {
      const { statements } = this.block();
      return { kind: "block", statements, start, end: this.end("do", start) };
    }
    if (!lexer.accept("break")) return this.callOrAssignment(start);
    if (this.scope.loopDepth === 0) throw lexer.errorNear("no loop to break");
    return { kind: "break", start, end: lexer.previousEnd };
  }

  /** Reads the `end` of a statement, and gives the offset after it. */
  private end(opener: Token, start: number): number {
    this.lexer.expectClosing("end", opener, start);
    return this.lexer.previousEnd;
  }

  private callOrAssignment(start: number): Statement {
    const { lexer } = this;
    const first = this.suffixed();
    if (first.kind === "call" || first.kind === "methodCall") {
      return { kind: "callStatement", call: first, start, end: first.end };
    }
    const targets = [this.target(first)];
    while (lexer.accept(",")) targets.push(this.target(this.suffixed()));
    lexer.expect("=");
    const values = this.expressionList(targets.map(nameOf));
    for (const target of targets) this.blameHere(target);
    return { kind: "assignment", targets, values, start, end: lexer.previousEnd };
  }

  /** Checks that the expression just read can be assigned to. */
  private target(expression: Expression): Target {
    const wasInParentheses = expression.end !== this.lexer.previousEnd;
    if (!wasInParentheses) {
      if (expression.kind === "index" || expression.kind === "global") return expression;
      if (expression.kind === "local" || expression.kind === "upvalue") {
        expression.variable.isAssigned = true;
        return expression;
      }
    }
    throw this.lexer.errorNear("syntax error");
  }

  private function(start: number): Statement {
    const { lexer } = this;
    const outerChain = this.enter();
    const { start: nameStart, end: nameEnd } = lexer;
    let name = lexer.expectName();
    let path: Expression = this.scope.resolve(name, nameStart, nameEnd);
    let isMethod = false;
    while (!isMethod && (lexer.token === "." || lexer.token === ":")) {
      isMethod = lexer.token === ":";
      name += lexer.token;
      lexer.advance();
      const key = this.nameAsKey();
      name += key.value;
      path = this.index(path, key, nameStart);
      this.lengthenChain();
    }
    this.leave(outerChain);
    const targets = [this.target(path)];
    const values = [this.functionBody(start, name, isMethod)];
    return { kind: "assignment", targets, values, start, end: lexer.previousEnd };
  }

  private localFunction(start: number): Statement {
    const variable = this.scope.declare(this.lexer.expectName());
    const value = this.functionBody(start, variable.name);
    return { kind: "localFunction", variable, value, start, end: value.end };
  }

  private localDeclaration(start: number): Statement {
    const names = this.names();
    const values = this.lexer.accept("=") ? this.expressionList(names) : [];
    const variables = names.map((name) => this.scope.declare(name));
    return { kind: "localDeclaration", variables, values, start, end: this.lexer.previousEnd };
  }

  private names(): string[] {
    const names = [this.lexer.expectName()];
    while (this.lexer.accept(",")) names.push(this.lexer.expectName());
    return names;
  }

  private return(start: number): Statement {
    const { lexer } = this;
    const values = BLOCK_ENDS.has(lexer.token) || lexer.token === ";" ? [] : this.expressionList();
    this.scope.makesTailCalls ||= isTailCall(values);
    return { kind: "return", values, start, end: lexer.previousEnd };
  }

  private if(start: number): Statement {
    const clauses: Clause[] = [];
    do {
      const condition = this.expression();
      this.lexer.expect("then");
      clauses.push({ condition, body: this.block() });
    } while (this.lexer.accept("elseif"));
    const otherwise = this.lexer.accept("else") ? this.block() : undefined;
    return { kind: "if", clauses, otherwise, start, end: this.end("if", start) };
  }

  private while(start: number): Statement {
    const condition = this.expression();
    const { body } = this.loopBody([]);
    return { kind: "while", condition, body, start, end: this.end("while", start) };
  }

  private repeat(start: number): Statement {
    const { lexer, scope } = this;
    const mark = scope.openBlock();
    scope.loopDepth++;
    const body = this.statements();
    scope.loopDepth--;
    lexer.expectClosing("until", "repeat", start);
    const condition = this.expression();
    scope.closeBlock(mark);
    return { kind: "repeat", condition, body, start, end: lexer.previousEnd };
  }

  private for(start: number): Statement {
    const { lexer } = this;
    const names = this.names();
    if (names.length === 1) {
      if (lexer.accept("=")) return this.numericFor(start, names);
      if (lexer.token !== "in") throw lexer.errorNear("'=' or 'in' expected");
    }
    lexer.expect("in");
    const blame = lexer.start;
    const values = this.expressionList();
    const { variables, body } = this.loopBody(names);
    const end = this.end("for", start);
    return { kind: "genericFor", variables, values, body, start, end, blame };
  }

  private numericFor(start: number, names: readonly string[]): Statement {
    const { lexer } = this;
    const initial = this.expression();
    lexer.expect(",");
    const limit = this.expression();
    const step = lexer.accept(",") ? this.expression() : undefined;
    const blame = lexer.start;
    const { variables, body } = this.loopBody(names);
    const end = this.end("for", start);
    return {
      kind: "numericFor",
      variable: variables[0],
      initial,
      limit,
      step,
      body,
      start,
      end,
      blame,
    };
  }

  private loopBody(names: readonly string[]): { variables: Variable[]; body: Block } {
    const { scope } = this;
    this.lexer.expect("do");
    const mark = scope.openBlock();
    const variables = names.map((name) => scope.declare(name));
    scope.loopDepth++;
    const body = this.statements();
    scope.loopDepth--;
    scope.closeBlock(mark);
    return { variables, body };
  }
}

/** What to call a function that is stored in `target`. */
function nameOf(target: Target): string | undefined {
  if (target.kind === "global") return target.name;
  if (target.kind !== "index") return target.variable.name;
  const { key } = target;
  return key.kind === "constant" && typeof key.value === "string" ? key.value : undefined;
}
