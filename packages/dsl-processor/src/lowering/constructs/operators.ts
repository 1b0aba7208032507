/** Operators, assignments and conditions. */
import { Link, type IrOperand, type Operator, type PrimitiveType } from "perigord/ir";
import { ts } from "ts-morph";
import { type Builder, Label } from "../code/builder";
import { fold, type Known, UNARY_OPERATORS } from "../source/constants";
import { isAssignment, Unsupported, unwrap } from "../source/syntax";
import type { Context } from "./context";
import { destructure, isPattern } from "./patterns";
import { accessedProperty, isAccess, isSuper, placeOf } from "./places";

type Logical = "&&" | "||" | "??";

const COMPARISONS = new Set<Operator>(["<", "<=", ">", ">=", "==", "!="]);

function tokenOf(node: ts.BinaryExpression): string {
  return ts.tokenToString(node.operatorToken.kind)!;
}

function isLogical(token: string): token is Logical {
  return token === "&&" || token === "||" || token === "??";
}

/** Applies an operator to the values of `nodes`, at build time if they are literals. */
function operate(
  cx: Context,
  operator: Operator,
  nodes: readonly ts.Expression[],
  operands: readonly IrOperand[],
): IrOperand {
  const literals = operands.map((operand) => literalOf(cx.code, operand));
  const folded = fold(operator, literals);
  if (folded !== undefined) return cx.code.constant(folded.value);
  const isNullTest = /^[=!]=$/.test(operator) && literals.some((it) => it && it.value == null);
  const type = isNullTest ? "boolean" : resultType(cx, operator, nodes, operands);
  return cx.code.operator(operator, type, ...operands);
}

function literalOf(code: Builder, operand: IrOperand): Known | undefined {
  if (operand >= 0 || code.constants[~operand] instanceof Link) return undefined;
  return { value: code.constants[~operand] } as Known;
}

/** The type of the result, if the operator is sure to run no other code. */
function resultType(
  cx: Context,
  operator: Operator,
  nodes: readonly ts.Expression[],
  operands: readonly IrOperand[],
): PrimitiveType | undefined {
  if (operator === "===" || operator === "!==" || operator === "!") return "boolean";
  if (operator === "typeof") return "string";
  if (operator === "in" || operator === "instanceof") return undefined;
  const types = nodes.map((node, i) => cx.code.typeOf(operands[i]) ?? cx.types.primitiveOf(node));
  if (types.includes(undefined)) return undefined;
  if (COMPARISONS.has(operator)) return "boolean";
  if (operator === "+" && types.includes("string")) return "string";
  if (types.every((type) => type === "bigint")) return "bigint";
  const isNumeric = types.every((type) => type !== "bigint" && type !== "mixed");
  return isNumeric || operator === "toNumber" ? "number" : undefined;
}

export function unary(
  cx: Context,
  node: ts.PrefixUnaryExpression | ts.TypeOfExpression,
): IrOperand {
  const isTypeOf = ts.isTypeOfExpression(node);
  const operand = isTypeOf ? node.expression : node.operand;
  const operator = isTypeOf ? "typeof" : UNARY_OPERATORS[node.operator]!;
  return operate(cx, operator, [operand], [cx.value(operand)]);
}

export function deletion(cx: Context, node: ts.DeleteExpression): IrOperand {
  const target = unwrap(node.expression);
  if (!isAccess(target) || isSuper(target.expression) || ts.isOptionalChain(target)) {
    throw new Unsupported(node, "it deletes something other than a plain property");
  }
  const { object, key } = accessedProperty(cx, target, cx.value(target.expression));
  return cx.code.operator("delete", undefined, object, key);
}

/** Unless `isUsed`, the result is of no use. */
export function binary(cx: Context, node: ts.BinaryExpression, isUsed: boolean): IrOperand {
  if (isAssignment(node as ts.Node)) return assignment(cx, node, isUsed);
  const { left, right } = node;
  const token = tokenOf(node);
  const evaluateRight = (): IrOperand => {
    if (isUsed) return cx.value(right);
    cx.effect(right);
    return cx.code.undefined;
  };
  if (token === ",") {
    cx.effect(left);
    return evaluateRight();
  }
  if (isLogical(token)) return shortCircuit(cx.code, token, cx.value(left), evaluateRight, isUsed);
  return operate(cx, token as Operator, [left, right], [cx.value(left), cx.value(right)]);
}

