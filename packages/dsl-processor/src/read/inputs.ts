/** What a node's factory takes: constructor parameters, children, fields and assumptions. */
import { ts } from "ts-morph";
import { asType, type Code, code, FRAMEWORK, isIdentifierName } from "../model/code";
import type { Input } from "../model/node";
import { readElements, readFlag, readOptions, readString } from "./constants";
import { copyCode } from "./expressions";
import { type DslUse, isInstanceOf } from "./framework";
import { isAbstract, type NodeClass, parametersOf } from "./node-class";
import { reportNotExported, reportPrivate } from "./reader";
import { isPrivate, locate } from "./syntax";
import { elementType, nameType } from "./type-names";

export interface Child {
  readonly input: Input;
  readonly decorator: ts.Node;
  /** The type of the child, or of each of an array of them. */
  readonly type: ts.Type;
  readonly executeWith: readonly ts.Expression[];
  readonly asArray: boolean;
}

type Slot = Pick<Input, "name" | "at" | "member">;

export function readArguments(node: NodeClass): Input[] {
  const { reader } = node;
  const { checker } = reader;
  const [signature] = checker.getTypeOfSymbol(node.type.symbol).getConstructSignatures();
  if (signature === undefined) return [];
  if (isPrivate(signature.declaration))
    reportPrivate(reader, signature.declaration!, "constructor");
  return parametersOf(checker, signature).map(({ name, declaration }, index) => {
    const derived = code`ConstructorParameters<typeof ${asType(node.reference)}>[${String(index)}]`;
    const isRest = declaration.dotDotDotToken !== undefined;
    // Unlike the parameter's own type, this one has `undefined` if there is a default.
    const type = signature.getTypeParameterAtPosition(index);
    const named = nameType(reader, type) ?? derived;
    const kind = isRest ? "rest" : "argument";
    const isOptional = checker.isOptionalParameter(declaration);
    return { kind, name, at: locate(declaration), type: named, member: "none", isOptional };
  });
}

export function readChildren(node: NodeClass): Child[] {
  const { reader } = node;
  const { checker } = reader;
  return slotsOf(node, "NodeChild").flatMap(([slot, use]) => {
    const options = readOptions(reader, use.args[1], ["executeWith", "asArray"]);
    const asArray = readFlag(reader, options.get("asArray"));
    const declared = declaredType(node, slot, use) ?? node.defaultChildType();
    const element = declared && elementType(checker, declared);
    const type = element ?? declared;
    if (type === undefined || !isInstanceOf(checker, type, "Node") || (asArray && !element)) {
      const found =
        declared === undefined ? "no known type" : `the type ${checker.typeToString(declared)}`;
      const expected = asArray ? "an array of nodes" : "a node";
      reader.report(
        "childNotNode",
        use.node,
        `The child "${slot.name}" must be ${expected}, but has ${found}.`,
        `Name a class or an interface that extends Node, as in @NodeChild<Expression${asArray ? "[]" : ""}>("${slot.name}").`,
      );
      return [];
    }
    const input: Input = {
      ...slot,
      kind: element ? "children" : "child",
      type: nameSlotType(node, slot, use, type, element ? "[number]" : ""),
    };
    const executeWith = readElements(reader, options.get("executeWith"));
    return [{ input, decorator: use.node, type, executeWith, asArray }];
  });
}

export function readFields(node: NodeClass): Input[] {
  return slotsOf(node, "NodeField").flatMap(([slot, use]) => {
    const type = declaredType(node, slot, use);
    if (type) return [{ ...slot, kind: "field", type: nameSlotType(node, slot, use, type, "") }];
    const fix = `Add \`declare readonly ${slot.name}: T\` to the class.`;
    node.reader.report("untypedField", use.node, `The field "${slot.name}" has no type.`, fix);
    return [];
  });
}

export function readAssumptions(node: NodeClass): Input[] {
  const name = "Assumption";
  const type: Code = [
    { kind: "import", from: FRAMEWORK, exported: name, preferredName: name, isValue: false },
  ];
  return slotsOf(node, "NodeAssumptions").map(([slot, use]) => {
    const declared = declaredType(node, slot, use);
    if (declared && !isInstanceOf(node.reader.checker, declared, name)) {
      const message = `The member "${slot.name}" is not declared as an Assumption.`;
      const fix = `Write \`declare readonly ${slot.name}: Assumption\`.`;
      node.reader.report("notAnAssumption", use.node, message, fix);
    }
    return { ...slot, kind: "assumption", type };
  });
}

/** The fields that one kind of decorator asks for. */
function slotsOf(node: NodeClass, decorator: string): [Slot, DslUse][] {
  const slots: [Slot, DslUse][] = [];
  for (const use of node.decorators.filter(({ name }) => name === decorator)) {
    for (const argument of decorator === "NodeAssumptions" ? use.args : use.args.slice(0, 1)) {
      const name = readString(node.reader, argument);
      if (name === undefined) continue;
      slots.push([{ name, at: locate(argument), member: memberFor(node, name, argument) }, use]);
    }
  }
  return slots;
}

function memberFor(node: NodeClass, name: string, at: ts.Node): Slot["member"] {
  const declaration = node.member(name)?.valueDeclaration;
  if (!isIdentifierName(name) || name.startsWith("$") || name in Object.prototype) {
    const message = `${JSON.stringify(name)} cannot be the name of a generated field.`;
    node.reader.report("nameClash", at, message, "Use an identifier that does not start with $.");
  } else if (declaration === undefined) {
    return "none";
  } else if (isPrivate(declaration)) {
    reportPrivate(node.reader, at, name);
  } else if (isAbstract(declaration) && !ts.isMethodDeclaration(declaration)) {
    return "abstract";
  } else if (!ts.isPropertyDeclaration(declaration) || declaration.initializer !== undefined) {
    const message = `${node.name} already has a member "${name}".`;
    const fix = `Rename one, or make the member \`declare readonly ${name}: T\`.`;
    node.reader.report("nameClash", at, message, fix);
  }
  return "declared";
}

function declaredType(node: NodeClass, slot: Slot, use: DslUse): ts.Type | undefined {
  const { checker } = node.reader;
  if (use.typeArgument !== undefined) return checker.getTypeFromTypeNode(use.typeArgument);
  const member = node.member(slot.name);
  const isMethod = member && member.flags & ts.SymbolFlags.Method;
  return member && !isMethod ? checker.getTypeOfSymbol(member) : undefined;
}

function nameSlotType(
  node: NodeClass,
  slot: Slot,
  use: DslUse,
  type: ts.Type,
  index: string,
): Code {
  const { reader } = node;
  const named = nameType(reader, type);
  if (named !== undefined) return named;
  if (slot.member !== "none") return code`${node.memberType(slot.name)}${index}`;
  if (use.typeArgument !== undefined) return code`(${copyCode(reader, use.typeArgument)})${index}`;
  reportNotExported(reader, use.node, reader.checker.typeToString(type));
  return [];
}
