/** Property reads and calls, with their optional chains, and `new`. */
import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { Label } from "../code/builder";
import { superclassOf, Unsupported, unwrap } from "../source/syntax";
import { arrayMethodOf, lowerArrayMethod } from "./array-methods";
import type { Context } from "./context";
import { arrayOf } from "./literals";
import { accessedProperty, type AccessNode, isAccess, isSuper, superPlace } from "./places";

type ChainNode = AccessNode | ts.CallExpression;

export function chain(cx: Context, node: ChainNode): IrOperand {
  if (!ts.isOptionalChain(node)) return link(cx, node, undefined);
  const { code } = cx;
  const [absent, done] = [new Label(), new Label()];
  const result = code.register();
  code.assign(result, link(cx, node, absent));
  code.jump(done);
  code.bind(absent);
  code.move(result, code.undefined);
  code.bind(done);
  return result;
}

/** `absent` is where a `?.` of this chain goes when it finds nothing. */
function link(cx: Context, node: ChainNode, absent: Label | undefined): IrOperand {
  if (ts.isCallExpression(node)) return call(cx, node, absent);
  if (isSuper(node.expression)) return superPlace(cx, node).read();
  if (isQualifiedName(cx, node)) return cx.code.constant(cx.outside.constantFor(node));
  return accessedProperty(cx, node, subject(cx, node, absent)).read();
}

function isQualifiedName(cx: Context, node: AccessNode): node is ts.PropertyAccessExpression {
  return ts.isPropertyAccessExpression(node) && cx.outside.isQualifiedName(node);
}

/** The value of what stands before the dot, the bracket or the arguments. */
function subject(cx: Context, node: ChainNode, absent: Label | undefined): IrOperand {
  let inner: ts.Expression = node.expression;
  while (ts.isNonNullExpression(inner)) inner = inner.expression;
  const isSameChain = ts.isOptionalChain(node) && ts.isOptionalChain(inner);
  const value = isSameChain ? link(cx, inner as ChainNode, absent) : cx.value(inner);
  return checkPresent(cx, node, value, absent);
}

function checkPresent(cx: Context, node: ChainNode, value: IrOperand, absent?: Label): IrOperand {
  if (node.questionDotToken) cx.code.jumpIf(cx.code.isNullish(value), absent!);
  return value;
}

function call(cx: Context, node: ts.CallExpression, absent: Label | undefined): IrOperand {
  const { code } = cx;
  const callee = unwrap(node.expression);
  if (isSuper(callee)) return superCall(cx, node);
  if (!isAccess(callee) || isQualifiedName(cx, callee)) {
    return invoke(cx, node, subject(cx, node, absent), code.undefined);
  }
  if (isSuper(callee.expression)) {
    const method = checkPresent(cx, node, superPlace(cx, callee).read(), absent);
    return invoke(cx, node, method, cx.scope.holder("this", callee.expression));
  }
  if (ts.isOptionalChain(callee) && ts.isParenthesizedExpression(withoutBang(node.expression))) {
    throw new Unsupported(node, "it calls an optional chain in parentheses");
  }
  const receiver = subject(cx, callee, absent);
  const arrayMethod = arrayMethodOf(cx.types, node);
  if (arrayMethod !== undefined) {
    const args = node.arguments.map((argument) => cx.value(argument));
    return lowerArrayMethod(code, arrayMethod, receiver, args);
  }
  const method = accessedProperty(cx, callee, receiver).readToCall();
  return invoke(cx, node, checkPresent(cx, node, method, absent), receiver);
}

function withoutBang(node: ts.Expression): ts.Expression {
  return ts.isNonNullExpression(node) ? withoutBang(node.expression) : node;
}

function invoke(
  cx: Context,
  node: ts.CallExpression,
  fn: IrOperand,
  receiver: IrOperand,
): IrOperand {
  const hasSpread = node.arguments.some(ts.isSpreadElement);
  const args = hasSpread
    ? [spreadArguments(cx, node.arguments)]
    : node.arguments.map((argument) => cx.value(argument));
  cx.locate(ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node);
  return cx.code.compute(hasSpread ? "apply" : "call", fn, receiver, ...args);
}

/** An array of the arguments, which is only read. */
function spreadArguments(cx: Context, args: readonly ts.Expression[]): IrOperand {
  const [first] = args;
  const isOneArray =
    args.length === 1 &&
    ts.isSpreadElement(first) &&
    cx.types.isArray(cx.types.of(first.expression));
  return isOneArray ? cx.value(first.expression) : arrayOf(cx, args);
}

export function construct(cx: Context, node: ts.NewExpression): IrOperand {
  const type = cx.value(node.expression);
  cx.outside.useConstructor(node.expression);
  const args = [...(node.arguments ?? [])];
  if (args.some(ts.isSpreadElement)) {
    return cx.code.callSupport("construct", type, spreadArguments(cx, args));
  }
  const values = args.map((argument) => cx.value(argument));
  cx.locate(node);
  return cx.code.compute("new", type, ...values);
}

function superCall(cx: Context, node: ts.CallExpression): IrOperand {
  if (cx.initializeFields === undefined) throw new Unsupported(node, "a closure calls `super`");
  const owner = ts.findAncestor(node, ts.isClassLike)!;
  let args: IrOperand[];
  if (node.arguments.some(ts.isSpreadElement)) {
    const array = spreadArguments(cx, node.arguments);
    args = Array.from({ length: superArity(cx, owner) }, (_, index) => cx.code.get(array, index));
  } else {
    args = node.arguments.map((argument) => cx.value(argument));
  }
  runSuperConstructor(cx, owner, args);
  return cx.scope.holder("this", node);
}

/** The `super` instruction has a fixed number of arguments: as many as the superclass takes. */
export function superArity(cx: Context, owner: ts.ClassLikeDeclaration): number {
  const superclass = superclassOf(owner)!;
  const arity = cx.types.constructorArity(superclass);
  if (arity !== undefined) return arity;
  throw new Unsupported(superclass, "it passes any number of arguments on to its superclass");
}

export function runSuperConstructor(
  cx: Context,
  owner: ts.ClassLikeDeclaration,
  args: readonly IrOperand[],
): void {
  cx.outside.useConstructor(superclassOf(owner)!);
  cx.code.perform("super", cx.code.constant(cx.outside.superclassOf(owner)), ...args);
  cx.initializeFields!();
}
