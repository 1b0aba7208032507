import { spawnSync } from "node:child_process";
import { join } from "node:path";

test("docs/api.md has every public name as it is now, with an example that type-checks", () => {
  const args = [join(__dirname, "../scripts/api-reference.js"), "--check"];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
