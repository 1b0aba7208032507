/** Ranges delete overflow checks and comparisons, so each must hold every value that can occur. */
import fc from "fast-check";
import { applyOperator } from "perigord/ir";
import {
  coarsen,
  hull,
  magnitude,
  orderingOf,
  overlap,
  type Range,
  rangeOfResult,
  towardZero,
} from "../../src/graph/ranges";

const EDGES = [0, 2 ** 31, 2 ** 32, 2 ** 53, 2 ** 1000];
const wholeNumbers = fc.oneof(
  fc.maxSafeInteger(),
  fc
    .tuple(fc.constantFrom(...EDGES), fc.constantFrom(1, -1), fc.integer({ min: -2, max: 2 }))
    .map(([edge, sign, offset]) => sign * (edge + offset)),
);

/** A range, and a value in it that is often one of its ends. */
const samples = fc
  .tuple(fc.array(wholeNumbers, { minLength: 3, maxLength: 3 }), fc.nat(2))
  .map(([numbers, index]) => ({
    range: { min: Math.min(...numbers), max: Math.max(...numbers) },
    value: numbers[index],
  }));

function has(range: Range | undefined, value) {
  return (
    range === undefined || (Number.isInteger(value) && value >= range.min && value <= range.max)
  );
}

function forAllPairs(check) {
  fc.assert(fc.property(samples, samples, check), { seed: 1, numRuns: 1000 });
}

test.each(["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>", "~"] as const)(
  "the range of %s holds its result, whichever operands have ranges",
  (operator) =>
    forAllPairs((a, b) =>
      [a.range, undefined].every((left) =>
        [b.range, undefined].every((right) =>
          has(rangeOfResult(operator, left, right), applyOperator(operator, a.value, b.value)),
        ),
      ),
    ),
);

test("sums and products of small ranges are tight", () => {
  const a = { min: -2, max: 3 };
  const b = { min: 4, max: 5 };
  expect((["+", "-", "*"] as const).map((operator) => rangeOfResult(operator, a, b))).toEqual([
    { min: 2, max: 8 },
    { min: -7, max: -1 },
    { min: -10, max: 15 },
  ]);
});

test("a hull, a coarser range and a magnitude lose no value", () =>
  forAllPairs(
    (a, b) =>
      has(hull(a.range, b.range), a.value) &&
      has(hull(a.range, b.range), b.value) &&
      has(coarsen(a.range), a.value) &&
      Math.abs(a.value) <= magnitude(a.range),
  ));

test("an overlap has exactly the values of both ranges", () =>
  forAllPairs((a, b) => has(overlap(a.range, b.range), a.value) === has(b.range, a.value)));

test("a remainder lies toward zero from its dividend, within its divisor", () =>
  forAllPairs((a, b) => {
    fc.pre(b.value !== 0 && Number.isSafeInteger(magnitude(b.range)));
    return has(towardZero(a.range, magnitude(b.range) - 1), a.value % b.value);
  }));

test.each(["<", "<=", ">", ">="] as const)("the ordering of %s says what it does", (operator) => {
  for (const [a, b] of [0, 1, 2].map((a) => [a, 1])) {
    for (const outcome of [true, false]) {
      const { isSwapped, gap } = orderingOf(operator, outcome);
      const isOrdered = isSwapped ? b + gap <= a : a + gap <= b;
      expect(isOrdered).toBe(applyOperator(operator, a, b) === outcome);
    }
  }
});
