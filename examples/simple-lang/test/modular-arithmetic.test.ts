/** The compiler rewrites expressions over big integers, so they are checked against bigints. */
import fc from "fast-check";
import { MODES } from "perigord";
import "../src";
import { run } from "./support/run";

const naturals = fc
  .tuple(fc.bigInt(0n, 2n ** 70n), fc.bigInt(0n, 70n))
  .map(([n, shift]) => n >> shift);
const integers = fc.oneof(
  { arbitrary: naturals, weight: 5 },
  { arbitrary: naturals.map((n) => -n), weight: 1 },
);
const powers = fc.constantFrom(1n, 31n, 32n, 48n, 53n, 63n, 64n, 65n).map((bits) => 1n << bits);
const moduli = fc.oneof(
  powers,
  powers,
  integers.filter((n) => n !== 0n),
);

const FORMS: [string, (...operands: bigint[]) => bigint][] = [
  ["(x * A + C) % M", (x, a, c, m) => (x * a + c) % m],
  ["mod((x + i) * A - C, M) + i", (x, a, c, m, i) => (((x + i) * a - c) % m) + i],
  ["mod(x * x + C, m)", (x, _, c, m) => (x * x + c) % m],
  ["(x * A + C) / M % 1000003 * i", (x, a, c, m, i) => (((x * a + c) / m) % 1000003n) * i],
];

test("generators and hashes give what bigints give, in every mode", () => {
  const agrees = fc.property(
    fc.constantFrom(...FORMS),
    integers,
    integers,
    integers,
    moduli,
    ([form, model], seed, a, c, m) => {
      const step = form.replace("A", `(${a})`).replace("C", `(${c})`).replace("M", `(${m})`);
      const program = `
      function mod(a, b) { return a - a / b * b; }
      function generate(x, m) {
        i = 0;
        while (i < 300) { x = ${step}; i = i + 1; }
        return x;
      }
      function main() {
        round = 0;
        while (round < 6) { println(generate(${seed} - round * round, ${m})); round = round + 1; }
      }`;
      let expected = "";
      for (let round = 0n; round < 6n; round++) {
        let x = seed - round * round;
        for (let i = 0n; i < 300n; i++) x = model(x, a, c, m, i);
        expected += `${x}\n`;
      }
      for (const mode of MODES)
        expect(run("modular.sl", program, { mode, strict: true })).toBe(expected);
    },
  );
  fc.assert(agrees, { seed: 1, numRuns: 60 });
});
