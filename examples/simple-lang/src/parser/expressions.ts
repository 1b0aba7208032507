/**
 * Parses expressions straight to nodes, by precedence climbing.
 *
 *     expression = unary {OPERATOR unary}
 *     unary      = "-" unary | atom
 *     atom       = NAME {suffix} | STRING | NUMBER | "(" expression ")"
 *     suffix     = "(" [expression {"," expression}] ")" | "." NAME | "[" expression "]"
 *                | "=" expression
 */
import { asInt, normalizeInteger } from "perigord";
import { ConstantNode } from "perigord/nodes";
import * as nodes from "../generated/factories.gen";
import type { Expression } from "../nodes/expression";
import { CallNode } from "../nodes/expressions/call";
import { WriteElementNode } from "../nodes/expressions/elements";
import {
  ReadLocalNode,
  ReadOptionalLocalNode,
  WriteLocalNode,
} from "../nodes/expressions/variables";
import type { SlFunction } from "../runtime/functions";
import { Float, type Value } from "../runtime/values";
import { OPERATORS, Precedence } from "./operators";
import type { Scopes } from "./scopes";
import type { Tokens } from "./tokens";

/** Any number of this many digits is an `int`. */
const INT_DIGITS = 15;

/** What stands before a suffix. Whether it is read or written shows only after it. */
interface Place {
  read(): Expression;
  write?(value: Expression): Expression;
}

export class ExpressionParser {
  /** Whether `&&` or `||` may skip the text that is being parsed. */
  private isOptional = false;

  constructor(
    private readonly tokens: Tokens,
    private readonly scopes: Scopes,
    private readonly findFunction: (name: string) => SlFunction,
  ) {}

  /** Parses an expression whose operators all bind tighter than `above`. */
  parse(above: Precedence = Precedence.None): Expression {
    const { tokens, isOptional } = this;
    const { start, depth } = tokens;
    tokens.descend();
    let left = this.parseUnary();
    let highest = Precedence.Product;
    for (;;) {
      const operator = OPERATORS.get(tokens.kind);
      if (operator === undefined) break;
      const { precedence } = operator;
      if (precedence <= above || precedence > highest) break;
      // Comparisons do not chain.
      highest = precedence === Precedence.Comparison ? Precedence.And : precedence;
      tokens.descend();
      tokens.advance();
      this.isOptional = isOptional || precedence <= Precedence.And;
      left = tokens.locate(operator.create(left, this.parse(precedence)), start);
    }
    this.isOptional = isOptional;
    tokens.depth = depth;
    return left;
  }

  private parseUnary(): Expression {
    const { tokens } = this;
    const { start } = tokens;
    if (tokens.accept("-")) {
      return tokens.locate(nodes.createNegateNode(this.parse(Precedence.Product)), start);
    }
    if (tokens.kind === "name") return this.parseSuffixes();
    return tokens.kind === "(" ? this.parseParenthesized() : this.parseLiteral();
  }

  private parseParenthesized(): Expression {
    this.tokens.expect("(");
    const inner = this.parse();
    this.tokens.expect(")");
    return inner;
  }

  private parseLiteral(): Expression {
    const { tokens } = this;
    const { start } = tokens;
    const value = literalValue(tokens);
    tokens.advance();
    return tokens.locate(new ConstantNode(value), start);
  }

  private parseSuffixes(): Expression {
    const { tokens } = this;
    const { start } = tokens;
    let place = this.variable(tokens.expectName());
    for (;;) {
      const node = tokens.locate(
        tokens.accept("=") ? this.parseAssignment(place) : place.read(),
        start,
      );
      const next = tokens.kind === "=" ? { read: () => node } : this.parseSuffix(node);
      if (next === undefined) return node;
      place = next;
      tokens.descend();
    }
  }

  private parseAssignment(place: Place): Expression {
    if (place.write === undefined) throw this.tokens.error("invalid assignment target");
    return place.write(this.parse());
  }

  private parseSuffix(receiver: Expression): Place | undefined {
    const { tokens } = this;
    if (tokens.kind === "(") {
      const args = tokens.parenthesizedList(() => this.parse());
      return { read: () => new CallNode(receiver, args, nodes.createDispatchNode()) };
    }
    if (tokens.accept(".")) {
      const name = tokens.expectName();
      return {
        read: () => nodes.createReadMemberNode(receiver, name),
        write: (value) => nodes.createWriteMemberNode(receiver, value, name),
      };
    }
    if (!tokens.accept("[")) return undefined;
    const key = this.parse();
    tokens.expect("]");
    return {
      read: () => nodes.createReadElementNode(receiver, key),
      write: (value) => new WriteElementNode(receiver, key, value, nodes.createStoreNode()),
    };
  }

  /** A name that is no local is the global function of that name. */
  private variable(name: string): Place {
    return {
      read: () => {
        const local = this.scopes.find(name);
        if (local === undefined) return new ConstantNode(this.findFunction(name));
        return new (local.isOptional ? ReadOptionalLocalNode : ReadLocalNode)(local.slot);
      },
      write: (value) => new WriteLocalNode(this.scopes.assign(name, this.isOptional), value),
    };
  }
}

function literalValue(tokens: Tokens): Value {
  const { text } = tokens;
  switch (tokens.kind) {
    case "integer":
      return text.length <= INT_DIGITS ? asInt(Number(text)) : normalizeInteger(BigInt(text));
    case "float":
      return new Float(Number(text));
    case "string":
      return text.slice(1, -1);
    default:
      throw tokens.unexpected("an expression");
  }
}
