/** Guards: the names of methods, function literals, and functions referred to by name. */
import { ts } from "ts-morph";
import { suggest } from "../diagnostics/suggest";
import { type Code, code, joinCode, parametersUsedBy, parameterUse } from "../model/code";
import type { Guard } from "../model/node";
import { covers } from "../model/types";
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

export function readGuard(
  node: NodeClass,
  specialization: Method,
  written: ts.Expression,
): Guard | undefined {
  const { reader } = node;
  const { checker } = reader;
  const expression = skipParentheses(written);
  const isLiteral = ts.isArrowFunction(expression) || ts.isFunctionExpression(expression);
  const text = isLiteral ? undefined : stringValue(reader, expression);
  const name = text?.replace(/^!/, "");
  const member = name === undefined ? undefined : node.member(name);
  const type =
    name === undefined
      ? checker.getTypeAtLocation(expression)
      : member && checker.getTypeOfSymbol(member);
  const signature = type?.getCallSignatures()[0];
  if (signature === undefined) {
    reportUnknown(node, expression, name);
    return undefined;
  }
  if (isPrivate(member?.valueDeclaration)) reportPrivate(reader, expression, name!);
  if (!isBooleanResult(checker, signature.getReturnType())) {
    const message = `This guard returns ${checker.typeToString(signature.getReturnType())}.`;
    reader.report("guardNotBoolean", expression, message, "Make it return a boolean.");
  }
  const passed = matchParameters(node, specialization, signature, expression);
  if (passed === undefined) return undefined;

  const at = locate(expression);
  const inlined = isLiteral ? inlineLiteral(node, expression, passed) : undefined;
  if (inlined !== undefined) return { at, condition: inlined, uses: parametersUsedBy(inlined) };
  let callee: Code;
  if (text !== undefined) callee = [`${text === name ? "" : "!"}this.${name}`];
  else if (isLiteral) callee = code`(${copyCode(reader, expression)})`;
  else callee = copyCode(reader, expression);
  const args = passed.map((index): Code => [parameterUse(index)]);
  const condition = ts.isFunctionExpression(expression)
    ? callWithThis(node, specialization, callee, passed)
    : code`${callee}(${joinCode(args, ", ")})`;
  const uses = passed.filter((_, index) => isUsed(checker, signature, index));
  return { at, condition, uses };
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
    reader.report("unknownGuard", at, `${node.name} has no method "${name}".`, fix);
  }
}

/** For each parameter of the guard, the index of the specialization's that it is given. */
function matchParameters(
  node: NodeClass,
  specialization: Method,
  signature: ts.Signature,
  at: ts.Expression,
): number[] | undefined {
  const { checker, report } = node.reader;
  const wanted = parametersOf(checker, signature);
  // A literal's types come from the specialization, frame and all. A method may leave that out.
  const isLiteral = signature.declaration === at;
  const wantsFrame = isLiteral || (wanted[0] && isInstanceOf(checker, wanted[0].type, "Frame"));
  const first = specialization.takesFrame && !wantsFrame ? 1 : 0;
  const passed: number[] = [];
  for (const [index, { name, type, declaration }] of wanted.entries()) {
    const given = specialization.parameters[first + index];
    if (given === undefined && checker.isOptionalParameter(declaration)) break;
    let problem: string | undefined;
    if (declaration.dotDotDotToken !== undefined) {
      problem = `takes a rest parameter, ${name}`;
    } else if (given === undefined) {
      problem = `takes ${name}, for which "${specialization.name}" has no parameter`;
    } else if (!(isLiteral && declaration.type === undefined) && !fits(node, given.type, type)) {
      const [expected, found] = [type, given.type].map((each) => checker.typeToString(each));
      problem = `takes ${name} as ${expected}, but would be given ${given.name}, a ${found}`;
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

/** TypeScript must accept the value, and a class must be matched by ancestry too. */
export function fits(node: NodeClass, given: ts.Type, wanted: ts.Type): boolean {
  const { checker } = node.reader;
  if (wanted.flags & ts.TypeFlags.TypeParameter && given !== wanted) {
    const isOfMethod = !ts.isClassLike(wanted.symbol.declarations![0].parent);
    if (isOfMethod) return fits(node, given, wanted.getConstraint() ?? checker.getUnknownType());
  }
  if (!checker.isTypeAssignableTo(given, wanted)) return false;
  const accepted = node.values.nominal(wanted);
  const isStructural = accepted.some((member) => ![...member].some((t) => t.startsWith("typeof")));
  const isUnknowable = given.flags & (ts.TypeFlags.Any | ts.TypeFlags.TypeParameter);
  return isStructural || isUnknowable !== 0 || covers(accepted, node.values.nominal(given));
}

/** The literal's expression on the specialization's own parameters, if it is that simple. */
function inlineLiteral(node: NodeClass, literal: Literal, passed: number[]): Code | undefined {
  const parameters = literal.parameters.filter(({ name }) => name.getText() !== "this");
  const isPlain = parameters.every(
    ({ name, initializer }) => ts.isIdentifier(name) && !initializer,
  );
  if (!isPlain || parameters.length !== passed.length || literal.name) return undefined;
  const { body } = literal;
  const [first] = ts.isBlock(body) ? body.statements : [];
  const result = ts.isBlock(body) ? first && ts.isReturnStatement(first) && first.expression : body;
  return result ? copyCondition(node.reader, result, parameters) : undefined;
}

/** A function expression gets the types of `this` and of its parameters only from a cast. */
function callWithThis(node: NodeClass, method: Method, callee: Code, passed: number[]): Code {
  const all = code`Required<Parameters<${node.memberType(method.name)}>>`;
  const parameters = passed.map((index) => code`, p${String(index)}: ${all}[${String(index)}]`);
  const type = code`(this: this${parameters.flat()}) => boolean`;
  const args = passed.flatMap((index) => [", ", parameterUse(index)]);
  return code`(${callee} as ${type}).call(this${args})`;
}

function isUsed(checker: ts.TypeChecker, signature: ts.Signature, index: number): boolean {
  const symbol = signature.parameters[index];
  const parameter = symbol.valueDeclaration as ts.ParameterDeclaration;
  const { body } = parameter.parent as ts.FunctionLikeDeclaration;
  if (body === undefined) return !symbol.name.startsWith("_");
  let isMentioned = !ts.isIdentifier(parameter.name);
  forEachDescendant(body, (node) => {
    if (!ts.isIdentifier(node)) return;
    isMentioned ||=
      node.text === "arguments" ||
      (node.text === symbol.name &&
        referencedSymbol(checker, node)?.valueDeclaration === parameter);
  });
  return isMentioned;
}
