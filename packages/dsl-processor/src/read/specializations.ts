/** The methods marked `@Specialization` or `@Fallback`. */
import { ts } from "ts-morph";
import { type Code, code, isIdentifierName } from "../model/code";
import type { CachedParameter, Operand, Parameter, Specialization, Written } from "../model/node";
import { covers } from "../model/types";
import { readElements, readNumber, readOptions, readStrings } from "./constants";
import { copyCode } from "./expressions";
import { type DslUse, dslUse, isInstanceOf } from "./framework";
import { readGuard } from "./guards";
import {
  type DecoratedMethod,
  type Method,
  type MethodParameter,
  type NodeClass,
  valueParameters,
} from "./node-class";
import { type Reader, reportPrivate } from "./reader";
import { forEachDescendant, isPrivate, locate, skipParentheses } from "./syntax";
import { elementType } from "./type-names";

const OPTIONS = ["guards", "rewriteOn", "replaces", "assumptions", "limit", "order"];

/** A specialization or a fallback whose shape is known, but not yet its operands. */
export interface Case {
  readonly method: Method;
  readonly decorator: DslUse;
  readonly arity: number;
}

export function readCases(node: NodeClass): Case[] {
  return [...node.methods].flatMap(([name, decorated]) => readCase(node, name, decorated) ?? []);
}

function readCase(node: NodeClass, name: string, decorated: DecoratedMethod): Case | undefined {
  const { reader } = node;
  const { declaration } = decorated;
  const [decorator, second] = decorated.decorators.filter(isCaseDecorator);
  if (decorator === undefined) return undefined;
  if (isPrivate(declaration)) {
    reportPrivate(reader, declaration, name);
    return undefined;
  }
  const seen = isIdentifierName(name) ? node.method(name) : undefined;
  if (seen === undefined || seen.parameters.length !== declaration.parameters.length) {
    const message = `"${name}" must be an instance method with a plain name and one signature.`;
    const fix =
      "Remove `static`, overloads and a `this` parameter; in an override, keep all parameters.";
    reader.report("badSignature", declaration, message, fix);
    return undefined;
  }
  if (second !== undefined) {
    const error = second.name === decorator.name ? "badSignature" : "guardedFallback";
    const message = `"${name}" is marked both @${decorator.name} and @${second.name}.`;
    reader.report(error, second.node, message, "Keep one of the two.");
  }
  // An override without a decorator changes the body alone.
  const parameters = seen.parameters.map((parameter, index) => ({
    ...parameter,
    name: parameterName(declaration.parameters[index], parameter.name),
    declaration: declaration.parameters[index],
  }));
  const method = { ...seen, declaration, parameters };
  const values = valueParameters(method).map((parameter) => parameter.declaration);
  const arity = values.filter((parameter) => parameter.initializer === undefined).length;
  const misplaced = values.find(
    (each, i) => each.dotDotDotToken || (i >= arity && !each.initializer),
  );
  if (misplaced === undefined) return { method, decorator, arity };
  const fix = "Write the frame, then one parameter for each operand, then those with defaults.";
  reader.report("badSignature", misplaced, "This parameter cannot be an operand.", fix);
  return undefined;
}

function parameterName({ name }: ts.ParameterDeclaration, otherwise: string): string {
  return ts.isIdentifier(name) ? name.text : otherwise;
}

export function isCaseDecorator({ name }: DslUse): boolean {
  return name === "Specialization" || name === "Fallback";
}

export function readSpecialization(
  node: NodeClass,
  { method, decorator }: Case,
  operands: readonly Operand[],
): Specialization {
  const { reader } = node;
  const isFallback = decorator.name === "Fallback";
  if (isFallback && ts.isCallExpression(decorator.node)) {
    const message = "A fallback has no guards or other options: it takes whatever is left.";
    reader.report("guardedFallback", decorator.node, message, "Write `@Fallback` alone.");
  }
  const options = readOptions(reader, isFallback ? undefined : decorator.args[0], OPTIONS);
  return {
    name: method.name,
    at: locate(method.declaration),
    parameters: method.parameters.map((_, index) =>
      readParameter(node, method, index, operands, isFallback),
    ),
    guards: readElements(reader, options.get("guards")).flatMap(
      (guard) => readGuard(node, method, guard) ?? [],
    ),
    rewriteOn: readRewriteOn(reader, options.get("rewriteOn")),
    replaces: readStrings(reader, options.get("replaces")),
    assumptions: readStrings(reader, options.get("assumptions")),
    limit: readNumber(reader, options.get("limit")),
    order: readNumber(reader, options.get("order")),
  };
}

