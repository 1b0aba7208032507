/** Works out the values of literals, enum members and `const` primitives at build time. */
import { applyOperator, type Operator, OPERATORS } from "perigord/ir";
import { ts } from "ts-morph";
import type { SourceProgram } from "./program";
import { isConst, unwrap } from "./syntax";

export interface Known {
  readonly value: string | number | bigint | boolean | null | undefined;
}

export const UNARY_OPERATORS: Partial<Record<ts.SyntaxKind, Operator>> = {
  [ts.SyntaxKind.ExclamationToken]: "!",
  [ts.SyntaxKind.TildeToken]: "~",
  [ts.SyntaxKind.MinusToken]: "negate",
  [ts.SyntaxKind.PlusToken]: "toNumber",
};

const GLOBAL_VALUES = new Map([undefined, NaN, Infinity].map((value) => [`${value}`, { value }]));
const NUMBER_HOLDERS = new Map<string, object>([
  ["Number", Number],
  ["Math", Math],
]);

export function literalValue(node: ts.Node): Known | undefined {
  if (ts.isStringLiteralLike(node)) return { value: node.text };
  if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
  if (ts.isBigIntLiteral(node)) return { value: BigInt(node.text.slice(0, -1)) };
  if (node.kind === ts.SyntaxKind.TrueKeyword) return { value: true };
  if (node.kind === ts.SyntaxKind.FalseKeyword) return { value: false };
  return node.kind === ts.SyntaxKind.NullKeyword ? { value: null } : undefined;
}

/** The value of an operator on known operands, unless it throws: that is left to run time. */
export function fold(operator: Operator, operands: (Known | undefined)[]): Known | undefined {
  if (operands.includes(undefined)) return undefined;
  try {
    return { value: applyOperator(operator, operands[0]!.value, operands[1]?.value) } as Known;
  } catch {
    return undefined;
  }
}

export class Constants {
  private readonly values = new Map<ts.Declaration, Known | undefined>();

  constructor(private readonly source: SourceProgram) {}

  /** The value of a name, as in `LIMIT`, `Color.Red` or `Number.MAX_VALUE`. */
  ofName(name: ts.Identifier | ts.PropertyAccessExpression): Known | undefined {
    const declaration = this.source.declarationOf(name);
    if (declaration === undefined || this.source.isBuiltIn(declaration)) return builtInValue(name);
    if (!this.values.has(declaration)) {
      this.values.set(declaration, undefined); // Its initializer may mention it.
      this.values.set(declaration, this.ofDeclaration(declaration));
    }
    return this.values.get(declaration);
  }

  private ofDeclaration(declaration: ts.Declaration): Known | undefined {
    if (ts.isEnumMember(declaration)) {
      const value = this.source.checker.getConstantValue(declaration);
      return value === undefined ? undefined : { value };
    }
    if (!ts.isVariableDeclaration(declaration) || !isConst(declaration)) return undefined;
    return declaration.initializer && this.evaluate(declaration.initializer);
  }

  private evaluate(expression: ts.Expression): Known | undefined {
    const node = unwrap(expression);
    if (ts.isIdentifier(node)) return this.ofName(node);
    if (ts.isPropertyAccessExpression(node)) {
      return ts.isOptionalChain(node) ? undefined : this.ofName(node);
    }
    if (ts.isPrefixUnaryExpression(node)) {
      const operator = UNARY_OPERATORS[node.operator];
      return operator && fold(operator, [this.evaluate(node.operand)]);
    }
    if (ts.isBinaryExpression(node)) {
      const operator = ts.tokenToString(node.operatorToken.kind)!;
      if (!(operator in OPERATORS)) return undefined;
      return fold(operator as Operator, [this.evaluate(node.left), this.evaluate(node.right)]);
    }
    if (ts.isTemplateExpression(node)) {
      const parts = node.templateSpans.flatMap((span) => [
        this.evaluate(span.expression),
        { value: span.literal.text },
      ]);
      return parts.reduce((text, part) => fold("+", [text, part]), { value: node.head.text });
    }
    if (ts.isCallExpression(node) && this.source.frameworkCallee(node) === "asInt") {
      return node.arguments[0] && this.evaluate(node.arguments[0]);
    }
    return literalValue(node);
  }
}

function builtInValue(name: ts.Identifier | ts.PropertyAccessExpression): Known | undefined {
  if (ts.isIdentifier(name)) return GLOBAL_VALUES.get(name.text);
  const holder = ts.isIdentifier(name.expression) && NUMBER_HOLDERS.get(name.expression.text);
  const property = holder ? Object.getOwnPropertyDescriptor(holder, name.name.text) : undefined;
  const isConstant = typeof property?.value === "number" && !property.configurable;
  return isConstant ? { value: property.value as number } : undefined;
}
