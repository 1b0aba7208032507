/** Follows docs/tutorial.md in a new project, and holds each command to the output shown there. */
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testCommonTools } from "../tools/common";
import { patternFor, readSections, type Step } from "./page";

const ROOT = join(__dirname, "../..");
const sections = readSections(fs.readFileSync(join(ROOT, "docs/tutorial.md"), "utf8"));
const home = fs.mkdtempSync(join(tmpdir(), "perigord tutorial "));
const project = join(home, "calc");

beforeAll(() => {
  const command = join(ROOT, "dist/cli/main.js");
  execFileSync(process.execPath, [command, "init", project]);
  // In place of `npm install`.
  fs.mkdirSync(join(project, "node_modules/.bin"), { recursive: true });
  const links = {
    perigord: ROOT,
    "@types": join(ROOT, "node_modules/@types"),
    ".bin/perigord": command,
    ".bin/tsc": join(ROOT, "node_modules/typescript/bin/tsc"),
  };
  for (const [name, target] of Object.entries(links)) {
    fs.symlinkSync(target, join(project, "node_modules", name));
  }
});

afterAll(() => fs.rmSync(home, { recursive: true }));

function follow(step: Step) {
  if (step.kind === "run") {
    const { status, stdout } = spawnSync(`${step.command} 2>&1`, {
      cwd: project,
      shell: true,
      encoding: "utf8",
    });
    expect(stdout).toMatch(patternFor(step.output));
    if (status !== 0) throw new Error(`${step.command} ended with status ${status}:\n${stdout}`);
    return;
  }
  const file = join(project, step.file);
  if (step.kind === "write") return fs.writeFileSync(file, step.text);
  const parts = fs.readFileSync(file, "utf8").split(step.before);
  if (parts.length !== 2) throw new Error(`${step.file} must have this once:\n${step.before}`);
  fs.writeFileSync(file, parts.join(step.after));
}

test.each(sections)("$title", ({ steps }) => steps.forEach(follow));

test("closures, classes and inheritance take at most 400 lines without the parser", () => {
  const files = fs
    .readdirSync(join(project, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !/^(parser|generated)|generators/.test(file));
  const text = files.map((file) => fs.readFileSync(join(project, "src", file), "utf8")).join("");
  expect(text).toContain("class InvokeNode");
  expect(text.match(/\n/g)!.length).toBeLessThanOrEqual(400);
});

test("a language chooses the status of an error", () => {
  const files = {
    "status.js": `exports.Calc = class extends require("./dist/src").Calc {
      exitStatus(error) { return error.guestStack.length === 0 ? 65 : 70; }
    };`,
    "bin/status.js": fs
      .readFileSync(join(project, "bin/calc.js"), "utf8")
      .replace("dist/src/index", "status"),
    "syntax.calc": "1 +",
    "division.calc": "1 / 0",
  };
  for (const [file, text] of Object.entries(files)) follow({ kind: "write", file, text });
  const statusOf = (file: string) =>
    spawnSync(process.execPath, ["bin/status.js", file], { cwd: project }).status;
  expect([statusOf("syntax.calc"), statusOf("division.calc")]).toEqual([65, 70]);
});

describe("the tools, in the finished language", () =>
  testCommonTools({
    executable: join(project, "bin/calc.js"),
    program: [
      "fn square(x) {",
      "  let y = x * x;",
      "  y",
      "};",
      "fn sum(n) { let total = 0; let i = 0;",
      "  while i < n {",
      "    total = total + square(i);",
      "    i = i + 1",
      "  };",
      "  total",
      "};",
      "fn unused(x) {",
      "  x",
      "};",
      "",
      "print sum(LIMIT)",
    ],
    condition: "7998 < x",
    failure: 'let y = x + "" * x;',
    session: ["fn twice(x) {", "  x + x", "};", "a = 20", "a * )", '"b" * a', "twice(a) + 2"],
  }));

describe("a reader's slips", () => {
  const file = "src/nodes/objects.ts";

  test("running without building gives the cure, and no stack trace", () => {
    follow({
      kind: "edit",
      file,
      before: "export class ConstructNode",
      after: "class ConstructNode",
    });
    const { status, stderr } = spawnSync(process.execPath, ["bin/calc.js", "main.calc"], {
      cwd: project,
      encoding: "utf8",
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining("npx perigord generate")]);
    expect(stderr).not.toMatch(/^ +at /m);
  });

  test("the generator mentions a node class that is not exported", () => {
    const output = ["The compiler cannot inline 2 functions: see --explain."];
    follow({ kind: "run", command: "node_modules/.bin/perigord generate", output });
  });
});
