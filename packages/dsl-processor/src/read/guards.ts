/** Guards: the names of methods, function literals, and functions referred to by name. */
import { ts } from "ts-morph";
import { suggest } from "../diagnostics/suggest";
import { type Code, code, joinCode, parametersUsedBy, parameterUse } from "../model/code";
import type { Guard } from "../model/node";
import { stringValue } from "./constants";
import { copyCode, copyCondition, referencedSymbol } from "./expressions";
import { isInstanceOf } from "./framework";
import { type Method, type NodeClass, parametersOf } from "./node-class";
import { reportPrivate } from "./reader";
import { forEachDescendant, isPrivate, locate, skipParentheses } from "./syntax";

type Literal = ts.ArrowFunction | ts.FunctionExpression;

export function isBooleanResult(checker: ts.TypeChecker, type: ts.Type): boolean {
  return checker.isTypeAssignableTo(type, checker.getBooleanType());
}

/** A guard's parameter. A literal's has a type of its own only if one is written. */
interface GuardParameter {
  readonly declaration: ts.ParameterDeclaration;
  readonly type: ts.Type | undefined;
}

export function readGuard(
  node: NodeClass,
  specialization: Method,
  written: ts.Expression,
): Guard | undefined {
  const expression = skipParentheses(written);
  return ts.isArrowFunction(expression) || ts.isFunctionExpression(expression)
    ? readLiteral(node, specialization, expression)
    : readNamed(node, specialization, expression);
}

function readLiteral(node: NodeClass, specialization: Method, literal: Literal): Guard | undefined {
  const { reader } = node;
  const { checker } = reader;
  const declarations = literal.parameters.filter(({ name }) => name.getText() !== "this");
  const result = soleResult(literal);
  // Asking for a literal's type makes the checker infer the whole decorator call, which is slow.
  if (result === undefined || !isPlainlyBoolean(result)) {
    checkResult(node, checker.getTypeAtLocation(literal).getCallSignatures()[0], literal);
  }
  const parameters = declarations.map((declaration) => ({
    declaration,
    type: declaration.type && checker.getTypeFromTypeNode(declaration.type),
  }));
  const passed = matchParameters(node, specialization, parameters, 0, literal);
  if (passed === undefined) return undefined;

  const at = locate(literal);
  const isPlain = declarations.every((each) => ts.isIdentifier(each.name) && !each.initializer);
  if (result && isPlain && declarations.length === passed.length && !literal.name) {
    const condition = copyCondition(reader, result, declarations);
    return { at, condition, uses: parametersUsedBy(condition) };
  }
  const callee = code`(${copyCode(reader, literal)})`;
  const condition = ts.isArrowFunction(literal)
    ? call(callee, passed)
    : callWithThis(node, specialization, callee, passed);
  return { at, condition, uses: passed.filter((_, i) => isUsed(checker, declarations[i])) };
}

/** A method's name in quotes, or an expression that names a function. */
function readNamed(node: NodeClass, specialization: Method, at: ts.Expression): Guard | undefined {
  const { reader } = node;
  const { checker } = reader;
  const text = stringValue(reader, at);
  const name = text?.replace(/^!/, "");
  const member = name === undefined ? undefined : node.member(name);
  const type =
    name === undefined ? checker.getTypeAtLocation(at) : member && checker.getTypeOfSymbol(member);
  const signature = type?.getCallSignatures()[0];
  if (signature === undefined) {
    reportUnknown(node, at, name);
    return undefined;
  }
  if (isPrivate(member?.valueDeclaration)) reportPrivate(reader, at, name!);
  checkResult(node, signature, at);
  const parameters = parametersOf(checker, signature);
  const wantsFrame = parameters.length > 0 && isInstanceOf(checker, parameters[0].type, "Frame");
  const first = specialization.takesFrame && !wantsFrame ? 1 : 0;
  const passed = matchParameters(node, specialization, parameters, first, at);
  if (passed === undefined) return undefined;
  const callee =
    text === undefined ? copyCode(reader, at) : [`${text === name ? "" : "!"}this.${name}`];
  const uses = passed.filter((_, index) => isUsed(checker, parameters[index].declaration));
  return { at: locate(at), condition: call(callee, passed), uses };
}

