/**
 * Runs each program under `programs/` in every mode. Its `// expect:` comments give its output.
 * One marked `// repeatable` runs many times over, so that its straight-line code compiles.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MODES } from "perigord";
import { run } from "./support/run";

const DIRECTORY = join(__dirname, "programs");
const REPEATS = 12;

const files = readdirSync(DIRECTORY, { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".sl"),
);

describe.each(files)("%s", (file) => {
  let text = readFileSync(join(DIRECTORY, file), "utf8");
  let expected = Array.from(text.matchAll(/\/\/ expect: (.*)/g), ([, line]) => `${line}\n`).join(
    "",
  );
  if (text.includes("// repeatable")) {
    text = `${text.replace("function main(", "function once(")} function main() { ${"once();".repeat(REPEATS)} }`;
    expected = expected.repeat(REPEATS);
  }

  test.each(MODES)("%s", (mode) => {
    expect(expected).not.toBe("");
    expect(run(file, text, { mode, strict: true })).toBe(expected);
  });
});
