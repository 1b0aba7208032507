/**
 * Parses functions and statements, by recursive descent.
 *
 *     program   = function {function}
 *     function  = "function" NAME "(" [NAME {"," NAME}] ")" block
 *     block     = "{" {statement} "}"
 *     statement = "while" "(" expression ")" block | "if" "(" expression ")" block ["else" block]
 *               | "return" [expression] ";" | "break" ";" | "continue" ";" | "debugger" ";"
 *               | expression ";"
 *     input     = {function | statement}, whose last ";" may be left out
 */
import type { Context, FrameLayout, Source } from "perigord";
import {
  BlockNode,
  BreakNode,
  ConstantNode,
  ContinueNode,
  ExpressionStatement,
  IfNode,
  returnLast,
  ReturnNode,
  WhileNode,
} from "perigord/nodes";
import * as nodes from "../generated/factories.gen";
import type { Expression } from "../nodes/expression";
import { WriteLocalNode } from "../nodes/expressions/variables";
import type { Condition } from "../nodes/operators/logic";
import { FunctionRoot } from "../nodes/roots";
import { DebuggerStatement, InputNode, type Statement } from "../nodes/statements";
import type { SlFunction } from "../runtime/functions";
import { ExpressionParser } from "./expressions";
import { Scopes } from "./scopes";
import { Tokens } from "./tokens";

/** The functions of a source, in text order. `findFunction` resolves the global names in them. */
export function parseFunctions(
  context: Context,
  source: Source,
  findFunction: (name: string) => SlFunction,
): FunctionRoot[] {
  const tokens = new Tokens(source);
  const roots: FunctionRoot[] = [];
  do roots.push(new FunctionParser(tokens, findFunction).parse(context));
  while (tokens.kind !== "end");
  return roots;
}

/** What a person types into the REPL or the debugger. */
export interface Input {
  readonly roots: readonly FunctionRoot[];
  readonly layout: FrameLayout;
  /** Gives the value of the last statement, if that is an expression or a `return`. */
  readonly body: Expression;
  readonly hasResult: boolean;
}

/** Parses input in which `names` are locals. */
export function parseInput(
  context: Context,
  source: Source,
  findFunction: (name: string) => SlFunction,
  names: readonly string[],
): Input {
  return new FunctionParser(new Tokens(source), findFunction).parseInput(context, names);
}

class FunctionParser {
  private readonly scopes = new Scopes();
  private readonly expressions: ExpressionParser;
  private openLoops = 0;
  private isInput = false;

  constructor(
    private readonly tokens: Tokens,
    private readonly findFunction: (name: string) => SlFunction,
  ) {
    this.expressions = new ExpressionParser(tokens, this.scopes, findFunction);
  }

  parse(context: Context): FunctionRoot {
    const { tokens, scopes } = this;
    const { start } = tokens;
    tokens.expect("function");
    const name = tokens.expectName();
    scopes.enterBlock();
    const parameterSlots = tokens.parenthesizedList(() =>
      scopes.assign(tokens.expectName(), false),
    );
    const body = this.parseBlock();
    const root = new FunctionRoot(context, name, scopes.layout, parameterSlots, body);
    return tokens.locate(root, start);
  }

  parseInput(context: Context, names: readonly string[]): Input {
    const { tokens, scopes } = this;
    this.isInput = true;
    scopes.enterBlock();
    for (const name of names) scopes.assign(name, false);
    const roots: FunctionRoot[] = [];
    const statements: Statement[] = [];
    while (tokens.kind !== "end") {
      if (tokens.kind !== "function") statements.push(this.parseTaggedStatement());
      else roots.push(new FunctionParser(tokens, this.findFunction).parse(context));
    }
    const steps = returnLast(statements);
    const body = new InputNode(new BlockNode(steps));
    return { roots, layout: scopes.layout, body, hasResult: steps.at(-1) instanceof ReturnNode };
  }

  private parseBlock(): Statement {
    const { tokens, scopes } = this;
    const { start } = tokens;
    tokens.descend();
    tokens.expect("{");
    scopes.enterBlock();
    const statements: Statement[] = [];
    while (!tokens.accept("}")) statements.push(this.parseTaggedStatement());
    tokens.depth--;
    const temporaries = scopes.leaveBlock();
    if (statements.length === 1 && temporaries.length === 0) return statements[0];
    return tokens.locate(new BlockNode(statements, temporaries), start);
  }

  /** The tag is all that the profiler, coverage and the debugger need of a statement. */
  private parseTaggedStatement(): Statement {
    const { start } = this.tokens;
    return this.tokens.locate(this.parseStatement(), start).addTag("statement");
  }

  private parseStatement(): Statement {
    const { tokens } = this;
    if (tokens.kind === "end") throw tokens.unexpected("'}'");
    if (tokens.accept("while")) return this.parseWhile();
    if (tokens.accept("if")) return this.parseIf();
    const statement = this.parseSimpleStatement();
    if (!this.mayOmitSemicolon()) tokens.expect(";");
    return statement;
  }

  private mayOmitSemicolon(): boolean {
    return this.isInput && this.tokens.kind === "end";
  }

  private parseWhile(): Statement {
    const condition = this.parseCondition();
    this.openLoops++;
    const body = this.parseBlock();
    this.openLoops--;
    return new WhileNode(condition, body);
  }

  private parseIf(): Statement {
    const condition = this.parseCondition();
    const consequent = this.parseBlock();
    const alternative = this.tokens.accept("else") ? this.parseBlock() : undefined;
    return new IfNode(condition, consequent, alternative);
  }

  private parseCondition(): Condition {
    const { tokens } = this;
    tokens.expect("(");
    const { start } = tokens;
    const condition = tokens.locate(nodes.createCondition(this.expressions.parse()), start);
    tokens.expect(")");
    return condition;
  }

  private parseSimpleStatement(): Statement {
    const { tokens } = this;
    const { kind } = tokens;
    if (kind === "break" || kind === "continue") {
      if (this.openLoops === 0) throw tokens.error(`${kind} used outside of loop`);
      tokens.advance();
      return kind === "break" ? new BreakNode() : new ContinueNode();
    }
    if (tokens.accept("debugger")) return new DebuggerStatement().addTag("halt");
    if (tokens.accept("return")) return this.parseReturn();
    const expression = this.expressions.parse();
    return expression instanceof WriteLocalNode
      ? expression.toStatement()
      : new ExpressionStatement(expression);
  }

  private parseReturn(): Statement {
    const { tokens } = this;
    const value = tokens.kind === ";" ? new ConstantNode(null) : this.expressions.parse();
    return new ReturnNode(value);
  }
}
