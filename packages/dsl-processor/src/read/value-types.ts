/** Turns the checker's types into nominal ones, and into run-time tests, under one type system. */
import { ts } from "ts-morph";
import { type Code, code, joinCode, parameterUse } from "../model/code";
import type { SourceType } from "../model/node";
import {
  ARRAY,
  covers,
  isStructural,
  mayOverlap,
  type NominalType,
  type TypeInfo,
} from "../model/types";
import { type Reader, reportNotExported } from "./reader";
import { nameType, typeArgumentsOf } from "./type-names";
import type { TypeCheck, TypeSystem } from "./type-system";

const { TypeFlags } = ts;
const VALUE = parameterUse(0);

const PRIMITIVES: readonly (readonly [name: string, whole: number, parts: number])[] = [
  ["number", TypeFlags.Number, TypeFlags.NumberLike],
  ["string", TypeFlags.String, TypeFlags.StringLike],
  ["bigint", TypeFlags.BigInt, TypeFlags.BigIntLike],
  ["boolean", TypeFlags.Boolean, TypeFlags.BooleanLike],
  ["symbol", TypeFlags.ESSymbol, TypeFlags.ESSymbolLike],
];

const identities = new WeakMap<object, number>();
let identityCount = 0;

function identityOf(object: ts.Type | ts.Symbol): number {
  if (!identities.has(object)) identities.set(object, identityCount++);
  return identities.get(object)!;
}

function membersOf(type: ts.Type): readonly ts.Type[] {
  if (type.flags & TypeFlags.Never) return [];
  return type.isUnion() ? type.types : [type];
}

type Test = Pick<SourceType, "test" | "narrows">;

export class ValueTypes {
  private readonly checker: ts.TypeChecker;

  constructor(
    private readonly reader: Reader,
    private readonly system: TypeSystem,
  ) {
    this.checker = reader.checker;
  }

  nominal(type: ts.Type): NominalType {
    return membersOf(type).flatMap((member) => {
      const isParameter = member.flags & TypeFlags.TypeParameter;
      const argument = isParameter ? this.reader.typeArguments?.get(member.symbol) : undefined;
      return argument === undefined ? [new Set(this.traitsOf(member))] : this.nominal(argument);
    });
  }

  /** `derived` is a way to write the type that needs no import of its own. */
  describe(type: ts.Type, derived: Code): TypeInfo {
    const { checker } = this;
    return {
      members: this.nominal(type),
      code: nameType(this.reader, type) ?? derived,
      get text() {
        return checker.typeToString(type);
      },
    };
  }

  /** TypeScript must accept the value, and a class must be matched by ancestry too. */
  fits(given: ts.Type, wanted: ts.Type): boolean {
    const { checker } = this;
    if (wanted.flags & TypeFlags.TypeParameter && given !== wanted) {
      const isOfMethod = !ts.isClassLike(wanted.symbol.declarations![0].parent);
      if (isOfMethod) return this.fits(given, wanted.getConstraint() ?? checker.getUnknownType());
    }
    if (!checker.isTypeAssignableTo(given, wanted)) return false;
    const accepted = this.nominal(wanted);
    const isUnknowable = (given.flags & (TypeFlags.Any | TypeFlags.TypeParameter)) !== 0;
    return isUnknowable || isStructural(accepted) || covers(accepted, this.nominal(given));
  }

  /** What a parameter accepts, and how to tell. No value passes the tests of two sources. */
  sourcesOf(type: ts.Type, info: TypeInfo, at: ts.Node): SourceType[] {
    const sources: SourceType[] = [{ type: info, ...this.testFor(type, at) }];
    for (const { from, to, method, declaration } of this.system.casts) {
      if (to !== type) continue;
      const source = this.describe(from, code`Parameters<typeof ${method}>[0]`);
      if (sources.some((earlier) => covers(earlier.type.members, source.members))) continue;
      const { test, narrows } = this.testFor(from, declaration.parameters[0]);
      const exclusions = sources
        .filter((earlier) => mayOverlap(earlier.type.members, source.members))
        .map((earlier) => code`!(${earlier.test})`);
      sources.push({
        type: source,
        test: joinCode([test, ...exclusions], " && "),
        narrows: narrows && exclusions.length === 0,
        cast: method,
      });
    }
    return sources;
  }

