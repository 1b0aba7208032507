/** A node class seen together with its superclasses. */
import { ts } from "ts-morph";
import { asType, type Code, code, joinCode } from "../model/code";
import { copyCode } from "./expressions";
import { dslDecorators, type DslUse, isInstanceOf, lineage } from "./framework";
import { type Reader, reportNotExported } from "./reader";
import { hasModifier, symbolAt } from "./syntax";
import { typeArgumentsOf } from "./type-names";
import { NO_TYPE_SYSTEM, readTypeSystem } from "./type-system";
import { ValueTypes } from "./value-types";

/** A method as one class sees it, with that class's type arguments filled in. */
export interface Method {
  readonly name: string;
  readonly declaration: ts.Declaration;
  /** The frame too, if it takes one. */
  readonly parameters: readonly MethodParameter[];
  readonly takesFrame: boolean;
  readonly result: ts.Type;
}

export interface MethodParameter {
  readonly name: string;
  readonly declaration: ts.ParameterDeclaration;
  readonly type: ts.Type;
}

export interface DecoratedMethod {
  readonly declaration: ts.MethodDeclaration;
  readonly decorators: readonly DslUse[];
}

export function parametersOf(checker: ts.TypeChecker, signature: ts.Signature): MethodParameter[] {
  return signature.parameters.map((symbol, index) => {
    const declaration = symbol.valueDeclaration as ts.ParameterDeclaration;
    const name = ts.isIdentifier(declaration.name) ? symbol.name : `value${index}`;
    return { name, declaration, type: checker.getTypeOfSymbol(symbol) };
  });
}

/** `undefined` if the member cannot be called. */
export function methodOf(checker: ts.TypeChecker, member: ts.Symbol): Method | undefined {
  const signature = checker.getTypeOfSymbol(member).getCallSignatures()[0];
  const declaration = member.declarations?.[0];
  if (signature === undefined || declaration === undefined) return undefined;
  const parameters = parametersOf(checker, signature);
  const takesFrame = parameters.length > 0 && isInstanceOf(checker, parameters[0].type, "Frame");
  return {
    name: member.name,
    declaration,
    parameters,
    takesFrame,
    result: signature.getReturnType(),
  };
}

/** The parameters after the frame. */
export function valueParameters(method: Method): readonly MethodParameter[] {
  return method.parameters.slice(Number(method.takesFrame));
}

export function executeMethodsOf(checker: ts.TypeChecker, type: ts.Type): Method[] {
  return type
    .getApparentProperties()
    .filter((member) => member.name.startsWith("execute") && member.flags & ts.SymbolFlags.Method)
    .flatMap((member) => methodOf(checker, member) ?? []);
}

export function isAbstract(declaration: ts.Declaration | undefined): boolean {
  return hasModifier(declaration, ts.ModifierFlags.Abstract);
}

export function returnsValue(method: Method): boolean {
  return !(method.result.flags & ts.TypeFlags.Void);
}

export class NodeClass {
  readonly reader: Reader;
  readonly name: string;
  readonly type: ts.Type;
  /** The topmost first, and this class last. */
  readonly ancestry: readonly ts.ClassLikeDeclaration[];
  /** Those of the classes, superclass first and then from top to bottom. */
  readonly decorators: readonly DslUse[];
  /** By name. A method that is decorated again keeps the place of the one that it overrides. */
  readonly methods = new Map<string, DecoratedMethod>();
  readonly reference: Code;
  readonly typeParameters: Code;
  readonly typeArguments: Code;
  readonly values: ValueTypes;

