import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { testWith } from "../support/programs";
import { testCommonTools } from "./common";
import { Editor, folder, read, run, write } from "./harness";

const ROOT = join(__dirname, "../..");
const SL = join(ROOT, "examples/simple-lang/bin/sl");

testCommonTools({
  executable: SL,
  program: [
    "function square(x) {",
    "  y = x * x;",
    "  return y;",
    "}",
    "function sum(n) { total = 0; i = 0;",
    "  while (i < n) {",
    "    total = total + square(i);",
    "    i = i + 1;",
    "  }",
    "  return total;",
    "}",
    "function unused() {",
    "  return 1;",
    "}",
    "function main() {",
    "  println(sum(LIMIT));",
    "}",
  ],
  condition: "x == 7999",
  failure: 'y = x * "";',
  session: [
    "function twice(x) {",
    "  return x + x;",
    "}",
    "a = 20",
    "a * )",
    '"b" * a',
    "twice(a) + 2",
  ],
});

const main = (...lines: string[]) =>
  write("main.sl", ["function main() {", ...lines, "}"].join("\n"));

describe("the REPL", () => {
  const repl = (...lines: string[]) => run(SL, [], lines.join("\n"));

  test("shows values with their members, and nothing for a statement", () => {
    const { stdout } = repl('o = new(); o.self = o; o[1] = "é";', "", "if (1 < 2) { t = 1; }", "t");
    expect(stdout).toBe('"é"\nt\n');
    expect(repl("o = new(); o.self = o; o").stdout).toBe(
      "Object {self = Object {self = Object {...}}}\n",
    );
  });

  test("keeps what an entry did before it failed, and shares its input with the guest", () => {
    const { stdout, status } = repl(
      "a = 1; a = b.c;",
      "s = readln(); /*",
      "*/",
      "hi",
      "s + a",
      "exit(3)",
      "4",
    );
    expect([stdout, status]).toEqual(['"hi1"\n', 3]);
  });

  test("reports an entry that the input ends in", () => {
    expect(repl("while (1 < 2) {").stderr).toContain("expected '}'");
  });

  test("gives each entry the whole of a limit, and outlives a stack overflow", () => {
    const input = "while (1 < 2) {}\ni = 0; while (i < 90) { i = i + 1; } i";
    expect(run(SL, ["--max-steps=100"], input)).toEqual({
      stdout: "90\n",
      stderr: expect.stringContaining("100 steps"),
      status: 0,
    });
    expect(repl("function f() { f(); } f()", "1")).toMatchObject({
      stdout: "1\n",
      stderr: expect.stringContaining("Stack overflow"),
    });
  });

  testWith("script")("on a terminal has prompts, a history and Ctrl-C", async () => {
    const command = `"${process.execPath}" "${SL}"`;
    const terminal = spawn("script", ["-qec", command, "/dev/null"], { timeout: 60_000 });
    let screen = "";
    terminal.stdout.on("data", (data) => (screen += data));
    const type = async (keys: string, reply: RegExp) => {
      screen = "";
      terminal.stdin.write(keys);
      while (!reply.test(screen)) await once(terminal.stdout, "data");
    };
    await type("", /> /);
    await type("n = 20 +\r", /\.\.\. /);
    await type("1\r", /> /);
    await type("n = n * 2; n\r", /42[^]*> /);
    await type("\x1b[A\r", /84[^]*> /);
    await type("println(n * 9); while (1 < 2) {}\r", /756/);
    await type("\x03", /Interrupted[^]*> /);
    await type("(\r", /\.\.\. /);
    await type("\x03", /Interrupted[^]*> /);
    await type("n + 1\r", /85[^]*> /);
    terminal.stdin.write("\x04");
    expect(await once(terminal, "exit")).toEqual([0, null]);
  });
});

describe("reports", () => {
  testWith("genhtml")("genhtml reads the coverage of a program that failed", () => {
    const path = write(
      "twice.sl",
      "function f() {}\nfunction f() { f.x; }\nfunction main() {\nf();\nf();\n}",
    );
    expect(run(SL, ["--coverage=failed.info", path]).status).toBe(1);
    const html = spawnSync("genhtml", ["failed.info", "-o", "html"], { cwd: folder });
    expect([html.status, String(html.stderr)]).toEqual([0, ""]);
    expect(String(html.stdout)).toMatch(/\(3 of 5 lines\)[^]*\(2 of 3 functions\)/);
    expect(read("html/index.html")).toContain("60.0");
  });

  test("a report that cannot be written is refused before the program runs", () => {
    for (const flag of ["--profile", "--coverage"]) {
      expect(run(SL, [`${flag}=missing/report`, main("println(1);")])).toEqual({
        stdout: "",
        stderr: expect.stringMatching(/^sl: .*missing/),
        status: 1,
      });
    }
  });

  test("a report takes the place of neither the program nor a folder", () => {
    const program = main("println(1);");
    for (const flag of ["--profile=./main.sl", "--coverage=main.sl", "--coverage=."]) {
      expect(run(SL, [flag, program])).toMatchObject({ stdout: "", status: 2 });
    }
    expect(read("main.sl")).toContain("println(1);");
  });

  test("a run without a tool loads none", () => {
    const spy = write(
      "spy.js",
      `process.on("exit", () => fs.writeSync(2, Object.keys(require.cache).join(" "))); const fs = require("fs");`,
    );
    const { stderr } = spawnSync(process.execPath, ["-r", spy, SL, main()], { encoding: "utf8" });
    expect(stderr).toContain("guest-thread.js");
    expect(stderr).not.toMatch(/repl|terminal|profiler|coverage|debug-|vscode/);
  });
});

