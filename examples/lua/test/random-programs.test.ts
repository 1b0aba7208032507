import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { newComparison } from "./support/random/differential";
import { PRELUDE } from "./support/random/prelude";
import { shrinkAfterPrelude } from "./support/random/shrink";
import { testWithOracle } from "./oracle";

test("random programs print the same in all modes, and in lua5.1 if it is installed", () => {
  const script = join(__dirname, "../dist/scripts/fuzz.js");
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [script, "--count=100", "--brief"],
    {
      encoding: "utf8",
    },
  );
  expect(stderr).toMatch(/^100 programs agree/);
  // Its compilations, exits and forced exits.
  expect(stdout).toMatch(/deopt-stress\D+\d\d+\D+[1-9]\d*\D+\d\d+/);
  expect(status).toBe(0);
});

testWithOracle("a difference is found, and shrunk to the statements that make it", () => {
  const program = `${PRELUDE}n0 = 2\nif n0 then\n  g0 = 3\n  print(type(bit))\nelse\n  g1 = 4\nend\nprint(1)`;
  const differs = (text: string) =>
    newComparison().findDifference(text, 1, ["lua5.1"]) !== undefined;
  expect(shrinkAfterPrelude(program, differs)).toBe(
    `${PRELUDE}if n0 then\n  print(type(bit))\nelse\nend`,
  );
});
