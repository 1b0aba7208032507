/** `npm run upstream -- --dir=DIR` runs `language/tests` of graalvm/simplelanguage in all modes. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Mode, MODES } from "perigord";
import { readArguments, refuse } from "perigord/bench";
import { firstDifference } from "perigord/testing";
import { slArguments } from "../test/support/executable";

const SKIPPED = new Map([
  ["CreateContext.sl", "needs Java"],
  ["ParseError01.sl", "expects ANTLR's wording"],
  ["ParseError02.sl", "expects ANTLR's wording"],
]);

function passes(file: string, mode: Mode): boolean {
  const expected = readFileSync(file.replace(/\.sl$/, ".output"), "utf8").replaceAll("\r\n", "\n");
  const { stdout, stderr } = spawnSync(process.execPath, slArguments(mode, "--strict", file), {
    encoding: "utf8",
  });
  // Upstream's files have no line break after an error message.
  const actual = stdout + (expected.endsWith("\n") ? stderr : stderr.replace(/\n$/, ""));
  if (actual !== expected)
    console.log(`FAIL ${basename(file)} (${mode}): ${firstDifference(expected, actual)}`);
  return actual === expected;
}

const { values } = readArguments({ options: { dir: { type: "string" } } });
const directory = values.dir ?? refuse("Give the location of language/tests as --dir=DIR.");
const files = readdirSync(directory, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".sl") && !SKIPPED.has(basename(name)))
  .map((name) => join(directory, name))
  .sort();
if (files.length === 0) refuse(`There are no programs in ${directory}.`);

for (const [name, reason] of SKIPPED) console.log(`skipping ${name}: it ${reason}`);
for (const mode of MODES) {
  const passed = files.filter((file) => passes(file, mode)).length;
  console.log(`${mode}: ${passed} of ${files.length} match`);
  if (passed < files.length) process.exitCode = 1;
}
