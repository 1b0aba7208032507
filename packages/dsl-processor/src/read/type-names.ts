/** Writes the checker's types as code, with the imports that they need. */
import { ts } from "ts-morph";
import { arrayOf, type Code, code, joinCode } from "../model/code";
import type { Reader } from "./reader";

const { TypeFlags } = ts;

const KEYWORD_OR_LITERAL =
  TypeFlags.Any |
  TypeFlags.Unknown |
  TypeFlags.Never |
  TypeFlags.Void |
  TypeFlags.Undefined |
  TypeFlags.Null |
  TypeFlags.String |
  TypeFlags.Number |
  TypeFlags.BigInt |
  TypeFlags.Boolean |
  TypeFlags.ESSymbol |
  TypeFlags.NonPrimitive |
  TypeFlags.Literal;

/** `undefined` for a type that has no name, or one that cannot be imported. */
export function nameType(reader: Reader, type: ts.Type): Code | undefined {
  const { checker } = reader;
  const alias = type.aliasSymbol && nameSymbol(reader, type.aliasSymbol, type.aliasTypeArguments);
  if (alias) return alias;
  if (type.flags & TypeFlags.EnumLike) return nameEnum(reader, type.symbol);
  if (type.flags & KEYWORD_OR_LITERAL) {
    return [checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation)];
  }
  if (type.isUnion()) return nameUnion(reader, type);
  if (type.flags & TypeFlags.TypeParameter) {
    const argument = reader.typeArguments?.get(type.symbol);
    if (argument !== undefined) return nameType(reader, argument);
    const owner = type.symbol.declarations?.[0]?.parent;
    if (owner && ts.isClassLike(owner)) return [{ kind: "fixed", name: type.symbol.name }];
    return nameType(reader, type.getConstraint() ?? checker.getUnknownType());
  }
  const element = elementType(checker, type);
  if (element !== undefined) {
    const named = nameType(reader, element);
    return named && code`${type.symbol.name === "Array" ? "" : "readonly "}${arrayOf(named)}`;
  }
  const symbol = type.getSymbol();
  if (!symbol || !(symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))) return;
  // The type of a class object has the class's symbol too.
  if ((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Anonymous) return undefined;
  return nameSymbol(reader, symbol, typeArgumentsOf(checker, type));
}

export function elementType(checker: ts.TypeChecker, type: ts.Type): ts.Type | undefined {
  return checker.isArrayType(type) ? typeArgumentsOf(checker, type)[0] : undefined;
}

export function typeArgumentsOf(checker: ts.TypeChecker, type: ts.Type): readonly ts.Type[] {
  const count = (type as ts.TypeReference).target?.typeParameters?.length ?? 0;
  return count === 0 ? [] : checker.getTypeArguments(type as ts.TypeReference).slice(0, count);
}

function nameAll(reader: Reader, types: readonly ts.Type[]): Code[] | undefined {
  const names = types.map((type) => nameType(reader, type));
  return names.every((name) => name !== undefined) ? names : undefined;
}

function nameSymbol(
  reader: Reader,
  symbol: ts.Symbol,
  typeArguments: readonly ts.Type[] = [],
): Code | undefined {
  const name = reader.imports.resolve(symbol, false);
  const names = nameAll(reader, typeArguments);
  if (name === undefined || names === undefined) return undefined;
  return names.length === 0 ? [name] : code`${name}<${joinCode(names, ", ")}>`;
}

function nameEnum(reader: Reader, symbol: ts.Symbol): Code | undefined {
  const declaration = symbol.valueDeclaration!;
  if (!ts.isEnumMember(declaration)) return nameSymbol(reader, symbol);
  const owner = nameSymbol(reader, reader.checker.getSymbolAtLocation(declaration.parent.name)!);
  return owner && ts.isIdentifier(declaration.name) ? code`${owner}.${symbol.name}` : undefined;
}

function nameUnion(reader: Reader, union: ts.UnionType): Code | undefined {
  const isBoolean = (member: ts.Type): boolean => (member.flags & TypeFlags.BooleanLiteral) !== 0;
  const members =
    union.types.filter(isBoolean).length === 2
      ? [...union.types.filter((member) => !isBoolean(member)), reader.checker.getBooleanType()]
      : union.types;
  const names = nameAll(reader, members);
  // The checker orders members by when it first met them, which an unrelated edit can change.
  const key = (name: Code): string =>
    name.map((part) => (typeof part === "string" ? part : JSON.stringify(part))).join("");
  names?.sort((a, b) => (key(a) < key(b) ? 1 : -1));
  return names && joinCode(names, " | ");
}