function readParameter(
  node: NodeClass,
  method: Method,
  index: number,
  operands: readonly Operand[],
  isFallback: boolean,
): Parameter {
  const { reader, values } = node;
  const { name, declaration, type: checked } = method.parameters[index];
  const all = code`Parameters<${node.memberType(method.name)}>`;
  const derived = code`${declaration.initializer ? code`Required<${all}>` : all}[${String(index)}]`;
  const type = values.describe(checked, derived);
  const base = { name, at: locate(declaration), type };
  if (index === 0 && method.takesFrame) return { ...base, kind: "frame" };
  if (declaration.initializer !== undefined) {
    return { ...base, ...readDefault(reader, method, method.parameters[index]) };
  }
  const operand = index - Number(method.takesFrame);
  const acceptsAll = covers(type.members, operands[operand].type);
  if (isFallback && !acceptsAll) {
    const message = `A fallback takes any value, but ${name} is only a ${type.text}.`;
    const fix = `Give ${name} the language's top type, or \`unknown\`.`;
    reader.report("narrowFallback", declaration, message, fix);
  }
  const sources = acceptsAll || isFallback ? [] : values.sourcesOf(checked, type, declaration);
  return { ...base, kind: "operand", operand, sources };
}

type Default =
  | Pick<CachedParameter, "kind" | "initializer" | "onlyIfPresent" | "holds">
  | { kind: "bound"; initializer: Code };

function readDefault(reader: Reader, method: Method, parameter: MethodParameter): Default {
  const { checker } = reader;
  const scope = method.parameters.map((each) => each.declaration);
  const written = parameter.declaration.initializer!;
  const cache = dslUse(checker, written);
  const expression = cache?.args[0] ?? written;
  forEachDescendant(expression, (inner) => {
    if (!ts.isCallExpression(inner) || dslUse(checker, inner) === undefined) return;
    const message = "This caches nothing: only a whole default can be cached.";
    const fix = `Write \`${parameter.name} = cached(…)\`, or move this part to a parameter of its own.`;
    reader.report("badSignature", inner, message, fix);
  });
  const initializer = copyCode(reader, expression, scope);
  if (cache === undefined) return { kind: "bound", initializer };
  const onlyIfPresent = cache.name === "cachedIfPresent";
  const holds = classify(checker, parameter.type);
  const isBorrowed = holds.startsWith("node") && namesExistingNode(expression);
  return { kind: "cached", initializer, onlyIfPresent, holds: isBorrowed ? "other" : holds };
}

/** Adopting a node that has a parent already, or that is shared, would take it from its users. */
function namesExistingNode(expression: ts.Expression): boolean {
  const node = skipParentheses(expression);
  if (ts.isNonNullExpression(node) || ts.isAsExpression(node))
    return namesExistingNode(node.expression);
  if (ts.isCallExpression(node)) return /\bgetUncached\w+$/.test(node.expression.getText());
  return (
    ts.isIdentifier(node) ||
    ts.isPropertyAccessExpression(node) ||
    ts.isElementAccessExpression(node)
  );
}

function classify(checker: ts.TypeChecker, type: ts.Type): CachedParameter["holds"] {
  const element = checker.isTupleType(type)
    ? type.getNumberIndexType()
    : elementType(checker, type);
  if (isInstanceOf(checker, element ?? type, "Assumption")) {
    return element ? "assumptions" : "assumption";
  }
  // A root belongs to its call target, and is nobody's child.
  const held = (element ?? type).getNonNullableType();
  const isChild = isInstanceOf(checker, held, "Node") && !isInstanceOf(checker, held, "RootNode");
  if (!isChild) return "other";
  return element ? "nodes" : "node";
}

function readRewriteOn(reader: Reader, list: ts.Expression | undefined): Written<Code>[] {
  const seen = new Set<ts.Type>();
  return readElements(reader, list).map((element) => {
    const type = reader.checker.getTypeAtLocation(element);
    const name = element.getText();
    if (type.getConstructSignatures().length === 0) {
      const fix = "List the classes of the exceptions that the body throws.";
      reader.report("rewriteOnNotClass", element, `${name} is not a class.`, fix);
      return { value: [], at: locate(element) };
    }
    if (seen.has(type)) {
      reader.report("rewriteOnRepeated", element, `${name} is listed twice.`, "Remove one.");
    }
    seen.add(type);
    return { value: copyCode(reader, element), at: locate(element) };
  });
}
