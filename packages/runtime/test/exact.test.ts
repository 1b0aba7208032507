import fc from "fast-check";
import {
  addExact,
  ArithmeticException,
  asInt,
  divideExact,
  isInt,
  multiplyExact,
  negateExact,
  normalizeInteger,
  remainderExact,
  subtractExact,
} from "perigord";

const MAX = Number.MAX_SAFE_INTEGER;
const near = (centre) => fc.integer({ min: -3, max: 0 }).map((offset) => centre + offset);
const magnitudes = fc.oneof(fc.nat(5), fc.nat(), fc.maxSafeNat(), near(2 ** 31 + 1), near(MAX));
const ints = fc
  .tuple(magnitudes, fc.boolean())
  .map(([n, isNegative]) => asInt(isNegative ? 0 - n : n));

test.each([
  ["addExact", addExact, (a, b) => a + b],
  ["subtractExact", subtractExact, (a, b) => a - b],
  ["multiplyExact", multiplyExact, (a, b) => a * b],
  ["divideExact", divideExact, (a, b) => (b === 0n ? undefined : a / b)],
  ["remainderExact", remainderExact, (a, b) => (b === 0n ? undefined : a % b)],
  ["negateExact", negateExact, (a) => -a],
])("%s agrees with bigint arithmetic, or throws", (_name, exact, model) => {
  const agrees = fc.property(ints, ints, (a, b) => {
    const result = model(BigInt(a), BigInt(b));
    const expected = result === undefined ? undefined : normalizeInteger(result);
    if (typeof expected === "number") expect(exact(a, b)).toBe(expected);
    else expect(() => exact(a, b)).toThrow(ArithmeticException);
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
});

test("an int is whole, safe and not -0", () => {
  expect([0, -MAX, MAX].every(isInt)).toBe(true);
  expect([-0, 0.5, MAX + 1, 1n, "1", NaN].some(isInt)).toBe(false);
});

test("normalizeInteger keeps a bigint only where no int would do", () => {
  expect(normalizeInteger(BigInt(-MAX))).toBe(-MAX);
  expect(normalizeInteger(BigInt(MAX) + 1n)).toBe(2n ** 53n);
});