function shortCircuit(
  code: Builder,
  token: Logical,
  left: IrOperand,
  right: () => IrOperand,
  isUsed: boolean,
): IrOperand {
  const [decided, done] = [new Label(), new Label()];
  if (token === "||") code.jumpIf(left, decided);
  else code.jumpUnless(token === "??" ? code.isNullish(left) : left, decided);
  const value = right();
  const result = code.register();
  if (isUsed) code.assign(result, value);
  code.jump(done);
  code.bind(decided);
  if (isUsed) code.move(result, left);
  code.bind(done);
  return result;
}

function assignment(cx: Context, node: ts.BinaryExpression, isUsed: boolean): IrOperand {
  const { left, right } = node;
  if (isPattern(left)) {
    const value = cx.scope.snapshot(cx.value(right));
    destructure(cx, left, value);
    return value;
  }
  const place = placeOf(cx, left);
  const write = (value: IrOperand): IrOperand => {
    place.write(value, !isUsed);
    return value;
  };
  const token = tokenOf(node).slice(0, -1);
  if (token === "") return write(cx.value(right));
  if (isLogical(token)) {
    return shortCircuit(cx.code, token, place.read(), () => write(cx.value(right)), isUsed);
  }
  return write(operate(cx, token as Operator, [left, right], [place.read(), cx.value(right)]));
}

/** `++` and `--`. */
export function update(
  cx: Context,
  node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
  isUsed: boolean,
): IrOperand {
  const { code } = cx;
  const place = placeOf(cx, node.operand);
  const declared = cx.types.primitiveOf(node.operand);
  const type = declared === "number" || declared === "bigint" ? declared : undefined;
  const yieldsOld = isUsed && ts.isPostfixUnaryExpression(node);
  let old = place.read();
  let one = code.constant(type === "bigint" ? 1n : 1);
  if (type === undefined) {
    // Negating twice converts to a number or a bigint just as the operator does.
    old = code.operator("negate", undefined, code.operator("negate", undefined, old));
    one = code.variable(one);
    const done = new Label();
    const kind = code.operator("typeof", "string", old);
    code.jumpUnless(code.operator("===", "boolean", kind, code.constant("bigint")), done);
    code.move(one, code.constant(1n));
    code.bind(done);
  } else if (yieldsOld) {
    old = cx.scope.snapshot(old);
  }
  const operator = node.operator === ts.SyntaxKind.PlusPlusToken ? "+" : "-";
  const updated = code.operator(operator, type, old, one);
  place.write(updated, yieldsOld || !isUsed);
  return yieldsOld ? old : updated;
}

/** Runs one of two pieces of code. */
export function choose(
  cx: Context,
  test: ts.Expression,
  whenTrue: () => void,
  whenFalse: () => void,
): void {
  const { code } = cx;
  const [yes, no, done] = [new Label(), new Label(), new Label()];
  cx.condition(test, yes, no);
  code.bind(yes);
  whenTrue();
  code.jump(done);
  code.bind(no);
  whenFalse();
  code.bind(done);
}

/** Branches on an expression, without making a boolean of its `!`, `&&`, `||` and `?:`. */
export function condition(
  cx: Context,
  expression: ts.Expression,
  whenTrue: Label,
  whenFalse: Label,
  unroll: boolean,
): void {
  const node = unwrap(expression);
  const token = ts.isBinaryExpression(node) ? tokenOf(node) : undefined;
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken) {
    condition(cx, node.operand, whenFalse, whenTrue, unroll);
  } else if (ts.isBinaryExpression(node) && (token === "&&" || token === "||")) {
    const undecided = new Label();
    if (token === "&&") condition(cx, node.left, undecided, whenFalse, unroll);
    else condition(cx, node.left, whenTrue, undecided, unroll);
    cx.code.bind(undecided);
    condition(cx, node.right, whenTrue, whenFalse, unroll);
  } else if (ts.isConditionalExpression(node)) {
    const decideBy = (arm: ts.Expression) => () => condition(cx, arm, whenTrue, whenFalse, unroll);
    choose(cx, node.condition, decideBy(node.whenTrue), decideBy(node.whenFalse));
  } else {
    cx.code.branch(cx.value(node), whenTrue, whenFalse, unroll);
  }
}
