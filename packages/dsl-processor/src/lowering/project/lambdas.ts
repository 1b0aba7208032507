/**
 * Lambdas that plain JavaScript makes, and that node code later finds in a `readonly` field. No name
 * leads to such a function, so it is known in one of two ways as the program runs:
 *
 *     readonly twice = (x) => this.add(x, x);       by the field that it initializes
 *     new BinaryNode(left, right, (a, b) => a + b)  by its text, if it uses nothing but its parameters
 */
import { ts } from "ts-morph";
import type { SourceProgram } from "../source/program";
import {
  constructorOf,
  enclosingFunction,
  forEachValueNode,
  hasModifier,
  isReference,
  isStatic,
  plainName,
  wrapped,
} from "../source/syntax";

/** Globals that nobody gives another meaning, so that the same text is the same function. */
const GLOBALS = new Set("Math Number BigInt String undefined NaN Infinity".split(" "));

/** The field that holds this lambda in every instance of its class. */
export function fieldOf(node: ts.Node): ts.PropertyDeclaration | undefined {
  if (!ts.isArrowFunction(node)) return undefined;
  const field = wrapped(node).parent;
  if (!ts.isPropertyDeclaration(field) || isStatic(field)) return undefined;
  const name = plainName(field.name);
  if (name === undefined || !hasModifier(field, ts.ModifierFlags.Readonly)) return undefined;
  if (/\bsuper\b/.test(node.getText())) return undefined; // Its copy would stand in no class.
  // The constructor may assign even a `readonly` field.
  const constructor = constructorOf(field.parent);
  let isMentioned = false;
  if (constructor !== undefined) {
    forEachValueNode(constructor, (each) => {
      isMentioned ||=
        ts.isPropertyAccessExpression(each) && [name, "assign"].includes(each.name.text);
      isMentioned ||= ts.isStringLiteralLike(each) && each.text === name;
    });
  }
  return isMentioned ? undefined : field;
}

/** Whether it stands where lambdas get into nodes: as a node's argument, or in a module's table. */
export function mayReachNode(lambda: ts.ArrowFunction, source: SourceProgram): boolean {
  const { parent } = wrapped(lambda);
  if (ts.isPropertyAssignment(parent) || ts.isArrayLiteralExpression(parent))
    return enclosingFunction(lambda) === undefined && !ts.findAncestor(lambda, ts.isDecorator);
  if (!ts.isCallOrNewExpression(parent)) return false;
  const callee = parent.expression;
  if (callee.kind === ts.SyntaxKind.SuperKeyword) return true;
  const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
  if (!ts.isIdentifier(name)) return false;
  if (ts.isCallExpression(parent)) return /^create[A-Z]/.test(name.text);
  const owner = source.declarationOf(name);
  return !!owner && ts.isClassLike(owner) && source.extendsFrameworkClass(owner, "Node");
}

/** Whether its text alone says what it does. */
export function isClosed(lambda: ts.ArrowFunction, source: SourceProgram): boolean {
  let closed = true;
  forEachValueNode(lambda, (node) => {
    const { ThisKeyword, SuperKeyword } = ts.SyntaxKind;
    if (node.kind === ThisKeyword || node.kind === SuperKeyword) closed = false;
    // Its copy is indented anew, which would change a literal of several lines.
    if (ts.isTemplateLiteral(node) && node.getText().includes("\n")) closed = false;
    if (!closed || !ts.isIdentifier(node) || !isReference(node)) return;
    const declaration = source.symbolAt(node)?.declarations?.[0];
    closed =
      declaration === undefined || source.isBuiltIn(declaration)
        ? GLOBALS.has(node.text)
        : ts.findAncestor(declaration, (each) => each === lambda) !== undefined;
  });
  return closed;
}
