import { COMPILED_MODES, ModeComparison, shrink } from "../src/testing/differential";
import { randomProgram } from "../src/testing/random-program";

const PROGRAMS = 200;
const BATCH = 25;

const firstSeeds = Array.from({ length: PROGRAMS / BATCH }, (_, index) => 1 + index * BATCH);

test.each(firstSeeds)(`all modes agree on the ${BATCH} programs from seed %d on`, (firstSeed) => {
  const comparison = new ModeComparison();
  for (let seed = firstSeed; seed < firstSeed + BATCH; seed++) {
    const difference = comparison.findDifference(randomProgram(seed), seed);
    expect({ seed, difference }).toEqual({ seed, difference: undefined });
  }
  const { activity } = comparison;
  for (const mode of COMPILED_MODES) {
    expect(activity[mode].compilations).toBeGreaterThan(BATCH);
    expect(activity[mode].exits).toBeGreaterThan(BATCH / 2);
  }
  expect(activity["deopt-stress"].forcedExits).toBeGreaterThan(BATCH);
  expect(activity["no-compile"].compilations).toBe(0);
});

test("a seed always gives the same program, and another seed another", () => {
  expect(randomProgram(7)).toBe(randomProgram(7));
  expect(randomProgram(7)).not.toBe(randomProgram(8));
});

test("shrinking keeps only what the failure needs", () => {
  const text = ["f() {", "a;", "if {", "b;", "}", "if {", "bug;", "c;", "}", "}"].join("\n");
  expect(shrink(text, (shorter) => shorter.includes("bug"))).toBe("f() {\nif {\nbug;\n}\n}");
});
