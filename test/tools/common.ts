/** What the tools do in every language. */
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { Editor, read, run, write } from "./harness";

export interface Guest {
  readonly executable: string;
  /**
   * The same program in each language, line for line. `square(x)` is at line 1, with its local `y`.
   * `sum(n)`, at 5, loops at 6 to 9 with `total` and `i`. `unused` is at 12. Line 16 of `main`
   * prints `sum(LIMIT)`.
   */
  readonly program: readonly string[];
  /** What the language calls its `main`. */
  readonly main?: string;
  /** First true when `x` is 7999. */
  readonly condition: string;
  /** A line 2 that fails. */
  readonly failure: string;
  /** Input with an entry of several lines, a syntax error, an error, and 42 as its last result. */
  readonly session: readonly string[];
}

const sumOfSquares = (n: number) => ((n - 1) * n * (2 * n - 1)) / 6;

export function testCommonTools({ executable, main = "main", ...guest }: Guest) {
  /** As an editor on Windows saves it. */
  const program = (limit: number, lines = guest.program) =>
    write("my program", `\ufeff${lines.join("\r\n").replace("LIMIT", String(limit))}\r\n`);
  const failing = () => program(3, guest.program.with(1, guest.failure));
  const debug = (configuration: object, ...flags: string[]) =>
    new Editor(executable, ["--dap", "--strict", "--trace=compilation", ...flags]).open(
      configuration,
    );

  test("the REPL joins lines, keeps its state and outlives errors", () => {
    const { stdout, stderr, status } = run(executable, [], `\ufeff${guest.session.join("\r\n")}`);
    expect([stdout.split("\n").at(-2), status]).toEqual(["42", 0]);
    expect(stderr).toMatch(/'\)'[^]*stdin/);
  });

  test.each(["--no-compile", "--deopt-stress", "--strict"])("coverage counts under %s", (flag) => {
    const path = program(3000);
    const { stdout, status } = run(executable, ["--coverage", flag, path]);
    expect([parseInt(stdout), status]).toEqual([sumOfSquares(3000), 0]);
    expect(read("lcov.info").split("\n")).toEqual(
      expect.arrayContaining([
        `SF:${path}`,
        ...["FNDA:3000,square", "FNDA:1,sum", "FNDA:0,unused", "FNF:4", "FNH:3"],
        ...["DA:2,3000", "DA:6,1", "DA:8,3000", "DA:10,1", "DA:13,0", "DA:16,1"],
      ]),
    );
  });

  test("a profile is a tree of guest functions, with inlined ones in their places", () => {
    const path = program(200_000);
    const { stderr, status } = run(executable, ["--profile=p.cpuprofile", "--strict", path]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/% {2}sum {2}.*my program:5\n[^]*Line\n.*% {2}.*my program:\d/);
    const { nodes, samples, timeDeltas, startTime } = JSON.parse(read("p.cpuprofile"));
    expect(startTime).toBeGreaterThan(0); // Chrome's DevTools show nothing otherwise.
    const byId = new Map<number, (typeof nodes)[number]>(nodes.map((node) => [node.id, node]));
    const paths = ({ callFrame: { functionName: name }, children }) => [
      name,
      ...children.flatMap((id) => paths(byId.get(id)).map((below) => `${name}/${below}`)),
    ];
    const deepest = `(root)/${main}/sum/square`;
    expect(paths(nodes[0])).toHaveLength(nodes.length);
    expect(paths(nodes[0]).filter((each) => !deepest.startsWith(each))).toEqual([
      "(root)/(program)",
    ]);
    expect(timeDeltas).toHaveLength(samples.length);
    for (const { id, hitCount } of nodes) {
      expect(samples.filter((sample) => sample === id)).toHaveLength(hitCount);
    }
    const sum = nodes.find(({ callFrame }) => callFrame.functionName === "sum");
    expect(sum.callFrame).toMatchObject({ url: pathToFileURL(path).href, lineNumber: 4 });
  });

  test("the debugger steps in, over and out", async () => {
    const path = program(3);
    const editor = new Editor(executable);
    await editor.hitBreakpoint({ program: path }, { path, line: 7 });
    await editor.breakAt(path);
    const stops = [];
    for (const step of ["stepIn", "next", "stepOut", "next", "next"]) {
      stops.push(await editor.stopAfter(step));
    }
    const inner = ["square:2 sum:7", "square:3 sum:7", "sum:8", "sum:7", "sum:8"];
    expect(stops).toEqual(inner.map((frames) => `step ${frames} ${main}:16`));
    expect(await editor.locals()).toEqual({ n: "3", total: "1", i: "1" });
    expect(await editor.exitAfter("continue")).toBe(0);
    expect(editor.printed.stdout).toMatch(/^5\n/);
    await Promise.all([editor.disconnectRequest({}), once(editor.adapter, "exit")]);
    expect(editor.adapter.exitCode).toBe(0);
  });

  test("a condition stops inlined code, whose callers can be read and changed", async () => {
    const path = program(8000);
    const editor = await debug({ program: path });
    await editor.breakAt(path, { line: 3, condition: guest.condition });
    expect(await editor.stopAfter("configurationDone")).toBe(
      `breakpoint square:3 sum:7 ${main}:16`,
    );
    await editor.traceShows("inlined");
    expect(await editor.locals()).toEqual({ x: "7999", y: String(7999 ** 2) });
    expect(await editor.locals(1)).toMatchObject({ i: "7999", total: `${sumOfSquares(7999)}` });
    expect((await editor.evaluate("square(n - i + 1)", 1)).result).toBe("4");
    await expect(editor.evaluate("x * )")).rejects.toThrow("')'");
    await editor.evaluate("y = 7");
    const variablesReference = await editor.scope("Locals", 1);
    await editor.setVariableRequest({ variablesReference, name: "n", value: "n + 1" });
    await editor.breakAt(path);
    expect(await editor.stopAfter("stepOut")).toBe(`step sum:8 ${main}:16`);
    await editor.exitAfter("continue");
    expect(parseInt(editor.printed.stdout)).toBe(sumOfSquares(7999) + 7 + 8000 ** 2);
  });

  test("compiled code that is running can be paused, and takes a new breakpoint", async () => {
    const path = program(1, guest.program.with(7, guest.program[7].replace("+ 1", "* 1")));
    const editor = await debug({ program: path });
    await editor.configurationDoneRequest({});
    await editor.traceShows("compile sum loop");
    const stopped = editor.assertStoppedLocation("breakpoint", { path, line: 3 });
    await editor.breakAt(path, { line: 3 });
    await stopped;
    expect(await editor.locals()).toEqual({ x: "0", y: "0" });
    await editor.breakAt(path);
    editor.trace = "";
    await editor.continueRequest({ threadId: 1 });
    await editor.traceShows("compile sum loop");
    expect(await editor.stopAfter("pause")).toMatch(/^pause .*sum:[678] /);
    await editor.evaluate("n = 0", (await editor.frames()).length - 2);
    expect(await editor.exitAfter("continue")).toBe(0);
  });

  test("an uncaught error stops with its frames, and then ends the program", async () => {
    const editor = await debug({ program: failing() });
    expect(await editor.stopAfter("configurationDone")).toBe(`exception square:2 sum:7 ${main}:16`);
    expect((await editor.evaluate("n + i", 1)).result).toBe("3");
    const { description } = (await editor.exceptionInfoRequest({ threadId: 1 })).body;
    expect(description).toContain("my program");
    expect(editor.printed.stderr).toContain(description);
    expect(await editor.exitAfter("continue")).toBe(1);
  });
}
