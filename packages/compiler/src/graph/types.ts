/** What the compiler knows about a value: the kinds it may have and, for an object, its class. */

export const Kind = {
  Undefined: 1,
  Null: 2,
  Boolean: 4,
  Number: 8,
  BigInt: 16,
  String: 32,
  Symbol: 64,
  Function: 128,
  Object: 256,
} as const;

export const NULLISH = Kind.Undefined | Kind.Null;
export const REFERENCE = Kind.Function | Kind.Object;
export const ALL_KINDS = 511;

export type Class = abstract new (...args: never[]) => unknown;

export interface Type {
  /** A set of `Kind` bits. With none, no value has this type. */
  readonly kinds: number;
  /** If the value is of kind `Object`, it is an instance of this class. */
  readonly class: Class | undefined;
  /** ...and not of a subclass. */
  readonly exact: boolean;
}

const PLAIN_TYPES: Type[] = [];

export function ofKinds(kinds: number): Type {
  return (PLAIN_TYPES[kinds] ??= { kinds, class: undefined, exact: false });
}

export function ofClass(type: Class, exact: boolean): Type {
  return { kinds: Kind.Object, class: type, exact };
}

export const ANY = ofKinds(ALL_KINDS);
export const NEVER = ofKinds(0);
export const BOOLEAN = ofKinds(Kind.Boolean);
export const NUMBER = ofKinds(Kind.Number);
export const BIGINT = ofKinds(Kind.BigInt);
export const STRING = ofKinds(Kind.String);

/** The kinds for which `typeof` gives each word. */
export const KINDS_BY_TYPEOF: ReadonlyMap<unknown, number> = new Map([
  ["undefined", Kind.Undefined],
  ["boolean", Kind.Boolean],
  ["number", Kind.Number],
  ["bigint", Kind.BigInt],
  ["string", Kind.String],
  ["symbol", Kind.Symbol],
  ["function", Kind.Function],
  ["object", Kind.Object | Kind.Null],
]);

export function typeOfValue(value: unknown): Type {
  if (value === null) return ofKinds(Kind.Null);
  if (typeof value !== "object") return ofKinds(KINDS_BY_TYPEOF.get(typeof value)!);
  const prototype: { constructor?: Class } | null = Object.getPrototypeOf(value);
  const owner = prototype?.constructor;
  return owner?.prototype === prototype ? ofClass(owner!, true) : ofKinds(Kind.Object);
}

export function hasOnly(type: Type, kinds: number): boolean {
  return (type.kinds & ~kinds) === 0;
}

function isSubclass(sub: Class, base: Class): boolean {
  return sub === base || sub.prototype instanceof base;
}

/** Whether every object of type `inner` meets the class bound of `outer`. */
function classContains(outer: Type, inner: Type): boolean {
  if (outer.class === undefined || (inner.kinds & Kind.Object) === 0) return true;
  if (inner.class === undefined) return false;
  return outer.exact
    ? inner.exact && inner.class === outer.class
    : isSubclass(inner.class, outer.class);
}

/** Whether every value of type `inner` has type `outer`. */
export function contains(outer: Type, inner: Type): boolean {
  return outer === inner || (hasOnly(inner, outer.kinds) && classContains(outer, inner));
}

function withKinds(type: Type, kinds: number): Type {
  if (kinds === type.kinds) return type;
  const hasClass = type.class !== undefined && (kinds & Kind.Object) !== 0;
  return hasClass ? { kinds, class: type.class, exact: type.exact } : ofKinds(kinds);
}

export function union(a: Type, b: Type): Type {
  const kinds = a.kinds | b.kinds;
  if ((a.kinds & Kind.Object) !== 0 && classContains(a, b)) return withKinds(a, kinds);
  if ((b.kinds & Kind.Object) !== 0 && classContains(b, a)) return withKinds(b, kinds);
  return ofKinds(kinds);
}

export function intersection(a: Type, b: Type): Type {
  const kinds = a.kinds & b.kinds;
  if (classContains(b, a)) return withKinds(a, kinds);
  if (classContains(a, b)) return withKinds(b, kinds);
  return ofKinds(kinds & ~Kind.Object); // Classes have one superclass, so these two are disjoint.
}

/** The values of `type` that do not have type `removed`, as nearly as a type can say. */
export function difference(type: Type, removed: Type): Type {
  const gone = classContains(removed, type) ? removed.kinds : removed.kinds & ~Kind.Object;
  return withKinds(type, type.kinds & ~gone);
}
