import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { literalValue } from "../source/constants";
import { isFunctionNode, isUpdate, Unsupported, unwrap } from "../source/syntax";
import { chain, construct } from "./calls";
import type { Context } from "./context";
import { arrayOf, objectLiteral, regExpLiteral, templateLiteral } from "./literals";
import { binary, choose, deletion, unary, update } from "./operators";
import { isAccess, readName } from "./places";

/** The operand that holds the expression's value. Unless `isUsed`, only its effects count. */
export function expression(cx: Context, wrapped: ts.Expression, isUsed: boolean): IrOperand {
  const { code } = cx;
  const node = unwrap(wrapped);
  if (ts.isIdentifier(node)) return readName(cx, node);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return cx.scope.holder("this", node);
  if (isAccess(node) || ts.isCallExpression(node)) return chain(cx, node);
  if (ts.isBinaryExpression(node)) return binary(cx, node, isUsed);
  const literal = literalValue(node);
  if (literal !== undefined) return code.constant(literal.value);
  if (isUpdate(node)) return update(cx, node, isUsed);
  if (ts.isPrefixUnaryExpression(node) || ts.isTypeOfExpression(node)) return unary(cx, node);
  if (ts.isNewExpression(node)) return construct(cx, node);
  if (ts.isArrayLiteralExpression(node)) return arrayOf(cx, node.elements);
  if (ts.isObjectLiteralExpression(node)) return objectLiteral(cx, node);
  if (ts.isTemplateExpression(node)) return templateLiteral(cx, node);
  if (ts.isRegularExpressionLiteral(node)) return regExpLiteral(cx, node);
  if (ts.isDeleteExpression(node)) return deletion(cx, node);
  if (isFunctionNode(node)) return cx.closure(node);
  if (ts.isVoidExpression(node)) {
    cx.effect(node.expression);
    return code.undefined;
  }
  if (ts.isConditionalExpression(node)) {
    const result = code.register();
    const take = (arm: ts.Expression) => () =>
      isUsed ? code.assign(result, cx.value(arm)) : cx.effect(arm);
    choose(cx, node.condition, take(node.whenTrue), take(node.whenFalse));
    return result;
  }
  throw new Unsupported(node, `it uses ${describe(node)}`);
}

function describe(node: ts.Expression): string {
  if (ts.isTaggedTemplateExpression(node)) return "a tagged template";
  if (ts.isClassExpression(node)) return "a class of its own: move that to the module's level";
  return `\`${node.getText()}\``;
}
