/** The checks and casts of a `@TypeSystem` class. */
import { ts } from "ts-morph";
import { type Code, code } from "../model/code";
import { dslDecorators, lineage } from "./framework";
import { type Reader, reportNotExported, reportPrivate } from "./reader";
import { hasModifier, HIDDEN_FROM_OTHERS, isPrivate } from "./syntax";

export interface TypeCheck {
  readonly type: ts.Type;
  readonly method: Code;
  /** The method takes less than `unknown`: usually the language's top type. */
  readonly hasNarrowParameter: boolean;
}

export interface ImplicitCast {
  readonly from: ts.Type;
  readonly to: ts.Type;
  readonly method: Code;
  readonly declaration: ts.MethodDeclaration;
}

export interface TypeSystem {
  readonly checks: readonly TypeCheck[];
  readonly casts: readonly ImplicitCast[];
}

export const NO_TYPE_SYSTEM: TypeSystem = { checks: [], casts: [] };

/** Includes what the class inherits, so a language can extend the type system of a library. */
export function readTypeSystem(reader: Reader, symbol: ts.Symbol): TypeSystem {
  const { checker } = reader;
  const owner = reader.imports.resolve(symbol, true);
  if (owner === undefined) reportNotExported(reader, symbol.valueDeclaration!, symbol.name);
  const methods = new Map<string, ts.MethodDeclaration>();
  for (const { valueDeclaration } of lineage(checker, checker.getDeclaredTypeOfSymbol(symbol))) {
    for (const member of (valueDeclaration as ts.ClassDeclaration).members) {
      if (ts.isMethodDeclaration(member)) methods.set(member.name.getText(), member);
    }
  }
  const checks: TypeCheck[] = [];
  const casts: ImplicitCast[] = [];
  for (const [name, declaration] of methods) {
    const method = code`${owner ?? []}.${name}`;
    for (const decorator of dslDecorators(checker, declaration)) {
      if (isPrivate(declaration) || hasModifier(declaration, HIDDEN_FROM_OTHERS)) {
        reportPrivate(reader, declaration, name, "public");
      }
      if (decorator.name === "TypeCheck") addCheck(reader, declaration, method, checks);
      if (decorator.name === "ImplicitCast") addCast(reader, declaration, method, casts);
    }
  }
  return { checks, casts };
}

/** The type of the one parameter of a static method. */
function soleParameter({ checker }: Reader, method: ts.MethodDeclaration): ts.Type | undefined {
  const fits = hasModifier(method, ts.ModifierFlags.Static) && method.parameters.length === 1;
  return fits ? checker.getTypeAtLocation(method.parameters[0]) : undefined;
}

function addCheck(
  reader: Reader,
  declaration: ts.MethodDeclaration,
  method: Code,
  checks: TypeCheck[],
): void {
  const { checker } = reader;
  const parameter = soleParameter(reader, declaration);
  const signature = checker.getSignatureFromDeclaration(declaration)!;
  const predicate = checker.getTypePredicateOfSignature(signature);
  const name = declaration.name.getText();
  if (parameter === undefined || predicate?.kind !== ts.TypePredicateKind.Identifier) {
    const message = `The @TypeCheck "${name}" is not a static type predicate of one value.`;
    const fix = `Declare it as \`static ${name}(value: unknown): value is T\`.`;
    reader.report("badTypeCheck", declaration, message, fix);
  } else if (checks.some(({ type }) => type === predicate.type)) {
    const message = `There is already a @TypeCheck for ${checker.typeToString(predicate.type)}.`;
    reader.report("badTypeCheck", declaration, message, "Remove one of them.");
  } else {
    const hasNarrowParameter = !(parameter.flags & (ts.TypeFlags.Unknown | ts.TypeFlags.Any));
    checks.push({ type: predicate.type, method, hasNarrowParameter });
  }
}

function addCast(
  reader: Reader,
  declaration: ts.MethodDeclaration,
  method: Code,
  casts: ImplicitCast[],
): void {
  const { checker } = reader;
  const from = soleParameter(reader, declaration);
  const to = checker.getSignatureFromDeclaration(declaration)!.getReturnType();
  const name = declaration.name.getText();
  const refuse = (problem: string, fix: string): void =>
    reader.report("badCast", declaration, `The @ImplicitCast "${name}" ${problem}.`, fix);
  if (from === undefined) {
    refuse("is not a static method of one value", `Declare it as \`static ${name}(value: S): T\`.`);
  } else if (from === to) {
    refuse(`goes from ${checker.typeToString(from)} to itself`, "Remove it, or change a type.");
  } else if (casts.some((cast) => cast.from === from && cast.to === to)) {
    refuse("repeats an earlier one", "Remove one of them.");
  } else {
    casts.push({ from, to, method, declaration });
  }
}
