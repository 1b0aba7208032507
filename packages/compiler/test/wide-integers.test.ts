import fc from "fast-check";
import { WIDE_LIMIT, wideQuotient, wideRemainder, wideValue } from "../src/support/wide-integers";

const ints = fc
  .tuple(fc.maxSafeInteger(), fc.nat(53), fc.boolean())
  .map(
    ([n, shift, isRound]) =>
      (isRound
        ? Math.sign(n) * 2 ** (52 - shift / 2 - (shift % 2) / 2)
        : Math.trunc(n / 2 ** shift)) + 0,
  );

test("an approximation and its low bits give what bigints give", () => {
  const agrees = fc.property(ints, ints, ints, ints, (a, b, c, divisor) => {
    fc.pre(divisor !== 0 && Math.abs(a * b) + Math.abs(c) < WIDE_LIMIT);
    const exact = BigInt(a) * BigInt(b) + BigInt(c);
    const wide = [a * b + c, (Math.imul(a, b) + (c | 0)) | 0] as const;
    expect([
      wideValue(...wide),
      wideQuotient(...wide, divisor),
      wideRemainder(...wide, divisor),
    ]).toEqual([exact, exact / BigInt(divisor), exact % BigInt(divisor)].map(Number));
  });
  fc.assert(agrees, { seed: 1, numRuns: 10_000 });
});
