/** Runs the built executable, since only it has the large stack and the real descriptors. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MODES } from "perigord";
import { useFolder } from "../../../test/support/folder";
import { slArguments } from "./support/executable";

const directory = useFolder()();
const file = join(directory, "my program.sl");

const main = (body) => `function main() { ${body} }`;

function commandFor(text, flags = []) {
  writeFileSync(file, text);
  return slArguments("default", ...flags, file);
}

function node(args, options = {}) {
  const { stdout, stderr, status } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    ...options,
  });
  return { stdout, stderr, status };
}

const sl = (text, flags = [], options = {}) => node(commandFor(text, flags), options);
/** The next piece of a child's output. It does not wait for one that has ended. */
const nextOutput = async ({ stdout }) =>
  String(await Promise.race([once(stdout, "data"), once(stdout, "end")]));
const success = (stdout) => ({ stdout, stderr: "", status: 0 });

const HOT = `function twice(n) { return n + n; }
  ${main("i = 0; while (i < 7000) { twice(i); i = i + 1; } twice(0.5);")}`;

describe("running", () => {
  test("prints output and then the result, whatever way the file was saved", () => {
    expect(sl('\uFEFFfunction main() {\r\n  println("é€");\r\n  return 1;\r\n}\r\n')).toEqual(
      success("é€\n1\n"),
    );
  });

  test("an error goes to standard error, with status 1", () => {
    expect(sl(main('println("before"); 1 - "s";'))).toEqual({
      stdout: "before\n",
      stderr:
        'Type error at my program.sl line 1 col 38: operation "-" not defined for Number 1, String "s"\n',
      status: 1,
    });
  });

  test("exit sets the status and loses no output", () => {
    expect(sl(main("println(1); exit(7); println(2);"))).toEqual({
      stdout: "1\n",
      stderr: "",
      status: 7,
    });
  });

  test("a missing file, a binary file and a bad flag each get a short message", () => {
    const failure = (status, pattern) => ({
      stdout: "",
      stderr: expect.stringMatching(pattern),
      status,
    });
    expect(node(slArguments("default", join(directory, "none.sl")))).toEqual(
      failure(1, /^sl: .*none\.sl.*\n$/),
    );
    expect(sl(Buffer.from([0, 127, 1]))).toEqual(
      failure(1, /col 1: unexpected character U\+0000\n$/),
    );
    expect(sl(main(""), ["--fast"])).toEqual(failure(2, /^sl: .*--fast.*\nTry "sl --help"\.\n$/));
    expect(node(slArguments("default", "--help"))).toEqual(
      success(expect.stringMatching(/^Usage: sl /)),
    );
  });
});

describe("input and output", () => {
  test("lines are read across chunks, with either line break or none", () => {
    const long = "é".repeat(70_001);
    const echo = main("println(readln());".repeat(4));
    expect(sl(echo, [], { input: `a\r\n${long}\nlast` })).toEqual(success(`a\n${long}\nlast\n\n`));
  });

  test("much output stays in order, also against standard error", () => {
    const log = join(directory, "log");
    const descriptor = openSync(log, "w");
    sl(main("i = 0; while (i < 100000) { println(i); i = i + 1; } missing();"), [], {
      stdio: ["ignore", descriptor, descriptor],
    });
    closeSync(descriptor);
    const lines = Array.from({ length: 100_000 }, (_, i) => `${i}\n`).join("");
    expect(readFileSync(log, "utf8")).toBe(`${lines}Undefined function: missing\n`);
  });

  test("a prompt shows before the program waits", async () => {
    const child = spawn(process.execPath, commandFor(main('println("name?"); return readln();')));
    expect(await nextOutput(child)).toBe("name?\n");
    child.stdin.end("Ada\n");
    expect(await nextOutput(child)).toBe("Ada\n");
  });

  test("output shows while the program is still busy", async () => {
    const child = spawn(process.execPath, commandFor(main('println("busy"); while (1 == 1) {}')));
    try {
      expect(await nextOutput(child)).toBe("busy\n");
    } finally {
      child.kill();
    }
  });

  test("the program ends quietly when its reader goes away", async () => {
    const child = spawn(process.execPath, commandFor(main('while (1 == 1) { println("y"); }')));
    let errors = "";
    child.stderr.on("data", (data) => (errors += data));
    expect(await nextOutput(child)).toMatch(/^y\n/);
    child.stdout.destroy();
    expect([await once(child, "close"), errors]).toEqual([[0, null], ""]);
  });
});

describe.each(MODES)("depth, %s", (mode) => {
  const flags = ["--strict", ...(mode === "default" ? [] : [`--${mode}`])];

  test("recursion 10,000 deep works, also when its type changes at the bottom", () => {
    const text = `function down(n, last) {
        while (n > 0) { if (n > 0) { return 1 + down(n - 1, last); } }
        return last;
      }
      ${main("println(down(10000, 0)); println(down(10000, 0)); println(down(10000, 0.5));")}`;
    expect(sl(text, flags)).toEqual(success("10000\n10000\n10000.5\n"));
  });

  test("endless recursion ends in a guest error", () => {
    expect(sl(main("return 1 + main();"), flags)).toEqual({
      stdout: "",
      stderr: "Resource exhausted: Stack overflow\n",
      status: 1,
    });
  });
});

describe("nesting", () => {
  const nested = (depth) => main(`return ${"(".repeat(depth)}1${")".repeat(depth)};`);

  test("long sums and deep parentheses work", () => {
    expect(sl(main(`return 0${" + 1".repeat(3000)};`))).toEqual(success("3000\n"));
    expect(sl(nested(4900))).toEqual(success("1\n"));
  });

  test("past the limit there is a syntax error", () => {
    for (const text of [
      nested(100_000),
      main(`0${" + 1".repeat(100_000)};`),
      main(`a${".a".repeat(100_000)};`),
    ]) {
      expect(sl(text).stderr).toMatch(/line 1 col \d+: nested more than 5000 levels deep\n$/);
    }
  });
});

describe("reports", () => {
  test("--trace prints the chosen topics", () => {
    const { stderr } = sl(HOT, ["--eager", "--trace=rewrites,compilation"]);
    expect(stderr).toContain("rewrite AddNode at my program.sl:1:28: specialized: ints\n");
    expect(stderr).toMatch(/^compile twice at my program\.sl:1:1: /m);
    expect(new Set(stderr.match(/^\w+/gm))).toEqual(new Set(["rewrite", "compile"]));
    expect(sl(HOT, ["--eager", "--trace=deopt"]).stderr).toMatch(
      /^exit twice at my program\.sl:1:28/m,
    );
  });

  test("--dump writes each unit", () => {
    const dump = join(directory, "new", "dump");
    expect(sl(HOT, ["--eager", `--dump=${dump}`])).toEqual(success(""));
    expect(readdirSync(dump)).toEqual(
      expect.arrayContaining([
        "twice.baseline.js",
        "twice.js",
        "twice.graph",
        "main-loop-at-line-2.js",
      ]),
    );
  });
});
