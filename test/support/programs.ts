/** For tests that need another program. They are skipped without it, saying so, but not in CI. */
import { spawnSync } from "node:child_process";

function shouldRun(program: string, what: string) {
  const isInstalled = spawnSync(program, ["--version"]).error === undefined;
  if (isInstalled || process.env.CI === "true") return true;
  process.stderr.write(`Skipping ${what}: ${program} is not on the PATH.\n`);
  return false;
}

export function describeWith(program: string, title: string, body: () => void) {
  (shouldRun(program, `"${title}"`) ? describe : describe.skip)(title, body);
}

export function testWith(program: string) {
  return shouldRun(program, "some tests") ? test : test.skip;
}
