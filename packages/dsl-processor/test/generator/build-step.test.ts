/** `perigord generate`: its files, its command line, and the refusal of stale code. */
import * as fs from "node:fs";
import { buildSync } from "esbuild";
import type { GenerateResult } from "perigord/dsl-processor";
import { nativeRequire, processor, ROOT } from "./support/native";
import { COMMAND, fixtures, TestProject } from "./support/project";

const SMALL = fixtures("small.ts")["src/small.ts"];
const MAIN = `import { createTwice } from "./generated"; export const result = createTwice().execute(21);`;
const CLASSES = "src/generated/classes/small.gen.ts";

const small = (files = {}) =>
  new TestProject({ "src/small.ts": SMALL, "src/main.ts": MAIN, ...files });
const changes = (project: TestProject, { written, removed }: GenerateResult) =>
  [written, removed].map((files) =>
    files.map((file) => file.replace(project.path("src/generated/"), "")),
  );

function generatedTexts(project: TestProject) {
  const names = fs.readdirSync(project.path("src/generated"), {
    recursive: true,
    encoding: "utf8",
  });
  return names
    .filter((name) => name.includes("."))
    .sort()
    .map((name) => [name, project.read(`src/generated/${name}`)]);
}

describe("the generated folder", () => {
  test("is the same wherever the project is, and however its files were saved", () => {
    const files = fixtures("base.ts", "choosing.ts", "caching.ts");
    const asOnWindows = Object.entries(files).map(([name, text]) => [
      name,
      `\uFEFF${text.replace(/\n/g, "\r\n")}`,
    ]);
    const projects = [files, Object.fromEntries(asOnWindows.reverse())].map(
      (each) => new TestProject(each),
    );
    for (const project of projects) expect(project.generate().diagnostics).toEqual([]);
    expect(generatedTexts(projects[1])).toEqual(generatedTexts(projects[0]));
    expect(changes(projects[0], projects[0].generate())).toEqual([[], []]);
  });

  test("gets only what has changed, by renaming, and loses its orphans", () => {
    const project = small({
      "src/more/other.ts": SMALL.replace("Twice", "Other"),
      "src/generated/mine.gen.ts": "// Mine",
    });
    project.generate();
    const before = fs.statSync(project.path(CLASSES)).ino;
    project.edit("src/small.ts", "number(", "double(");
    expect(changes(project, project.generate())).toEqual([
      ["classes/small.gen.ts", "ir.gen.ts", "stamp.gen.ts"],
      [],
    ]);
    expect(fs.statSync(project.path(CLASSES)).ino).not.toBe(before);

    const mentionsOther = () => project.read("src/generated/ir.gen.ts").includes("Other");
    const mentionedOther = mentionsOther();
    fs.rmSync(project.path("src/more"), { recursive: true });
    expect(changes(project, project.generate())[1]).toEqual(["classes/more/other.gen.ts"]);
    expect(project.has("src/generated/classes/more")).toBe(false);
    expect(project.read("src/generated/mine.gen.ts")).toBe("// Mine");
    expect([mentionedOther, mentionsOther()]).toEqual([true, false]);
  });

  test("loses the temporary files of a killed run, and keeps those of one that runs", () => {
    const [dead, alive] = [small().node("--version").pid, process.ppid].map(
      (pid) => `src/generated/ir.gen.ts.${pid}.tmp`,
    );
    const project = small({ [dead]: "", [alive]: "", "src/generated/mine.tmp": "" });
    project.generate();
    const files = [dead, alive, "src/generated/mine.tmp"];
    expect(files.map((file) => project.has(file))).toEqual([false, true, true]);
  });

  test("never overwrites a file that someone else wrote", () => {
    const project = small({ "src/generated/index.ts": "export const mine = 1;" });
    expect(project.generate().diagnostics.map(({ code }) => code)).toEqual(["PG004"]);
    expect(generatedTexts(project)).toEqual([["index.ts", "export const mine = 1;"]]);
  });

  test("stays as it was when the project cannot be read", () => {
    const project = small();
    const codes = () =>
      project.generate().diagnostics.map(({ code, line }) => `${code} at ${line}`);
    project.generate();
    const texts = generatedTexts(project);
    project.edit("src/small.ts", "* 2", "*");
    expect(codes()).toEqual(["PG002 at 8"]);
    project.edit("tsconfig.json", '"es2022"', '\n"es2O22"');
    expect(codes()).toEqual(["PG001 at 2"]);
    expect(generatedTexts(project)).toEqual(texts);
  });

  test("is not made without Perigord installed", () => {
    const project = small();
    fs.rmSync(project.path("node_modules/perigord"));
    expect(project.generate().diagnostics).toMatchObject([
      { code: "PG001", fix: "Run `npm install`." },
    ]);
    project.install("perigord", ROOT);
    expect(project.generate().nodeCount).toBe(1);
  });
});

