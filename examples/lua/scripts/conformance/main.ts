/**
 * `npm run conformance:lua -- --dir=DIR [--only=TEXT] [--mode=MODE]` runs other people's tests in
 * every mode. DIR holds clones of the repositories in suites.ts. A run passes if it ends with
 * status 0 and prints what lua5.1 prints for the same files.
 */
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type Mode, MODES } from "perigord";
import { pathOption, readOptions, refuse } from "perigord/bench";
import { HOME } from "../home";
import { type Case, type Cut, type Suite, SUITES } from "./suites";

const TIME_LIMIT_MS = 300_000;

type Outcome = { readonly lines: string[] } | { readonly problem: string };

function run(command: readonly string[], folder: string, suite: Suite, test: Case): Outcome {
  const { status, stdout, stderr, error } = spawnSync(
    command[0],
    [...command.slice(1), ...test.args],
    {
      cwd: join(folder, suite.workingFolder ?? ""),
      env: { ...process.env, LUA_PATH: `${suite.luaPath ?? "./?.lua"};${HOME}/conformance/?.lua` },
      encoding: "latin1",
      input: "",
      maxBuffer: Infinity,
      timeout: TIME_LIMIT_MS,
    },
  );
  if (status !== 0)
    return { problem: error?.message ?? `status ${status}: ${(stderr || stdout).slice(-600)}` };
  return { lines: stdout.split("\n").map((line) => (suite.varying?.test(line) ? "" : line)) };
}

function findProblem(actual: Outcome, expected: Outcome): string | undefined {
  if ("problem" in expected) return `lua5.1 itself fails, with ${expected.problem}`;
  if ("problem" in actual) return actual.problem;
  const longer = actual.lines.length > expected.lines.length ? actual.lines : expected.lines;
  const line = longer.findIndex((_, index) => actual.lines[index] !== expected.lines[index]);
  return line < 0
    ? undefined
    : `line ${line + 1} is "${actual.lines[line]}", not "${expected.lines[line]}"`;
}

/** Lines are blanked, so that the others keep their numbers. */
function cut(folder: string, { file, part }: Cut): void {
  const path = join(folder, file);
  const text = readFileSync(path, "latin1");
  const rest =
    part instanceof RegExp
      ? text.replace(part, "")
      : text
          .split("\n")
          .fill("", part[0] - 1, part[1])
          .join("\n");
  writeFileSync(path, rest, "latin1");
}

function listExclusions({ skipped = {}, cuts = [] }: Suite): void {
  for (const [files, reason] of Object.entries(skipped))
    console.log(`  without ${files}: ${reason}`);
  for (const { file, part, reason } of cuts) {
    console.log(
      `  without ${part instanceof RegExp ? part : `lines ${part.join("-")}`} of ${file}: ${reason}`,
    );
  }
}

function passes(original: string, suite: Suite, test: Case, modes: readonly Mode[]): boolean {
  // The tests write files, so they run in a copy.
  const folder = mkdtempSync(join(tmpdir(), "lua-conformance-"));
  try {
    cpSync(original, folder, { recursive: true, filter: (path) => basename(path) !== ".git" });
    if (suite.emptyFolder !== undefined)
      mkdirSync(join(folder, suite.emptyFolder), { recursive: true });
    for (const each of suite.cuts ?? []) cut(folder, each);
    const expected = run(["lua5.1"], folder, suite, test);
    const failed = modes.filter((mode) => {
      const flags = mode === "default" ? ["--strict"] : ["--strict", `--${mode}`];
      const actual = run(
        [process.execPath, join(HOME, "bin", "lua"), ...flags],
        folder,
        suite,
        test,
      );
      const problem = findProblem(actual, expected);
      if (problem !== undefined) console.log(`  FAIL ${test.name} (${mode}): ${problem}`);
      return problem !== undefined;
    });
    return failed.length === 0;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const options = readOptions({
  dir: { type: "string" },
  only: { type: "string" },
  mode: { type: "string" },
});
const directory = pathOption(
  options.dir ?? refuse("Give the folder that holds the clones as --dir=DIR."),
);
const modes = MODES.filter((mode) => mode === (options.mode ?? mode));
if (modes.length === 0) refuse(`--mode takes one of ${MODES.join(", ")}.`);

let total = 0;
for (const suite of SUITES) {
  const cases = suite.cases.filter(({ name }) =>
    `${suite.repository}/${name}`.includes(options.only ?? ""),
  );
  if (cases.length === 0) continue;
  const original = join(directory, basename(suite.repository));
  if (!existsSync(original)) {
    console.log(`${suite.repository}: not run, since there is no ${original}`);
    continue;
  }
  console.log(suite.repository);
  listExclusions(suite);
  const passed = cases.filter((test) => passes(original, suite, test, modes)).length;
  console.log(`  ${passed} of ${cases.length} pass in ${modes.join(", ")}`);
  if (passed < cases.length) process.exitCode = 1;
  total += cases.length;
}
if (total === 0) refuse("No test was run.");
