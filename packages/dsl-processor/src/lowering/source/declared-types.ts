import type { PrimitiveType } from "perigord/ir";
import { ts } from "ts-morph";
import type { SourceProgram } from "./program";
import { hasModifier, isConst, isStatic, thisContainer } from "./syntax";

const { TypeFlags } = ts;

const PRIMITIVES: readonly (readonly [ts.TypeFlags, PrimitiveType])[] = [
  [TypeFlags.NumberLike, "number"],
  [TypeFlags.StringLike, "string"],
  [TypeFlags.BooleanLike, "boolean"],
  [TypeFlags.BigIntLike, "bigint"],
];
const NULLISH = TypeFlags.Undefined | TypeFlags.Null | TypeFlags.Void;
const TYPED_ARRAY = /^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/;

/** What the declared types promise about values. Lowering trusts them. */
export class DeclaredTypes {
  private readonly checker: ts.TypeChecker;

  /** `accessorNames` are those of all getters and setters in the project. */
  constructor(
    private readonly source: SourceProgram,
    private readonly accessorNames: ReadonlySet<string>,
  ) {
    this.checker = source.checker;
  }

  of(node: ts.Node): ts.Type {
    return this.checker.getTypeAtLocation(node);
  }

  /** The type of an expression whose property `name` is used. */
  ofHolder(node: ts.Expression, name: string): ts.Type {
    const declared = this.withoutNarrowing(node);
    return declared?.getProperty(name) === undefined ? this.of(node) : declared;
  }

  /** The members of a union, with each type parameter replaced by its constraint. */
  alternatives(type: ts.Type): readonly ts.Type[] {
    const isGeneric = (type.flags & (TypeFlags.Instantiable | TypeFlags.UnionOrIntersection)) !== 0;
    const bound = (isGeneric && this.checker.getBaseConstraintOfType(type)) || type;
    return bound.isUnion() ? bound.types : [bound];
  }

  /** `mixed` is a value that is primitive, but not always of the same one of these types. */
  primitiveOf(node: ts.Node): PrimitiveType | "mixed" | undefined {
    const declared = this.withoutNarrowing(node);
    const kind = declared && this.primitiveKind(declared);
    return kind === undefined || kind === "mixed" ? this.primitiveKind(this.of(node)) : kind;
  }

  primitiveResultOf({ type }: ts.SignatureDeclaration): PrimitiveType | undefined {
    const kind = type && this.primitiveKind(this.checker.getTypeFromTypeNode(type));
    return kind === "mixed" ? undefined : kind;
  }

  mayBeUndefined(name: ts.Expression): boolean {
    const type = this.withoutNarrowing(name) ?? this.of(name);
    const mask = TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Any | TypeFlags.Unknown;
    return this.alternatives(type).some(({ flags }) => flags & mask);
  }

  /** An array or a tuple, and no subclass. */
  isArray(type: ts.Type): boolean {
    return this.isAlways(type, (part) => this.isPlainArray(part));
  }

  /** Whether iterating over it is the same as indexing it up to its length. */
  isIndexable(type: ts.Type): boolean {
    return this.isAlways(type, (part) => {
      const declaration = part.getSymbol()?.valueDeclaration;
      const isBuiltIn = declaration !== undefined && this.source.isBuiltIn(declaration);
      return this.isPlainArray(part) || (isBuiltIn && TYPED_ARRAY.test(part.symbol.name));
    });
  }

  /** The declarations of a property; none if the type does not list it. */
  declarationsOf(type: ts.Type, name: string): ts.Declaration[] {
    return this.present(type).flatMap(
      (each) => this.checker.getApparentType(each).getProperty(name)?.declarations ?? [],
    );
  }

  /** The name of the one class that values of the type have: an author's, `Array` or `String`. */
  classNameOf(type: ts.Type): string | undefined {
    if (this.isArray(type)) return "Array";
    if (this.primitiveKind(type) === "string") return "String";
    const [only, other] = this.present(type);
    const declaration = other === undefined ? only?.getSymbol()?.valueDeclaration : undefined;
    return declaration && ts.isClassDeclaration(declaration) ? declaration.name?.text : undefined;
  }

  /** Whether nothing is known about the type's properties. */
  isUntyped(type: ts.Type): boolean {
    return (type.flags & TypeFlags.Any) !== 0;
  }

