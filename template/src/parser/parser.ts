/**
 * A Pratt parser. It knows no syntax but `;`: each token that starts or continues an expression
 * has a rule, which parses the rest and makes the node. Perigord does not care how you parse.
 */
import { type Context, FrameLayout, type Source } from "perigord";
import { type Expression, SequenceNode } from "../nodes/expression";
import { syntaxError, type Token, tokenize } from "./lexer";

export type Rule = PrefixRule | InfixRule;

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
  /** The local variables of the function that is being parsed. */
  layout = new FrameLayout();
  private readonly prefixRules = new Map<string, PrefixRule>();
  private readonly infixRules = new Map<string, InfixRule>();
  private readonly tokens: Token[];
  private position = 0;
  private depth = 0;

  constructor(
    readonly context: Context,
    source: Source,
    grammar: readonly Rule[],
  ) {
    for (const rule of grammar) {
      if ("prefix" in rule) this.prefixRules.set(rule.token, rule);
      else this.infixRules.set(rule.token, rule);
    }
    const keywords = new Set([...this.prefixRules.keys(), ...this.infixRules.keys()]);
    this.tokens = tokenize(source, keywords);
  }

  /** One or more expressions with `;` between them, and then the token `end`. */
  sequence(end: string): Expression {
    const steps = [this.expression()];
    while (this.accept(";") && this.next.kind !== end) steps.push(this.expression());
    this.expect(end);
    // The profiler, coverage and the debugger go by this tag. Parentheses only group.
    if (end !== ")") for (const step of steps) step.addTag("statement");
    return new SequenceNode(steps);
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
