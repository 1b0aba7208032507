/** Types delete checks, so each operation on them must keep every value that it should. */
import fc from "fast-check";
import {
  ALL_KINDS,
  contains,
  difference,
  intersection,
  Kind,
  type Type,
  typeOfValue,
  union,
} from "../../src/graph/types";

class Animal {}
class Dog extends Animal {}
class Cat extends Animal {}

const NUMBERS = [-3, -1, -0, 0, 1, 2, 3, 0.5, NaN, Infinity];
const OBJECTS = [new Animal(), new Dog(), new Cat(), [], Object.create(null)];
const VALUES = [undefined, null, true, 1n, "", Symbol(), () => {}, ...NUMBERS, ...OBJECTS];
const KINDS = new Map(Object.entries(Kind).map(([name, kind]) => [name.toLowerCase(), kind]));

/** The meaning of a type, written without the code under test. */
function has(type: Type, value: unknown): boolean {
  const word = value === null ? "null" : typeof value;
  if ((type.kinds & KINDS.get(word)) === 0) return false;
  if (typeof value === "number" && type.range !== undefined) {
    return Number.isInteger(value) && value >= type.range.min && value <= type.range.max;
  }
  if (word !== "object" || type.class === undefined) return true;
  return type.exact
    ? Object.getPrototypeOf(value) === type.class.prototype
    : value instanceof type.class;
}

const end = fc.integer({ min: -3, max: 3 });
const types: fc.Arbitrary<Type> = fc
  .tuple(
    fc.nat(ALL_KINDS),
    fc.constantFrom(undefined, Animal, Dog, Cat, Array),
    fc.boolean(),
    fc.option(fc.tuple(end, end), { nil: undefined, freq: 2 }),
  )
  .map(([kinds, bound, exact, ends]) => ({
    kinds,
    class: kinds & Kind.Object ? bound : undefined,
    exact: Boolean(kinds & Kind.Object && bound && exact),
    range:
      ends && kinds & Kind.Number ? { min: Math.min(...ends), max: Math.max(...ends) } : undefined,
  }));

function forAllPairs(check: (a: Type, b: Type, value: unknown) => boolean) {
  const holds = (a, b) => VALUES.every((value) => check(a, b, value));
  fc.assert(fc.property(types, types, holds), { seed: 1, numRuns: 1500 });
}

test("a value has its own type", () => {
  expect(VALUES.filter((value) => !has(typeOfValue(value), value))).toEqual([]);
});

test("a union has the values of both types, and contains both", () => {
  forAllPairs((a, b, value) => !(has(a, value) || has(b, value)) || has(union(a, b), value));
  forAllPairs((a, b) => contains(union(a, b), a) && contains(union(a, b), b));
});

test("an intersection has exactly the values that both types have", () =>
  forAllPairs(
    (a, b, value) => has(intersection(a, b), value) === (has(a, value) && has(b, value)),
  ));

test("a difference keeps every value that the second type lacks", () =>
  forAllPairs((a, b, value) => !has(a, value) || has(b, value) || has(difference(a, b), value)));

test("a type contains another only if it has all its values", () =>
  forAllPairs((a, b, value) => {
    const inner = { ...b, kinds: b.kinds & a.kinds };
    return !contains(a, inner) || !has(inner, value) || has(a, value);
  }));
