import { Comparison, COMPILED_MODES } from "../src/testing/random/differential";
import { PRELUDE } from "../src/testing/random/prelude";
import { randomProgram } from "../src/testing/random/program";
import { shrink } from "../src/testing/random/shrink";
import { testWithOracle } from "./oracle";

const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

test("random programs print the same in all modes", () => {
  const comparison = new Comparison();
  for (const seed of seeds(3)) {
    expect(comparison.findDifference(randomProgram(seed), seed, COMPILED_MODES)).toBeUndefined();
  }
  for (const count of Object.values(comparison.activity)) expect(count).toBeGreaterThan(20);
});

testWithOracle("random programs print what lua5.1 prints", () => {
  for (const seed of seeds(12)) {
    expect(new Comparison().findDifference(randomProgram(seed), seed, ["lua5.1"])).toBeUndefined();
  }
});

testWithOracle("a difference is found, and shrunk to the statements that make it", () => {
  const program = `${PRELUDE}n0 = 2\nif n0 then\n  g0 = 3\n  print(type(bit))\nelse\n  g1 = 4\nend\nprint(1)`;
  const differs = (text: string) =>
    new Comparison().findDifference(text, 1, ["lua5.1"]) !== undefined;
  expect(shrink(program, differs)).toBe(`${PRELUDE}if n0 then\n  print(type(bit))\nelse\nend`);
});