function checkResult({ reader }: NodeClass, signature: ts.Signature, at: ts.Node): void {
  const result = signature.getReturnType();
  if (isBooleanResult(reader.checker, result)) return;
  const message = `This guard returns ${reader.checker.typeToString(result)}.`;
  reader.report("guardNotBoolean", at, message, "Make it return a boolean.");
}

function soleResult({ body }: Literal): ts.Expression | undefined {
  if (!ts.isBlock(body)) return body;
  const [first] = body.statements;
  return body.statements.length === 1 && ts.isReturnStatement(first) ? first.expression : undefined;
}

function isPlainlyBoolean(expression: ts.Expression): boolean {
  const node = skipParentheses(expression);
  if (ts.isPrefixUnaryExpression(node)) return node.operator === ts.SyntaxKind.ExclamationToken;
  if (!ts.isBinaryExpression(node)) return false;
  const operator = node.operatorToken.getText();
  if (operator !== "&&" && operator !== "||")
    return /^([=!]==?|[<>]=?|in|instanceof)$/.test(operator);
  return isPlainlyBoolean(node.left) && isPlainlyBoolean(node.right);
}

function call(callee: Code, passed: readonly number[]): Code {
  const args = passed.map((index) => [parameterUse(index)]);
  return code`${callee}(${joinCode(args, ", ")})`;
}

function reportUnknown(node: NodeClass, at: ts.Expression, name: string | undefined): void {
  const { reader } = node;
  if (name === undefined) {
    const fix = "Write the name of a method, in quotes, or a function.";
    reader.report("unknownGuard", at, "This is not a guard.", fix);
  } else if (name.startsWith("#")) {
    reportPrivate(reader, at, name);
  } else {
    const members = node.type.getProperties().map((member) => member.name);
    const methods = members.filter((each) => node.method(each) !== undefined);
    const fix = suggest(name, methods, "Add it as an instance method, or write a function here.");
    reader.report("unknownGuard", at, `There is no method "${name}".`, fix);
  }
}

/** For each parameter of the guard, the index of the specialization's that it is given. */
function matchParameters(
  node: NodeClass,
  specialization: Method,
  wanted: readonly GuardParameter[],
  first: number,
  at: ts.Expression,
): number[] | undefined {
  const { checker, report } = node.reader;
  const passed: number[] = [];
  for (const [index, { type, declaration }] of wanted.entries()) {
    const name = declaration.name.getText();
    const given = specialization.parameters[first + index];
    if (given === undefined && checker.isOptionalParameter(declaration)) break;
    let problem: string | undefined;
    if (declaration.dotDotDotToken !== undefined) {
      problem = `takes a rest parameter, ${name}`;
    } else if (given === undefined) {
      problem = `takes ${name}, for which "${specialization.name}" has no parameter`;
    } else if (type !== undefined && !node.values.fits(given.type, type)) {
      const [expected, found] = [type, given.type].map((each) => checker.typeToString(each));
      problem = `takes ${name} as ${expected}, but would be given ${given.name} as ${found}`;
    }
    if (problem !== undefined) {
      const fix = `Let it take a leading part of the parameters of "${specialization.name}".`;
      report("guardParameters", at, `This guard ${problem}.`, fix);
      return undefined;
    }
    passed.push(first + index);
  }
  return passed;
}

/** A function expression gets the types of `this` and of its parameters only from a cast. */
function callWithThis(node: NodeClass, method: Method, callee: Code, passed: number[]): Code {
  const all = code`Required<Parameters<${node.memberType(method.name)}>>`;
  const parameters = passed.map((index) => code`, p${String(index)}: ${all}[${String(index)}]`);
  const type = code`(this: this${parameters.flat()}) => boolean`;
  const args = passed.flatMap((index) => [", ", parameterUse(index)]);
  return code`(${callee} as ${type}).call(this${args})`;
}

/** Where there is no body to look at, a leading underscore says "unused". */
function isUsed(checker: ts.TypeChecker, parameter: ts.ParameterDeclaration): boolean {
  const { name } = parameter;
  const { body } = parameter.parent as ts.FunctionLikeDeclaration;
  if (!ts.isIdentifier(name)) return true;
  if (body === undefined) return !name.text.startsWith("_");
  let isMentioned = false;
  forEachDescendant(body, (node) => {
    if (!ts.isIdentifier(node)) return;
    isMentioned ||=
      node.text === "arguments" ||
      (node.text === name.text && referencedSymbol(checker, node)?.valueDeclaration === parameter);
  });
  return isMentioned;
}
