import fc from "fast-check";
import { cos, exp, log, pow, sin } from "perigord/runtime";

/** How many doubles apart two are. */
function distance(a, b) {
  if (Object.is(a, b)) return 0;
  const [x, y] = new BigInt64Array(Float64Array.of(a, b).buffer);
  return Math.abs(Number(x - y));
}

const SIZES = [
  0,
  5e-324,
  1e-310,
  1e-20,
  0.5,
  1,
  2,
  2.5,
  3,
  709.78,
  745.1,
  750,
  2e8,
  2 ** 53 - 1,
  2 ** 64,
  1e300,
];
const SPECIAL = [NaN, ...[...SIZES, Number.MAX_VALUE, Infinity].flatMap((x) => [x, -x])];
const uniform = (reach) => fc.integer().map((n) => (n / 2 ** 31) * reach);
const number = fc.oneof(fc.double(), uniform(2), uniform(760), uniform(4e8));

test.each([exp, log, sin, cos].map((fn) => [fn.name, fn] as const))(
  "%s is next to Math's",
  (name, fn) => {
    const isNear = (x) => distance(fn(x), Math[name](x)) <= 1;
    expect(SPECIAL.filter((x) => !isNear(x))).toEqual([]);
    fc.assert(fc.property(number, isNear), { seed: 1, numRuns: 5000 });
  },
);

test("pow is next to Math's", () => {
  const isNear = (x, y) => distance(pow(x, y), Math.pow(x, y)) <= 1;
  expect(SPECIAL.flatMap((x) => SPECIAL.filter((y) => !isNear(x, y)).map((y) => [x, y]))).toEqual(
    [],
  );
  const exponent = fc.oneof(uniform(3), uniform(1000), fc.integer({ min: -40, max: 40 }));
  fc.assert(fc.property(number, exponent, isNear), { seed: 1, numRuns: 10_000 });
});

test("a power that is a double comes out exactly", () => {
  for (let base = 2; base < 200; base++) {
    for (let n = 1, power = base; power < 2 ** 53; n++, power *= base)
      expect(pow(base, n)).toBe(power);
    expect(pow(base * base, 0.5)).toBe(base);
  }
  for (let n = -1074, power = 5e-324; n < 1024; n++, power *= 2) expect(pow(2, n)).toBe(power);
  expect([exp(0), exp(1), log(1), log(Math.E), cos(0), cos(Math.PI)]).toEqual([
    1,
    Math.E,
    0,
    1,
    1,
    -1,
  ]);
});

test("arguments close to a multiple of pi/2 keep their precision", () => {
  for (const k of [1, 2, 29, 204_551, 9_206_271, 120_000_000, 1e15]) {
    const x = (k * Math.PI) / 2;
    expect(
      Math.max(distance(sin(x), Math.sin(x)), distance(cos(x), Math.cos(x))),
    ).toBeLessThanOrEqual(1);
  }
});