describe("the debugger", () => {
  test("starts as the manual's extension and launch configuration say", async () => {
    const manual = readFileSync(join(ROOT, "docs/tools.md"), "utf8");
    const [extension, launch] = Array.from(manual.matchAll(/^```json\n([^]*?)^```/gm), (match) =>
      JSON.parse(match[1]),
    );
    const [{ program, args, type }] = extension.contributes.debuggers;
    const [configuration] = launch.configurations;
    const path = main("println(1);");
    const editor = new Editor(program.replace("/path/to/perigord", ROOT), args);
    await editor.open({ ...configuration, program: path, cwd: folder });
    expect(configuration).toMatchObject({ type, program: "${file}", cwd: "${workspaceFolder}" });
    expect(await editor.exitAfter("configurationDone")).toBe(0);
    expect(editor.printed.stdout).toBe("1\n");
  });

  test("moves a breakpoint to a statement, through links, and says when it cannot", async () => {
    const path = main("", "a = 1; b = 2;", "if (a == 2) {", "println(1); }");
    const link = join(folder, "link.sl");
    symlinkSync(path, link);
    const editor = await new Editor(SL).open({ program: "main.sl", cwd: folder });
    expect(
      await editor.breakAt(link, { line: 2 }, { line: 4, condition: "a.b" }, { line: 6 }),
    ).toMatchObject([
      { verified: true, line: 3 },
      { verified: true, line: 4 },
      { verified: false, message: expect.any(String) },
    ]);
    expect(await editor.breakAt(join(folder, "none.sl"), { line: 1 })).toMatchObject([
      { verified: false },
    ]);
    expect(await editor.stopAfter("configurationDone")).toBe("breakpoint main:3");
    expect(await editor.stopAfter("continue")).toBe("breakpoint main:4");
    expect(editor.printed.console).toContain("condition failed: Type error");
    expect(await editor.exitAfter("continue")).toBe(0);
  });

  test("opens objects and long arrays, and hides the locals of finished blocks", async () => {
    const path = main(
      'o = new(); o.name = "é"; o.all = intArray(1200); o.all[500] = 7;',
      "if (1 < 2) { gone = 1; }",
      "debugger;",
      "println(o.name);",
    );
    const editor = await new Editor(SL).open({ program: path, stopOnEntry: true });
    expect(await editor.stopAfter("configurationDone")).toBe("entry main:2");
    expect(await editor.stopAfter("continue")).toBe("breakpoint main:4");
    expect(await editor.locals()).toEqual({ o: 'Object {name = "é", all = Array {...}}' });
    const { variablesReference } = await editor.evaluate("o");
    const page = await editor.list((await editor.list(variablesReference))[1].variablesReference);
    expect(page).toHaveLength(501);
    expect((await editor.list(page[500].variablesReference))[0]).toMatchObject({
      name: "[500]",
      value: "7",
    });
    await editor.setVariableRequest({ variablesReference, name: "name", value: 'o.name + "{x}"' });
    await expect(editor.evaluate("exit(1)")).rejects.toThrow("cannot end the program");
    await editor.exitAfter("continue");
    expect(editor.printed.stdout).toBe("é{x}\n");
  });

  test("steps over recursion, and into text that the guest has made", async () => {
    const code = "function down(n) { if (n > 0) { down(n - 1); } return n; }";
    const path = main(`defineFunction("${code}");`, "down(3000);");
    const editor = await new Editor(SL).open({ program: path });
    await editor.breakAt(path, { line: 3 });
    await editor.stopAfter("configurationDone");
    for (const step of ["stepIn", "next"]) await editor.stopAfter(step);
    expect(await editor.stopAfter("next")).toBe("step down:1 main:3");
    const [{ source, column }] = await editor.frames();
    expect(column).toBe(code.indexOf("return") + 1);
    expect((await editor.sourceRequest(source as never)).body.content).toBe(code);
  });

  test("pauses a loop without statements, and ends it on request", async () => {
    const editor = await new Editor(SL).open({ program: main("println(1);", "while (1 < 2) {}") });
    await Promise.all([once(editor, "output"), editor.configurationDoneRequest({})]);
    await expect(editor.frames()).rejects.toThrow("not stopped");
    await editor.stopAfter("pause");
    await editor.continueRequest({ threadId: 1 });
    expect(await editor.stopAfter("pause")).toBe("pause main:3");
    await editor.continueRequest({ threadId: 1 });
    await editor.exitAfter("terminate");
    await expect(editor.threadsRequest()).rejects.toThrow("has ended");
  });

  test("refuses what it cannot do, and passes a flood of output whole", async () => {
    const editor = new Editor(SL);
    await editor.initializeRequest();
    await expect(editor.launchRequest({ program: "none.sl" } as never)).rejects.toThrow("none.sl");
    await expect(editor.launchRequest({})).rejects.toThrow('"program"');
    await expect(editor.attachRequest({})).rejects.toThrow("not supported");
    const program = main("debugger; i = 0; while (i < 20000) { println(i); i = i + 1; } i.x;");
    await editor.launchRequest({ program, noDebug: true } as never);
    expect(await editor.exitAfter("configurationDone")).toBe(1);
    expect(editor.printed.stdout).toBe(Array.from({ length: 20000 }, (_, i) => `${i}\n`).join(""));
    editor.adapter.stdin.end();
    expect(await once(editor.adapter, "exit")).toEqual([0, null]);
  });
});