  /** The names that a computed key may be; none for an index, `undefined` if the type hides them. */
  keyNames(key: ts.Expression): string[] | undefined {
    const type = this.of(key);
    const isGeneric = type.flags & (TypeFlags.TypeParameter | TypeFlags.Index | TypeFlags.Any);
    if (isGeneric && this.primitiveOf(key) !== "number") return undefined;
    return this.alternatives(type).flatMap((each) => (each.isStringLiteral() ? [each.value] : []));
  }

  mayBeAccessor(name: string, declarations: readonly ts.Declaration[]): boolean {
    return declarations.some((declaration) => {
      if (ts.isAccessor(declaration) || ts.isAutoAccessorPropertyDeclaration(declaration)) {
        return true;
      }
      // An interface or an abstract field leaves open how the property is implemented.
      const isOpen =
        ts.isPropertySignature(declaration) || hasModifier(declaration, ts.ModifierFlags.Abstract);
      return isOpen && this.accessorNames.has(name) && !this.source.isBuiltIn(declaration);
    });
  }

  /** How many arguments a class takes at most; `undefined` if there is no limit. */
  constructorArity(expression: ts.Expression): number | undefined {
    const signatures = this.of(expression).getConstructSignatures();
    const lists = signatures.map(({ declaration }) => [...(declaration?.parameters ?? [])]);
    const hasRest = lists.flat().some((parameter) => ts.isRestParameter(parameter));
    return hasRest || lists.length === 0 ? undefined : Math.max(...lists.map((it) => it.length));
  }

  /**
   * The declared type of `this`, a name or a path from one. Narrowing takes most of the checker's
   * time, and matters only where this type does not answer the question.
   */
  withoutNarrowing(node: ts.Node): ts.Type | undefined {
    let symbol: ts.Symbol | undefined;
    if (node.kind === ts.SyntaxKind.ThisKeyword) {
      const member = thisContainer(node);
      const isInstance =
        ts.isClassElement(member) && ts.isClassLike(member.parent) && !isStatic(member);
      symbol = isInstance ? this.of(member.parent).getSymbol() : undefined;
      return symbol && this.checker.getDeclaredTypeOfSymbol(symbol);
    }
    if (ts.isIdentifier(node)) symbol = this.source.symbolAt(node);
    if (ts.isPropertyAccessExpression(node)) {
      symbol = this.withoutNarrowing(node.expression)?.getProperty(node.name.text);
    }
    return symbol && (this.constructedType(symbol) ?? this.checker.getTypeOfSymbol(symbol));
  }

  /** For `const x = new C(...)` the class says enough, and spares inferring its type arguments. */
  private constructedType(variable: ts.Symbol): ts.Type | undefined {
    const declaration = this.source.declarationOfSymbol(variable);
    if (!declaration || !ts.isVariableDeclaration(declaration) || !isConst(declaration)) return;
    const { initializer } = declaration;
    if (!initializer || !ts.isNewExpression(initializer)) return undefined;
    const name = this.source.symbolAt(initializer.expression);
    const symbol = name && this.source.resolve(name);
    const isClass = symbol !== undefined && symbol.flags & ts.SymbolFlags.Class;
    return isClass ? this.checker.getDeclaredTypeOfSymbol(symbol) : undefined;
  }

  private primitiveKind(type: ts.Type): PrimitiveType | "mixed" | undefined {
    const kinds = this.alternatives(type).map((each) => {
      const flags = partsOf(each).reduce((all, part) => all | part.flags, 0);
      return flags & NULLISH ? "mixed" : PRIMITIVES.find(([mask]) => flags & mask)?.[1];
    });
    if (kinds.includes(undefined)) return undefined;
    return kinds.every((kind) => kind === kinds[0]) ? kinds[0] : "mixed";
  }

  private isPlainArray(type: ts.Type): boolean {
    return this.checker.isArrayType(type) || this.checker.isTupleType(type);
  }

  /** Using `null` or `undefined` as an object throws a `TypeError` however it is lowered. */
  private present(type: ts.Type): ts.Type[] {
    return this.alternatives(type).filter(({ flags }) => !(flags & NULLISH));
  }

  private isAlways(type: ts.Type, test: (part: ts.Type) => boolean): boolean {
    const alternatives = this.present(type);
    return alternatives.length > 0 && alternatives.every((each) => partsOf(each).some(test));
  }
}

function partsOf(type: ts.Type): readonly ts.Type[] {
  return type.isIntersection() ? type.types : [type];
}
