/** The part of a constructor that its author does not write. */
import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import type { SourceProgram } from "../source/program";
import {
  type FieldNode,
  fieldsOf,
  hasModifier,
  isStatic,
  plainName,
  Unsupported,
} from "../source/syntax";
import type { Context } from "./context";

const { Ambient, Abstract, Static, Accessor } = ts.ModifierFlags;

/** The fields that a new instance gets from this class itself, in order. */
export function initializedFields(
  owner: ts.ClassLikeDeclaration,
  source: SourceProgram,
): FieldNode[] {
  for (const member of owner.members) {
    const isHidden =
      (member.name && ts.isPrivateIdentifier(member.name)) || hasModifier(member, Accessor);
    if (isHidden && !isStatic(member)) throw new Unsupported(member, "it has a #private member");
  }
  const fields = fieldsOf(owner).filter(
    (field) => !hasModifier(field, Ambient | Abstract | Static),
  );
  for (const field of fields) {
    const obstacle = source.foreignDecorator(field);
    if (obstacle) throw new Unsupported(obstacle, `${obstacle.getText()} may change its field`);
    if (plainName(field.name) === undefined) {
      throw new Unsupported(field, "it has a field with a computed name");
    }
  }
  if (fieldStyle(source) !== "assigned") return fields;
  return fields.filter((field) => ts.isParameter(field) || field.initializer !== undefined);
}

export function initializeFields(cx: Context, fields: readonly FieldNode[]): void {
  const { code } = cx;
  const initialize = (field: FieldNode, value: IrOperand): void => {
    cx.locate(field.name);
    code.perform("set", 0, code.constant(plainName(field.name)), value);
  };
  // JavaScript's own fields are initialized before parameter properties get their values.
  const parametersWait =
    fieldStyle(cx.outside.source) === "native" &&
    fields.some((field) => ts.isPropertyDeclaration(field) && field.initializer !== undefined);
  for (const field of fields) {
    const isParameter = ts.isParameter(field);
    const source = isParameter
      ? !parametersWait && (field.name as ts.Identifier)
      : field.initializer;
    initialize(field, source ? cx.value(source) : code.undefined);
  }
  for (const field of parametersWait ? fields.filter(ts.isParameter) : []) {
    initialize(field, cx.value(field.name as ts.Identifier));
  }
}

/** How the project's compiler options have fields emitted. */
function fieldStyle({ program }: SourceProgram): "assigned" | "defined" | "native" {
  const { target = ts.ScriptTarget.Latest, useDefineForClassFields } = program.getCompilerOptions();
  const hasNativeFields = target >= ts.ScriptTarget.ES2022;
  if (!(useDefineForClassFields ?? hasNativeFields)) return "assigned";
  return hasNativeFields ? "native" : "defined";
}