describe("stale code", () => {
  let project: TestProject;
  const run = () => project.node("--print", "require('./dist/main.js').result");
  beforeAll(() => void (project = small().build()));

  test("is refused with the command that mends it, until it is generated and compiled again", () => {
    project.write({ "src/small.ts": SMALL.replace(/\n/g, "\r\n") });
    expect(run().stdout).toBe("42\n");
    project.edit("src/small.ts", "* 2", "* 3");
    project.compile();
    expect(run().stderr).toContain(
      'src/small.ts has changed.\nRun: npx perigord generate --project "tsconfig.json"',
    );
    project.generate();
    expect(run().stderr).toContain("StaleCodeError");
    project.compile();
    expect(run().stdout).toBe("63\n");
  });

  test("is not what an edit of comments makes", () => {
    project.edit("src/small.ts", "export", "// It's /* new.\nexport /* here */");
    expect(run().stdout).toBe("63\n");
  });

  test("is refused in a bundle that was made after the edit, when its IR is needed", () => {
    const contents = `import "./src/main"; import { lookupFunction } from "perigord/ir"; lookupFunction(0);`;
    const bundle = () =>
      buildSync({
        stdin: { contents, resolveDir: project.folder },
        outfile: project.path("out/bundle.js"),
        bundle: true,
        packages: "external",
        platform: "node",
        target: "es2022",
      });
    bundle();
    project.edit("src/small.ts", "* 3", "* 4");
    expect(project.node("out/bundle.js").stderr).toBe("");
    bundle();
    expect(project.node("out/bundle.js").stderr).toContain("stale: src/small.ts has changed");
  });

  test("is not looked for at import where the sources are absent, but the version always is", () => {
    fs.rmSync(project.path("src"), { recursive: true });
    expect(run().status).toBe(0);
    const { version } = nativeRequire("perigord/package.json");
    project.edit("dist/generated/stamp.gen.js", `"${version}"`, '"0.0.1"');
    expect(run().stderr).toContain(`Perigord 0.0.1 wrote it, and this is ${version}`);
  });

  test("of version 0.1.0, which asks the main entry, is refused in the same way", () => {
    const stamp = 'require("perigord").verifyStamp({ version: "0.1.0" })';
    expect(project.node("-e", stamp).stderr).toContain("Perigord 0.1.0 wrote it");
  });
});

test("a factory says what is missing if the index was never imported", () => {
  const { createTwice } = small().build().load("dist/generated/factories.gen.js");
  expect(createTwice).toThrow('Import the "generated" folder');
});

test("watching generates after each edit, and outlives an error", async () => {
  const project = small();
  let deliver: (result: GenerateResult) => void;
  const next = (edit: () => void) =>
    new Promise<GenerateResult>((resolve) => ((deliver = resolve), edit()));
  const watcher = processor.watch({ project: project.folder }, (result) => deliver(result));
  try {
    expect((await next(() => {})).nodeCount).toBe(1);
    const broken = await next(() => project.write({ "src/new/other.ts": SMALL }));
    expect(broken.diagnostics.map(({ code }) => code)).toEqual(["PG109"]);
    expect((await next(() => project.edit("src/small.ts", "Twice", "Other"))).nodeCount).toBe(2);
  } finally {
    await watcher.close();
  }
});

describe("the command", () => {
  test("--check fails until the project is generated, and --explain says what stays a call", () => {
    const project = small({
      "src/small.ts": `let calls = 0;\n${SMALL.replace("* 2", "* ++calls")}`,
    });
    const stale = project.node(COMMAND, "generate", "--check");
    expect([stale.status, project.has("src/generated")]).toEqual([1, false]);
    expect(stale.stderr).toContain(`${CLASSES} is out of date.`);
    project.generate();
    const current = project.node(COMMAND, "generate", "--check", "--explain");
    expect(current.status).toBe(0);
    expect(current.stdout).toMatch(/^src\/small.ts:9:\d+ - Twice.number stays a call: .*calls/);
  });

  test("shows an error with its position, its code, a frame and the fix", () => {
    const project = small({
      "src/small.ts": SMALL.replace("@Specialization", '@Specialization({ guards: ["execut"] })'),
    });
    const { status, stderr } = project.node(COMMAND, "generate", "-p", "tsconfig.json");
    expect(status).toBe(1);
    expect(stderr.split("\n")).toEqual([
      'src/small.ts:6:30 - error PG301: There is no method "execut".',
      '  6 |   @Specialization({ guards: ["execut"] })',
      "    |                              ^^^^^^^^",
      '  Fix: Did you mean "execute"?',
      "",
      "Found 1 error. Nothing was written.",
      "",
    ]);
  });

  test.each([
    [["--help"], 0, "generate"],
    [["generate", "--help"], 0, "--watch"],
    [["generat"], 2, 'no command "generat"'],
    [["generate", "--wach"], 2, "--wach"],
    [["generate", "--watch", "--check"], 2, "Choose one"],
    [["generate", "-p", "nowhere"], 1, "nowhere:1:1 - error PG001"],
  ])("%j", (args, expectedStatus, text) => {
    const { status, stdout, stderr } = small().node(COMMAND, ...args);
    expect([status, stdout + stderr]).toEqual([expectedStatus, expect.stringContaining(text)]);
  });
});
