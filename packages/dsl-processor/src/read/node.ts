/** Reads one node class into its model. */
import { DEFAULT_ORDER } from "perigord/dsl";
import type { ts } from "ts-morph";
import { code } from "../model/code";
import type { Execute, Input, NodeModel, Specialization } from "../model/node";
import { stringValue } from "./constants";
import { dslDecorators, isInstanceOf } from "./framework";

import { readArguments, readAssumptions, readChildren, readFields } from "./inputs";
import {
  executeMethodsOf,
  isAbstract,
  type Method,
  NodeClass,
  returnsValue,
  valueParameters,
} from "./node-class";
import { isSpread, OperandReader } from "./operands";
import type { Reader } from "./reader";
import { type Case, readCases, readSpecialization } from "./specializations";
import { locate } from "./syntax";
import { nameType } from "./type-names";

/** `undefined` after an error that leaves too little to go on with. */
export function readNode(reader: Reader, declaration: ts.ClassDeclaration): NodeModel | undefined {
  const { checker } = reader;
  if (!declaration.name || !isInstanceOf(checker, checker.getTypeAtLocation(declaration), "Node")) {
    const message = "Specializations belong in a named subclass of Node.";
    reader.report(
      "badNodeClass",
      declaration,
      message,
      "Extend Node, or your language's base node.",
    );
    return undefined;
  }
  const node = new NodeClass(reader, declaration);
  const args = readArguments(node);
  const children = readChildren(node);
  const others = [...readFields(node), ...readAssumptions(node)];
  const cases = readCases(node);
  const executeMethods = readExecuteMethods(node);
  checkAbstractMembers(node, executeMethods);
  checkResults(node, cases, executeMethods);
  const lacksChild = children.length < node.decorators.filter((d) => d.name === "NodeChild").length;
  if (cases.length === 0 || executeMethods.length === 0 || lacksChild) return undefined;

  const executes = executeMethods.map((method) => describeExecute(node, method));
  const [{ arity, method: first }] = cases;
  const regular = cases.filter((each) => hasArityOf(node, each, cases[0]));
  const operands = new OperandReader(node, children, executes).read(arity, first.declaration);
  if (operands === undefined) return undefined;
  const childInputs = children.map((child): Input => {
    const { input } = child;
    const own = operands.filter(({ origin }) => "child" in origin && origin.child === input.name);
    return isSpread(child) ? { ...input, count: own.length } : input;
  });
  const readAll = (decorator: string): Specialization[] =>
    regular
      .filter((each) => each.decorator.name === decorator)
      .map((each) => readSpecialization(node, each, operands));
  const uncached = dslDecorators(checker, declaration).find((d) => d.name === "GenerateUncached");
  return {
    name: node.name,
    at: locate(declaration),
    class: node.reference,
    typeParameters: node.typeParameters,
    typeArguments: node.typeArguments,
    inputs: [...args, ...childInputs, ...others],
    operands,
    executes,
    specializations: readAll("Specialization").sort((a, b) => rank(a) - rank(b)),
    fallbacks: readAll("Fallback"),
    namesItself: node.member("getNodeName")?.valueDeclaration?.parent !== node.ancestry[0],
    uncached: uncached && locate(uncached.node),
  };
}

function rank({ order }: Specialization): number {
  return order === undefined || order.value <= DEFAULT_ORDER ? Number.MAX_VALUE : order.value;
}

function hasArityOf(node: NodeClass, { method, arity }: Case, first: Case): boolean {
  if (arity === first.arity) return true;
  node.reader.report(
    "differentArities",
    method.declaration,
    `"${method.name}" takes ${arity} operands, but "${first.method.name}" takes ${first.arity}.`,
    "Give all of a node's specializations the same number of parameters without a default.",
  );
  return false;
}

function readExecuteMethods(node: NodeClass): Method[] {
  const { checker, report } = node.reader;
  const methods = executeMethodsOf(checker, node.type).filter((m) => isAbstract(m.declaration));
  if (methods.length === 0) {
    const message = `${node.name} has no abstract execute method for the generator to write.`;
    const fix =
      "Make the class abstract, and declare one: `abstract execute(frame: Frame): Value`.";
    report("noExecute", node.declaration, message, fix);
  }
  for (const { name, declaration, parameters } of methods) {
    const isOverloaded = node.member(name)!.declarations!.length > 1;
    if (isOverloaded || parameters.some((each) => each.declaration.dotDotDotToken)) {
      const message = `"${name}" has overloads or a rest parameter, so its operands are not fixed.`;
      report("noExecute", declaration, message, "Give it one signature; take a list as an array.");
    }
  }
  return methods;
}

function describeExecute(node: NodeClass, method: Method): Execute {
  const { reader, values } = node;
  const itself = node.memberType(method.name);
  return {
    name: method.name,
    at: locate(method.declaration),
    frame: method.takesFrame
      ? (nameType(reader, method.parameters[0].type) ?? code`Parameters<${itself}>[0]`)
      : undefined,
    arguments: valueParameters(method).map(({ name, type, declaration }) => ({
      name,
      type: values.nominal(type),
      isOptional: declaration.questionToken !== undefined,
    })),
    result: returnsValue(method)
      ? (nameType(reader, method.result) ?? code`ReturnType<${itself}>`)
      : undefined,
  };
}

function checkAbstractMembers(node: NodeClass, executes: readonly Method[]): void {
  const generated = new Set(executes.map(({ name }) => name));
  for (const { name, args } of node.decorators) {
    const names = name === "NodeAssumptions" ? args : args.slice(0, 1);
    for (const argument of names) generated.add(stringValue(node.reader, argument) ?? "");
  }
  for (const { name, valueDeclaration } of node.type.getProperties()) {
    if (!isAbstract(valueDeclaration) || generated.has(name)) continue;
    node.reader.report(
      "openAbstractMember",
      node.declaration,
      `${node.name} leaves "${name}" abstract, and the generator writes only execute methods.`,
      "Implement it, or mark the class @NodeTemplate if only subclasses are to be generated.",
    );
  }
}

function checkResults(node: NodeClass, cases: readonly Case[], executes: readonly Method[]): void {
  const { checker, report } = node.reader;
  for (const { method } of cases) {
    const narrow = executes.find(
      (e) => returnsValue(e) && !node.values.fits(method.result, e.result),
    );
    if (narrow === undefined) continue;
    const [given, wanted] = [method, narrow].map(({ result }) => checker.typeToString(result));
    const message = `"${method.name}" returns ${given}, but "${narrow.name}" gives only ${wanted}.`;
    report("badReturnType", method.declaration, message, "Change one of the two return types.");
  }
}