  constructor(
    outer: Reader,
    readonly declaration: ts.ClassDeclaration,
  ) {
    const { checker } = outer;
    this.type = checker.getTypeAtLocation(declaration);
    this.name = declaration.name!.text;
    this.ancestry = ancestryOf(checker, declaration);
    const reader = { ...outer, typeArguments: inheritedTypeArguments(checker, this.ancestry) };
    this.reader = reader;
    this.decorators = this.ancestry.flatMap((each) => dslDecorators(checker, each));
    for (const member of this.ancestry.flatMap((each) => each.members)) {
      const decorators = dslDecorators(checker, member);
      if (decorators.length === 0 || !ts.isMethodDeclaration(member)) continue;
      this.methods.set(member.name.getText(), { declaration: member, decorators });
    }

    const imported = reader.imports.resolve(this.type.symbol, true);
    if (imported === undefined) reportNotExported(reader, declaration, this.name);
    this.reference = [imported ?? this.name];
    const parameters = declaration.typeParameters ?? ts.factory.createNodeArray();
    const bracket = (pieces: Code[]): Code =>
      pieces.length === 0 ? [] : code`<${joinCode(pieces, ", ")}>`;
    this.typeParameters = bracket(parameters.map((each) => copyCode(reader, each)));
    this.typeArguments = bracket(parameters.map((each) => [each.name.text]));
    this.values = this.readValueTypes();
  }

  member(name: string): ts.Symbol | undefined {
    return this.reader.checker.getPropertyOfType(this.type, name);
  }

  method(name: string): Method | undefined {
    const member = this.member(name);
    return member && methodOf(this.reader.checker, member);
  }

  /** Writes the type of a member without naming it, for when its name cannot be imported. */
  memberType(name: string): Code {
    return code`${asType(this.reference)}${this.typeArguments}["${name}"]`;
  }

  /** The type of a `@NodeChild` that gives none: the language's base class of expressions. */
  defaultChildType(): ts.Type | undefined {
    const { checker } = this.reader;
    const isTyped = (each: ts.Node): boolean =>
      dslDecorators(checker, each).some(({ name }) => name === "TypeSystemReference");
    const start = Math.max(0, this.ancestry.findIndex(isTyped));
    const candidates = this.ancestry.slice(start).map((each) => checker.getTypeAtLocation(each));
    return candidates.find((type) => executeMethodsOf(checker, type).some(returnsValue));
  }

  private readValueTypes(): ValueTypes {
    const { reader } = this;
    const [argument] =
      this.decorators.findLast(({ name }) => name === "TypeSystemReference")?.args ?? [];
    if (argument === undefined) return new ValueTypes(reader, NO_TYPE_SYSTEM);
    const symbol = symbolAt(reader.checker, argument);
    const declaration = symbol?.valueDeclaration;
    if (declaration && isTypeSystem(reader.checker, declaration)) {
      return new ValueTypes(reader, readTypeSystem(reader, symbol));
    }
    const message = `${argument.getText()} is not a type system.`;
    reader.report("badTypeSystem", argument, message, "Name a class marked @TypeSystem.");
    return new ValueTypes(reader, NO_TYPE_SYSTEM);
  }
}

function inheritedTypeArguments(
  checker: ts.TypeChecker,
  ancestry: readonly ts.ClassLikeDeclaration[],
): Map<ts.Symbol, ts.Type> {
  const typeArguments = new Map<ts.Symbol, ts.Type>();
  for (const base of ancestry.flatMap(
    (each) => checker.getTypeAtLocation(each).getBaseTypes() ?? [],
  )) {
    const parameters = (base as ts.TypeReference).target?.typeParameters ?? [];
    const given = typeArgumentsOf(checker, base);
    for (const [index, { symbol }] of parameters.entries()) typeArguments.set(symbol, given[index]);
  }
  return typeArguments;
}

export function ancestryOf(
  checker: ts.TypeChecker,
  declaration: ts.ClassLikeDeclaration,
): ts.ClassLikeDeclaration[] {
  return lineage(checker, checker.getTypeAtLocation(declaration)).flatMap(
    (symbol) => symbol.declarations?.filter(ts.isClassLike) ?? [],
  );
}

export function isTypeSystem(checker: ts.TypeChecker, declaration: ts.Node): boolean {
  return dslDecorators(checker, declaration).some(({ name }) => name === "TypeSystem");
}
