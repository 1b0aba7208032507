/** Destructuring, in declarations and in assignments alike. */
import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { Label } from "../code/builder";
import { isAssignment, unwrap } from "../source/syntax";
import type { Context } from "./context";
import { appendAll, Cursor } from "./iteration";
import { propertyKey } from "./literals";
import { placeOf, propertyOf } from "./places";

type Pattern = ts.BindingPattern | ts.AssignmentPattern;
export type Target = ts.BindingName | ts.Expression;

interface Element {
  readonly target: Target;
  readonly key?: ts.PropertyName;
  readonly initializer?: ts.Expression;
  readonly isRest?: boolean;
}

export function isPattern(node: ts.Node): node is Pattern {
  return (
    ts.isObjectBindingPattern(node) || ts.isObjectLiteralExpression(node) || isArrayPattern(node)
  );
}

function isArrayPattern(node: ts.Node): boolean {
  return ts.isArrayBindingPattern(node) || ts.isArrayLiteralExpression(node);
}

/** Evaluates the target, then `produce`, and gives the one the other's value. */
export function store(cx: Context, target: Target, produce: () => IrOperand): void {
  if (isPattern(target)) return destructure(cx, target, produce());
  const { parent } = target;
  const isDeclaration = ts.isVariableDeclaration(parent) || ts.isBindingElement(parent);
  if (isDeclaration) cx.scope.initialize(target as ts.Identifier, produce());
  else placeOf(cx, target).write(produce(), true);
}

/** Replaces an `undefined` in the register, which must be the caller's own. */
export function applyDefault(cx: Context, register: number, initializer: ts.Expression): void {
  const done = new Label();
  cx.code.jumpUnless(cx.code.isUndefined(register), done);
  cx.code.assign(register, cx.value(initializer));
  cx.code.bind(done);
}

export function destructure(cx: Context, pattern: Pattern, value: IrOperand): void {
  const { code, types } = cx;
  const source = code.retain(cx.scope.snapshot(value));
  const type = ts.isExpression(pattern)
    ? cx.outside.source.checker.getTypeOfAssignmentPattern(pattern)
    : types.of(pattern);
  const elements = elementsOf(pattern);
  if (!isArrayPattern(pattern)) return destructureObject(cx, elements as Element[], source, type);
  if (!types.isIndexable(type)) return destructureIterable(cx, elements, source);
  elements.forEach((element, index) => {
    if (element === undefined) return;
    storeElement(cx, element, () => {
      if (!element.isRest) return code.get(source, index);
      const rest = code.compute("array");
      appendAll(code, rest, source, index);
      return rest;
    });
  });
}

function destructureObject(
  cx: Context,
  elements: Element[],
  source: IrOperand,
  type: ts.Type,
): void {
  const keys: IrOperand[] = [];
  for (const element of elements) {
    if (element.isRest) {
      storeElement(cx, element, () => cx.code.callSupport("omit", source, ...keys));
      continue;
    }
    const property = propertyOf(cx, source, type, propertyKey(element.key!));
    keys.push(property.key);
    storeElement(cx, element, () => property.read());
  }
}

function destructureIterable(
  cx: Context,
  elements: (Element | undefined)[],
  source: IrOperand,
): void {
  const cursor = new Cursor(cx, source);
  cursor.guard(() => {
    for (const element of elements) {
      if (element === undefined) cursor.call("skip");
      else storeElement(cx, element, () => cursor.call(element.isRest ? "takeAll" : "take"));
    }
  });
  cursor.call("close");
}

function storeElement(
  cx: Context,
  { target, initializer }: Element,
  produce: () => IrOperand,
): void {
  store(cx, target, () => {
    const value = produce();
    if (initializer !== undefined) applyDefault(cx, value, initializer);
    return value;
  });
}

/** A hole in an array pattern is `undefined`. */
function elementsOf(pattern: Pattern): (Element | undefined)[] {
  const nodes = ts.isObjectLiteralExpression(pattern) ? pattern.properties : pattern.elements;
  return nodes.map((node: ts.Node): Element | undefined => {
    if (ts.isOmittedExpression(node)) return undefined;
    if (ts.isBindingElement(node)) {
      const { name, propertyName, initializer, dotDotDotToken } = node;
      const key = propertyName ?? (name as ts.Identifier);
      return { target: name, key, initializer, isRest: dotDotDotToken !== undefined };
    }
    if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) {
      return { target: unwrap(node.expression), isRest: true };
    }
    if (ts.isShorthandPropertyAssignment(node)) {
      return { target: node.name, key: node.name, initializer: node.objectAssignmentInitializer };
    }
    const key = ts.isPropertyAssignment(node) ? node.name : undefined;
    const value = ts.isPropertyAssignment(node) ? node.initializer : (node as ts.Expression);
    if (isAssignment(value)) return { target: value.left, key, initializer: value.right };
    return { target: value, key };
  });
}
