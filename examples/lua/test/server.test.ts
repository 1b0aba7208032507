import { execFileSync } from "node:child_process";
import { join } from "node:path";

test("the rule server answers every request, with runaway rules among them, and its heap stays flat", () => {
  const args = ["--expose-gc", join(__dirname, "../dist/server/load.js"), "--requests=4000"];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toMatch(
    /^4000 requests answered/m,
  );
});
