/** Array, object and template literals. */
import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { isFunctionNode, plainName, Unsupported } from "../source/syntax";
import type { Context } from "./context";
import { append, appendAll, Cursor } from "./iteration";

/** The elements of an array literal, or the arguments of a call that has a spread. */
export function arrayOf(cx: Context, elements: readonly ts.Expression[]): IrOperand {
  const { code, types } = cx;
  const irregular = elements.findIndex(
    (it) => ts.isSpreadElement(it) || ts.isOmittedExpression(it),
  );
  const plainCount = irregular < 0 ? elements.length : irregular;
  const array = code.compute("array", ...elements.slice(0, plainCount).map((it) => cx.value(it)));
  for (const element of elements.slice(plainCount)) {
    if (ts.isSpreadElement(element)) {
      const value = cx.value(element.expression);
      const isIndexable = types.isIndexable(types.of(element.expression));
      appendAll(code, array, isIndexable ? value : new Cursor(cx, value).call("takeAll"), 0);
    } else if (ts.isOmittedExpression(element)) {
      const length = code.operator("+", "number", code.get(array, "length"), code.constant(1));
      code.perform("set", array, code.constant("length"), length);
    } else {
      append(code, array, cx.value(element));
    }
  }
  return array;
}

/** A name as it is written, or the expression that computes it. */
export function propertyKey(name: ts.PropertyName): string | ts.Expression {
  if (ts.isComputedPropertyName(name)) return name.expression;
  return ts.isNumericLiteral(name) ? String(Number(name.text)) : name.text;
}

export function objectLiteral(cx: Context, node: ts.ObjectLiteralExpression): IrOperand {
  const { code } = cx;
  let object: IrOperand | undefined;
  let pending: IrOperand[] = [];
  const flush = (): IrOperand => {
    if (object !== undefined && pending.length === 0) return object;
    const part = code.compute("object", ...pending);
    pending = [];
    return object === undefined ? part : code.callSupport("merge", object, part);
  };
  for (const property of node.properties) {
    if (ts.isSpreadAssignment(property)) {
      object = code.callSupport("merge", flush(), cx.value(property.expression));
      continue;
    }
    const key = propertyKey(property.name);
    pending.push(typeof key === "string" ? code.constant(key) : cx.value(key));
    pending.push(propertyValue(cx, property));
  }
  return flush();
}

function propertyValue(cx: Context, property: ts.ObjectLiteralElementLike): IrOperand {
  if (ts.isShorthandPropertyAssignment(property)) return cx.value(property.name);
  if (ts.isMethodDeclaration(property) && isFunctionNode(property)) return cx.closure(property);
  if (!ts.isPropertyAssignment(property)) {
    throw new Unsupported(property, "it has an object literal with a getter or a setter");
  }
  if (plainName(property.name) === "__proto__") {
    throw new Unsupported(property, "it has an object literal that sets its prototype");
  }
  return cx.value(property.initializer);
}

export function templateLiteral(cx: Context, node: ts.TemplateExpression): IrOperand {
  const { code } = cx;
  let text = node.head.text === "" ? undefined : code.constant(node.head.text);
  const add = (part: IrOperand): void => {
    text = text === undefined ? part : code.operator("+", "string", text, part);
  };
  for (const { expression, literal } of node.templateSpans) {
    const value = cx.value(expression);
    const isPrimitive = cx.types.primitiveOf(expression) !== undefined;
    // Adding a primitive to a string converts it as a template does.
    if (isPrimitive && text !== undefined) add(value);
    else add(code.operator("toText", isPrimitive ? "string" : undefined, value));
    if (literal.text !== "") add(code.constant(literal.text));
  }
  return text!;
}

export function regExpLiteral({ code }: Context, { text }: ts.RegularExpressionLiteral): IrOperand {
  const end = text.lastIndexOf("/");
  const [source, flags] = [text.slice(1, end), text.slice(end + 1)];
  return code.callSupport("regExp", code.constant(source), code.constant(flags));
}
