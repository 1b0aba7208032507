/** What the compiler knows about a value: the kinds it may have and, for an object, its class. */
import { hull, isWithin, overlap, type Range } from "./ranges";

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
  /** If the value is a number, it is a whole one in this range. */
  readonly range: Range | undefined;
}

/** One object for each set of kinds, so that types with no class and no range compare by identity. */
const PLAIN_TYPES: readonly Type[] = Array.from({ length: ALL_KINDS + 1 }, (_, kinds) => ({
  kinds,
  class: undefined,
  exact: false,
  range: undefined,
}));

export function ofKinds(kinds: number): Type {
  return PLAIN_TYPES[kinds];
}

export function ofClass(type: Class, exact: boolean): Type {
  return { kinds: Kind.Object, class: type, exact, range: undefined };
}

export function ofRange(range: Range): Type {
  return withRange(ofKinds(Kind.Number), range);
}

export function withRange(type: Type, range: Range | undefined): Type {
  if ((type.kinds & Kind.Number) === 0) range = undefined;
  if (range === type.range) return type;
  const isPlain = range === undefined && type.class === undefined;
  return isPlain
    ? ofKinds(type.kinds)
    : { kinds: type.kinds, class: type.class, exact: type.exact, range };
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
  if (Number.isInteger(value)) return ofRange({ min: value as number, max: value as number });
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
  if (outer === inner) return true;
  const isInRange =
    outer.range === undefined || !(inner.kinds & Kind.Number) || isWithin(inner.range, outer.range);
  return isInRange && hasOnly(inner, outer.kinds) && classContains(outer, inner);
}

function withKinds(type: Type, kinds: number): Type {
  if (kinds === type.kinds) return type;
  const hasClass = type.class !== undefined && (kinds & Kind.Object) !== 0;
  const bare = hasClass
    ? { kinds, class: type.class, exact: type.exact, range: undefined }
    : ofKinds(kinds);
  return withRange(bare, type.range);
}

export function union(a: Type, b: Type): Type {
  const kinds = a.kinds | b.kinds;
  const wider = [a, b].find(
    (type) => type.kinds & Kind.Object && classContains(type, type === a ? b : a),
  );
  let range = a.kinds & Kind.Number ? a.range : b.range;
  if (a.kinds & b.kinds & Kind.Number) range = a.range && b.range && hull(a.range, b.range);
  return withRange(wider === undefined ? ofKinds(kinds) : withKinds(wider, kinds), range);
}

export function intersection(a: Type, b: Type): Type {
  const kinds = a.kinds & b.kinds;
  const narrower = classContains(b, a) ? a : classContains(a, b) ? b : undefined;
  // Classes have one superclass, so if neither contains the other they are disjoint.
  const type = narrower === undefined ? ofKinds(kinds & ~Kind.Object) : withKinds(narrower, kinds);
  return withRange(type, a.range && b.range ? overlap(a.range, b.range) : (a.range ?? b.range));
}

/** The values of `type` that do not have type `removed`, as nearly as a type can say. */
export function difference(type: Type, removed: Type): Type {
  let gone = removed.kinds;
  if (!classContains(removed, type)) gone &= ~Kind.Object;
  if (removed.range !== undefined && !isWithin(type.range, removed.range)) gone &= ~Kind.Number;
  return withKinds(type, type.kinds & ~gone);
}
