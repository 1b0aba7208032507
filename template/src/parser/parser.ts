/**
 * A Pratt parser. It knows no syntax but `;`: each token that starts a statement, or starts or continues
 * an expression, has a rule, which parses the rest and makes the node. Perigord does not care how you parse.
 */
import type { Source } from "perigord";
import { ExpressionStatement, type Scope, type Statement } from "perigord/nodes";
import type { Expression } from "../nodes/expression";
import type { Value } from "../values";
import { syntaxError, type Token, tokenize } from "./lexer";

export type Rule = StatementRule | PrefixRule | InfixRule;

/** For a kind of token that starts a statement. */
export interface StatementRule {
  readonly token: string;
  statement(parser: Parser, token: Token): Statement<Value>;
}

/** For a kind of token that starts an expression. */
export interface PrefixRule {
  readonly token: string;
  prefix(parser: Parser, token: Token): Expression;
}

/** For a kind of token that follows an expression. A higher precedence binds more tightly. */
export interface InfixRule {
  readonly token: string;
  readonly precedence: number;
  infix(parser: Parser, left: Expression): Expression;
}

/** The rule for a left-associative operator. */
export function binary(
  token: string,
  precedence: number,
  create: (left: Expression, right: Expression) => Expression,
): InfixRule {
  return {
    token,
    precedence,
    infix: (parser, left) => create(left, parser.expression(precedence)),
  };
}

/** The tree is walked by recursion, so its depth must fit the stack. */
const MAX_NESTING = 5000;

export class Parser {
  private readonly statementRules = new Map<string, StatementRule>();
  private readonly prefixRules = new Map<string, PrefixRule>();
  private readonly infixRules = new Map<string, InfixRule>();
  private readonly tokens: Token[];
  private position = 0;
  private depth = 0;

  constructor(
    source: Source,
    /** It resolves names, and makes the nodes of variables and functions. */
    readonly scope: Scope<Value>,
    grammar: readonly Rule[],
  ) {
    for (const rule of grammar) {
      if ("statement" in rule) this.statementRules.set(rule.token, rule);
      else if ("prefix" in rule) this.prefixRules.set(rule.token, rule);
      else this.infixRules.set(rule.token, rule);
    }
    this.tokens = tokenize(source, new Set(grammar.map(({ token }) => token)));
  }

  /** Any number of statements, and then the token `end`. Each ends in `;` or `}`, or is the last. */
  statements(end: string): Statement<Value>[] {
    const statements: Statement<Value>[] = [];
    while (!this.accept(end)) {
      statements.push(this.statement());
      const mayOmit = this.next.kind === end || this.tokens[this.position - 1].kind === "}";
      if (!this.accept(";") && !mayOmit) this.fail("';'");
    }
    return statements;
  }

  /** Its source section is what makes a statement known to the debugger, coverage and the profiler. */
  statement(): Statement<Value> {
    const { depth, next } = this;
    this.descend();
    const rule = this.statementRules.get(next.kind);
    const statement = rule
      ? rule.statement(this, this.expect(rule.token))
      : new ExpressionStatement(this.expression());
    this.depth = depth;
    return statement.setSourceSection(next.section);
  }

  /** What follows the `(` of a call. */
  arguments(): Expression[] {
    return this.list(")", () => this.expression());
  }

  /** Any number of items with `,` between them, and then the token `end`. */
  list<Item>(end: string, item: () => Item): Item[] {
    if (this.accept(end)) return [];
    const items = [item()];
    while (this.accept(",")) items.push(item());
    this.expect(end);
    return items;
  }

  /** An expression whose operators all bind more tightly than `precedence`. */
  expression(precedence: number = 0): Expression {
    const { depth } = this;
    this.descend();
    const start = this.prefixRules.get(this.next.kind) ?? this.fail("an expression");
    const first = this.expect(start.token);
    let left = locate(start.prefix(this, first), first);
    for (;;) {
      const rule = this.infixRules.get(this.next.kind);
      if (rule === undefined || rule.precedence <= precedence) break;
      this.descend();
      const operator = this.expect(rule.token);
      left = locate(rule.infix(this, left), operator);
    }
    this.depth = depth;
    return left;
  }

  /** Takes the next token if it has this kind or this text. */
  accept(kind: string): Token | undefined {
    const { next } = this;
    if (next.kind !== kind && next.text !== kind) return undefined;
    if (this.position < this.tokens.length - 1) this.position++;
    return next;
  }

  expect(kind: string): Token {
    return this.accept(kind) ?? this.fail(kind.includes(" ") ? kind : `'${kind}'`);
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private descend(): void {
    if (++this.depth <= MAX_NESTING) return;
    throw syntaxError(this.next, `nested more than ${MAX_NESTING} levels deep`);
  }

  private fail(expected: string): never {
    const { text, kind } = this.next;
    throw syntaxError(this.next, `expected ${expected}, not ${text === "" ? kind : `'${text}'`}`);
  }
}

/** Errors and traces name a node by its token, unless its rule has said otherwise. */
function locate(node: Expression, token: Token): Expression {
  return node.setSourceSection(node.getSourceSection() ?? token.section);
}
