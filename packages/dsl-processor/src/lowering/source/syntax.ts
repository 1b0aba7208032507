/** Questions about TypeScript's syntax tree that need no checker. */
import { ts } from "ts-morph";

/** A construct that has no lowering. The function around it stays a plain call. */
export class Unsupported extends Error {
  constructor(
    readonly node: ts.Node,
    reason: string,
  ) {
    super(reason);
  }
}

export type FunctionNode = ts.FunctionLikeDeclaration & { readonly body: ts.ConciseBody };

/** Syntax that leaves the value of the expression inside it as it is. */
export function isWrapper(node: ts.Node): node is ts.Expression & { expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isExpressionWithTypeArguments(node)
  );
}

export function unwrap(expression: ts.Expression): ts.Expression {
  return isWrapper(expression) ? unwrap(expression.expression) : expression;
}

/** The node together with the wrappers around it. */
export function wrapped(node: ts.Node): ts.Node {
  return isWrapper(node.parent) ? wrapped(node.parent) : node;
}

export function isFunctionNode(node: ts.Node): node is FunctionNode {
  return ts.isFunctionLike(node) && (node as FunctionNode).body !== undefined;
}

export function enclosingFunction(node: ts.Node): FunctionNode | undefined {
  return ts.findAncestor(node.parent, isFunctionNode);
}

/** The function or field that gives `this` and `super` their meaning here, or else the file. */
export function thisContainer(node: ts.Node): ts.Node {
  const isContainer = (each: ts.Node): boolean =>
    ts.isPropertyDeclaration(each) || (isFunctionNode(each) && !ts.isArrowFunction(each));
  return ts.findAncestor(node.parent, isContainer) ?? node.getSourceFile();
}

export function hasModifier(node: ts.Node, flags: ts.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(node as ts.Declaration) & flags) !== 0;
}

export function isStatic(member: ts.Node): boolean {
  return hasModifier(member, ts.ModifierFlags.Static);
}

export function isConst(declaration: ts.Node): boolean {
  return (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  if (!ts.isBinaryExpression(node)) return false;
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

export function isUpdate(
  node: ts.Node,
): node is ts.PrefixUnaryExpression | ts.PostfixUnaryExpression {
  return (
    (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) &&
    (node.operator === ts.SyntaxKind.PlusPlusToken ||
      node.operator === ts.SyntaxKind.MinusMinusToken)
  );
}

/** Whether the node is assigned to, also as part of a destructuring pattern. */
export function isWritten(node: ts.Node): boolean {
  const target = wrapped(node);
  const { parent } = target;
  if (isAssignment(parent)) return parent.left === target;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) {
    return parent.initializer === target;
  }
  if (ts.isPropertyAssignment(parent)) return parent.name !== target && isWritten(parent.parent);
  if (ts.isShorthandPropertyAssignment(parent)) {
    return parent.name === target && isWritten(parent.parent);
  }
  if (ts.isSpreadAssignment(parent) || ts.isSpreadElement(parent)) {
    return !ts.isCallOrNewExpression(parent.parent) && isWritten(parent.parent);
  }
  return ts.isArrayLiteralExpression(parent) ? isWritten(parent) : isUpdate(parent);
}

/** Whether an identifier stands for a value, unlike the name in a declaration or after a dot. */
export function isReference(identifier: ts.Identifier): boolean {
  const parent = identifier.parent as ts.Node & Record<"name" | "propertyName" | "label", unknown>;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  return (
    identifier !== parent.name && identifier !== parent.propertyName && identifier !== parent.label
  );
}

/** Visits the descendants of `root` that exist at run time, level by level. */
export function forEachValueNode(
  root: ts.Node,
  visit: (node: ts.Node, depth: number) => void,
): void {
  for (let level = [root], depth = 1; level.length > 0; depth++) {
    const next: ts.Node[] = [];
    const enqueue = (node: ts.Node): void => {
      const isType = ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node);
      if (isType || ts.isImportDeclaration(node)) return;
      visit(node, depth);
      next.push(node);
    };
    for (const node of level) ts.forEachChild(node, enqueue);
    level = next;
  }
}

/** The text of a name that is neither computed nor `#private`. */
export function plainName(name: ts.Node | undefined): string | undefined {
  return name && (ts.isIdentifier(name) || ts.isStringLiteral(name)) ? name.text : undefined;
}

/** The declaration that names a function or a class: itself, or the variable it initializes. */
export function holderOf(node: ts.Node): ts.NamedDeclaration {
  if (!ts.isExpression(node)) return node as ts.NamedDeclaration;
  const { parent } = wrapped(node);
  return (ts.isVariableDeclaration(parent) ? parent : node) as ts.NamedDeclaration;
}

/** A function's own name, or the one that it takes from the variable or the key that it is for. */
export function givenName(node: FunctionNode): string | undefined {
  const { parent } = wrapped(node);
  const target = isAssignment(parent) ? parent.left : (parent as ts.NamedDeclaration).name;
  const isNaming = isAssignment(parent) || "initializer" in parent;
  return plainName(node.name ?? (isNaming ? target : undefined));
}

/** The function or class that a declaration stands for, if its source is at hand. */
export function definitionOf(
  declaration: ts.Declaration,
): FunctionNode | ts.ClassLikeDeclaration | undefined {
  const isVariable = ts.isVariableDeclaration(declaration) && isConst(declaration);
  const node =
    isVariable && declaration.initializer ? unwrap(declaration.initializer) : declaration;
  return isFunctionNode(node) || ts.isClassLike(node) ? node : undefined;
}

/** Counted from 1. */
export function positionOf(node: ts.Node): { line: number; column: number } {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart(file));
  return { line: line + 1, column: character + 1 };
}

export function constructorOf(owner: ts.ClassLikeDeclaration): FunctionNode | undefined {
  return owner.members.filter(ts.isConstructorDeclaration).find(isFunctionNode) as FunctionNode;
}

export function superclassOf(owner: ts.ClassLikeDeclaration): ts.Expression | undefined {
  const clause = owner.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
  return clause?.types[0].expression;
}

export type FieldNode = ts.PropertyDeclaration | ts.ParameterDeclaration;

/** Parameter properties, then declared fields: the order in which they are initialized. */
export function fieldsOf(owner: ts.ClassLikeDeclaration): FieldNode[] {
  const parameters = constructorOf(owner)?.parameters ?? [];
  return [
    ...parameters.filter((each) => ts.isParameterPropertyDeclaration(each, each.parent)),
    ...owner.members.filter(ts.isPropertyDeclaration),
  ];
}
