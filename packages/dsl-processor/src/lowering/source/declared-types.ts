import type { PrimitiveType } from "perigord/compiler/ir";
import { ts } from "ts-morph";
import type { SourceProgram } from "./program";
import { hasModifier } from "./syntax";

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

  /** The members of a union, with each type parameter replaced by its constraint. */
  alternatives(type: ts.Type): readonly ts.Type[] {
    const isGeneric = (type.flags & (TypeFlags.Instantiable | TypeFlags.UnionOrIntersection)) !== 0;
    const bound = (isGeneric && this.checker.getBaseConstraintOfType(type)) || type;
    return bound.isUnion() ? bound.types : [bound];
  }

  /** `mixed` is a value that is primitive, but not always of the same one of these types. */
  primitiveOf(node: ts.Node): PrimitiveType | "mixed" | undefined {
    const kinds = this.alternatives(this.of(node)).map((type) => {
      const flags = partsOf(type).reduce((all, part) => all | part.flags, 0);
      return flags & NULLISH ? "mixed" : PRIMITIVES.find(([mask]) => flags & mask)?.[1];
    });
    if (kinds.includes(undefined)) return undefined;
    return kinds.every((kind) => kind === kinds[0]) ? kinds[0] : "mixed";
  }

  mayBeUndefined(type: ts.Type): boolean {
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
