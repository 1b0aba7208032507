/**
 * Copies the author's expressions, guards and defaults, so that they mean the same in a generated
 * file. With `LIMIT` exported and `MASK` a private constant:
 *
 *     (x) => (x & MASK) < LIMIT      becomes      (‹parameter 0› & 255) < ‹import LIMIT›
 */
import { ts } from "ts-morph";
import { type Code, code, type CodePart, parameterUse } from "../model/code";
import { type Reader, reportNotExported, reportPrivate } from "./reader";
import { forEachDescendant, isInside, isPrivate, skipParentheses } from "./syntax";
import { nameType } from "./type-names";

/** Copies `root`, in which each of `parameters` stands for the specialization's at its index. */
export function copyCode(
  reader: Reader,
  root: ts.Node,
  parameters: readonly (ts.Node | undefined)[] = [],
): Code {
  const { text } = root.getSourceFile();
  const parts: CodePart[] = [];
  let copied = root.getStart();
  forEachDescendant(root, (node) => {
    checkAccess(reader, node);
    const replacement = ts.isIdentifier(node) && relocate(reader, node, root, parameters);
    if (!replacement) return;
    const isShorthand = ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node;
    parts.push(text.slice(copied, node.getStart()), isShorthand ? `${node.text}: ` : "");
    parts.push(...replacement);
    copied = node.end;
  });
  parts.push(text.slice(copied, root.end));
  return parts.map((part) => (typeof part === "string" ? part.replace(/\r\n/g, "\n") : part));
}

/** The symbol of the variable or type that an identifier names; `undefined` for a member's name. */
export function referencedSymbol(
  checker: ts.TypeChecker,
  identifier: ts.Identifier,
): ts.Symbol | undefined {
  const { parent } = identifier;
  if (ts.isShorthandPropertyAssignment(parent) && parent.name === identifier) {
    return checker.getShorthandAssignmentValueSymbol(parent);
  }
  const isMemberName =
    ((ts.isPropertyAccessExpression(parent) || ts.isObjectLiteralElement(parent)) &&
      parent.name === identifier) ||
    (ts.isQualifiedName(parent) && parent.right === identifier) ||
    (ts.isBindingElement(parent) && parent.propertyName === identifier) ||
    ts.isConstTypeReference(parent);
  return isMemberName ? undefined : checker.getSymbolAtLocation(identifier);
}

function relocate(
  reader: Reader,
  identifier: ts.Identifier,
  root: ts.Node,
  parameters: readonly (ts.Node | undefined)[],
): Code | undefined {
  const symbol = referencedSymbol(reader.checker, identifier);
  const declaration = symbol?.declarations?.[0];
  if (symbol === undefined || declaration === undefined) return undefined;
  if (parameters.includes(declaration)) return [parameterUse(parameters.indexOf(declaration))];
  const argument = reader.typeArguments?.get(symbol);
  if (argument !== undefined) {
    const named = nameType(reader, argument);
    if (named === undefined)
      reportNotExported(reader, identifier, reader.checker.typeToString(argument));
    return named && code`(${named})`;
  }
  if (isInside(declaration, root) || ts.isTypeParameterDeclaration(declaration)) {
    return [{ kind: "fixed", name: identifier.text }];
  }
  const isValue = !ts.findAncestor(identifier, (n) => ts.isTypeNode(n) && !ts.isExpression(n));
  const imported = reader.imports.resolve(symbol, isValue);
  if (imported !== undefined) return [imported];
  const constant = constantInitializer(reader.checker, declaration);
  if (constant !== undefined && isValue) {
    const copy = copyCode(reader, constant);
    const isAtomic =
      ts.isLiteralExpression(constant) && identifier.parent.getStart() !== identifier.getStart();
    return isAtomic ? copy : code`(${copy})`;
  }
  if (ts.isBindingElement(declaration) && ts.findAncestor(declaration, ts.isParameter)) {
    const message = `"${identifier.text}" comes from a destructured parameter.`;
    reader.report("badSignature", identifier, message, "Give the parameter a plain name.");
  } else {
    reportNotExported(reader, identifier, identifier.text);
  }
  return undefined;
}

/** The initializer of a `const` that is made of literals and operators alone. */
function constantInitializer(
  checker: ts.TypeChecker,
  declaration: ts.Node | undefined,
): ts.Expression | undefined {
  if (declaration === undefined || !ts.isVariableDeclaration(declaration)) return undefined;
  const isConstant = (expression: ts.Expression): boolean => {
    const node = skipParentheses(expression);
    if (ts.isPrefixUnaryExpression(node)) return isConstant(node.operand);
    if (ts.isBinaryExpression(node)) return isConstant(node.left) && isConstant(node.right);
    if (ts.isIdentifier(node)) {
      const earlier = checker.getSymbolAtLocation(node)?.valueDeclaration;
      return !!earlier && earlier.end <= declaration.pos && !!constantInitializer(checker, earlier);
    }
    const { TrueKeyword, FalseKeyword, NullKeyword } = ts.SyntaxKind;
    if ([TrueKeyword, FalseKeyword, NullKeyword].includes(node.kind)) return true;
    return ts.isLiteralExpression(node) && !ts.isRegularExpressionLiteral(node);
  };
  const { initializer, parent } = declaration;
  const isConst = (parent.flags & ts.NodeFlags.Const) !== 0;
  return isConst && initializer && isConstant(initializer) ? initializer : undefined;
}

function checkAccess(reader: Reader, node: ts.Node): void {
  if (node.kind === ts.SyntaxKind.SuperKeyword) {
    const message = "`super` would mean another class in generated code.";
    reader.report("badSignature", node, message, "Move this into a method, and call that.");
  } else if (ts.isPropertyAccessExpression(node) && mayBePrivate(node.name)) {
    const member = reader.checker.getSymbolAtLocation(node.name)?.valueDeclaration;
    if (isPrivate(member)) reportPrivate(reader, node.name, node.name.text);
  }
}

/** Private members are visible only in their class. Looking there first spares the checker. */
function mayBePrivate(name: ts.MemberName): boolean {
  const members = ts.findAncestor(name, ts.isClassLike)?.members ?? [];
  return [...members]
    .flatMap((member): readonly ts.NamedDeclaration[] =>
      ts.isConstructorDeclaration(member) ? member.parameters : [member],
    )
    .some((member) => isPrivate(member) && member.name?.getText() === name.text);
}

/** Copies an expression in a form that can stand beside `&&`. */
export function copyCondition(
  reader: Reader,
  expression: ts.Expression,
  parameters: readonly (ts.Node | undefined)[],
): Code {
  const { BarBarToken, QuestionQuestionToken, CommaToken, FirstAssignment, LastAssignment } =
    ts.SyntaxKind;
  const operator = ts.isBinaryExpression(expression) ? expression.operatorToken.kind : 0;
  const bindsLoosely =
    ts.isConditionalExpression(expression) ||
    [BarBarToken, QuestionQuestionToken, CommaToken].includes(operator) ||
    (operator >= FirstAssignment && operator <= LastAssignment);
  const copy = copyCode(reader, expression, parameters);
  return bindsLoosely ? code`(${copy})` : copy;
}
