import { firstDifference, ModeComparison, Random } from "perigord/testing";

test("a seed always gives the same choices, and another seed others", () => {
  const choices = (seed) => {
    const random = new Random(seed);
    return Array.from({ length: 20 }, () => random.below(10));
  };
  expect(choices(7)).toEqual(choices(7));
  expect(choices(7)).not.toEqual(choices(8));
});

test("a difference is reported by its line", () => {
  expect(firstDifference("a\nb", "a")).toBe('line 2 of the output: expected "b", got nothing');
});

test("a comparison names the first mode or peer that differs or crashes", () => {
  const run = (program, { mode }) => {
    if (program === `crash in ${mode}`) throw new Error("crashed");
    return program === mode ? "odd" : "even";
  };
  const comparison = new ModeComparison(run, { peer: (program) => run(program, { mode: "peer" }) });
  const rivalFor = (program) => comparison.findDifference(program, 1)?.rival;
  expect(rivalFor("fine")).toBeUndefined();
  expect(rivalFor("deopt-stress")).toBe("deopt-stress");
  expect(rivalFor("peer")).toBe("peer");
  expect(rivalFor("crash in default")).toBe("default");
  expect(rivalFor("crash in no-compile")).toBe("no-compile");
  expect(comparison.findDifference("peer", 1, ["default"])).toBeUndefined();
});