  private traitsOf(type: ts.Type): string[] {
    const { flags } = type;
    if (flags & (TypeFlags.Any | TypeFlags.Unknown)) return [];
    if (flags & (TypeFlags.Undefined | TypeFlags.Void)) return ["typeof undefined"];
    if (flags & TypeFlags.Null) return ["typeof null"];
    if (type.isIntersection()) return type.types.flatMap((part) => this.traitsOf(part));
    const itself = `type ${identityOf(type)}`;
    const [primitive, whole] = PRIMITIVES.find(([, , parts]) => flags & parts) ?? [];
    if (primitive !== undefined) {
      if (flags & whole!) return [`typeof ${primitive}`];
      const literal = this.literalOf(type);
      return [`typeof ${primitive}`, literal === undefined ? itself : `= ${literal}`];
    }
    if (flags & TypeFlags.TypeParameter) {
      const constraint = type.getConstraint();
      return [itself, ...(constraint && !constraint.isUnion() ? this.traitsOf(constraint) : [])];
    }
    // Type arguments count only where a @TypeCheck looks at them.
    const isRefined =
      typeArgumentsOf(this.checker, type).length > 0 && this.checkFor(type) !== undefined;
    const refinement = isRefined || this.checker.isTupleType(type) ? [itself] : [];
    if (this.checker.isArrayType(type) || this.checker.isTupleType(type)) {
      return [...ARRAY[0], ...refinement];
    }
    const declared = (type as ts.TypeReference).target ?? type;
    const inherited = (declared.getBaseTypes() ?? []).flatMap((base) => this.traitsOf(base));
    const symbol = this.classOf(type);
    if (symbol === undefined) return [itself, ...inherited];
    return ["typeof object", `class ${identityOf(symbol)}`, ...inherited, ...refinement];
  }

  private literalOf(type: ts.Type): string | undefined {
    if (type.isStringLiteral() || type.isNumberLiteral()) return JSON.stringify(type.value);
    const isLiteral = type.flags & (TypeFlags.Literal | TypeFlags.Undefined | TypeFlags.Null);
    return isLiteral ? this.checker.typeToString(type) : undefined;
  }

  /** Built-in classes such as `Map` are declared as an interface and a variable of one name. */
  private classOf(type: ts.Type): ts.Symbol | undefined {
    const symbol = type.getSymbol();
    if (!symbol || (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Anonymous) return undefined;
    if (symbol.flags & ts.SymbolFlags.Class) return symbol;
    const isBuiltIn =
      symbol.flags & ts.SymbolFlags.Interface &&
      symbol.flags & ts.SymbolFlags.Variable &&
      !["Object", "Number", "String", "Boolean"].includes(symbol.name) &&
      this.checker.getTypeOfSymbol(symbol).getConstructSignatures().length > 0;
    return isBuiltIn ? symbol : undefined;
  }

  private checkFor(type: ts.Type): TypeCheck | undefined {
    return this.system.checks.find((check) => check.type === type);
  }

  private testFor(type: ts.Type, at: ts.Node): Test {
    const remaining = new Set(membersOf(type));
    const take = (part: ts.Type): boolean =>
      membersOf(part).every((member) => remaining.has(member)) &&
      membersOf(part).every((member) => remaining.delete(member));
    const tests: Test[] = [];
    const exact = this.checkFor(type);
    for (const check of exact === undefined ? this.system.checks : [exact]) {
      if (!take(check.type)) continue;
      const test = code`${check.method}(${VALUE}${check.hasNarrowParameter ? " as never" : ""})`;
      tests.push({ test, narrows: !check.hasNarrowParameter });
    }
    if (take(this.checker.getBooleanType())) {
      tests.push({ test: code`typeof ${VALUE} === "boolean"`, narrows: true });
    }
    const builtIn = [...remaining].map((member) => this.builtInTest(member, at));
    tests.push(...builtIn.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)));
    if (tests.length <= 1) return tests[0] ?? this.builtInTest(type, at);
    const alternatives = tests.map(({ test }) => test);
    return { test: code`(${joinCode(alternatives, " || ")})`, narrows: false };
  }

  private builtInTest(type: ts.Type, at: ts.Node): Test {
    const [primitive] = PRIMITIVES.find(([, whole]) => type.flags & whole) ?? [];
    if (primitive) return { test: code`typeof ${VALUE} === "${primitive}"`, narrows: true };
    const literal = type.flags & TypeFlags.Void ? "undefined" : this.literalOf(type);
    if (literal) return { test: code`${VALUE} === ${literal}`, narrows: false };
    if (this.checker.isArrayType(type)) {
      const array = { kind: "fixed", name: "Array" } as const;
      return { test: code`${array}.isArray(${VALUE})`, narrows: false };
    }
    const symbol = this.classOf(type);
    const imported = symbol && this.reader.imports.resolve(symbol, true);
    if (symbol === undefined) {
      const name = this.checker.typeToString(type);
      this.reader.report(
        "uncheckableType",
        at,
        `Nothing tells at run time whether a value has the type ${name}.`,
        `Add \`@TypeCheck static isIt(value: unknown): value is ${name}\` to a @TypeSystem class, ` +
          "and name that class with @TypeSystemReference on the base node.",
      );
    } else if (imported === undefined) {
      reportNotExported(this.reader, at, symbol.name);
    }
    const narrows = typeArgumentsOf(this.checker, type).length === 0;
    return { test: code`${VALUE} instanceof ${imported ?? []}`, narrows };
  }
}
