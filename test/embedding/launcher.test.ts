/** Limits and bad input under the real executables. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { useFolder } from "../support/folder";

const EXAMPLES = join(__dirname, "../../examples");
const EXECUTABLES = { sl: "simple-lang/bin/sl", lua: "lua/bin/lua" };
const directory = useFolder()();

function launch(language, text, flags = [], args = [], input = "") {
  const file = `./${text === undefined ? "missing" : "a"}.${language}`;
  if (text !== undefined) writeFileSync(join(directory, file), text);
  const words = [join(EXAMPLES, EXECUTABLES[language]), ...flags, file, ...args];
  const options = { cwd: directory, input, encoding: "latin1" } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, words, options);
  return { status, stdout, stderr };
}

const main = (body) => `function main() { ${body} }`;
const NESTED = `${"(".repeat(100_000)}1${")".repeat(100_000)}`;
const BINARY = Buffer.from([0x7f, 0x45, 0x4c, 0x46, 2, 1, 0, 0, 0xff, 0xfe]);

test.each([
  ["sl", "a huge string", main('s = "x"; while (1 < 2) { s = s + s; }'), /String too long/],
  ["sl", "a huge array", main("floatArray(1000000000000);"), /cannot make an array/],
  ["sl", "a binary file", BINARY, /a.sl:1:9: .* is not UTF-8/],
  ["sl", "Latin-1", Buffer.from(main('println("é");'), "latin1"), /a.sl:1:28: .* is not UTF-8/],
  ["lua", "endless recursion", "function f() return f() + 1 end f()", /stack overflow/],
  ["lua", "deep nesting", `x = ${NESTED}`, /^lua: .\/a.lua:1: .*too many syntax levels/],
  ["lua", "a huge string", "s = 'x' while true do s = s .. s end", /not enough memory/],
  ["lua", "a huge list", "unpack({}, 1, 1e9)", /too many results/],
  ["lua", "a binary file", BINARY, /a.lua:1: unexpected symbol/],
  ["lua", "a missing file", undefined, /no such file.*missing.lua/],
])("%s: %s ends in a message and status 1", (language, _, text, message) => {
  const { status, stderr } = launch(language, text);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\.js:\d/);
});

test("input that is not UTF-8 is refused at its line", () => {
  const input = Buffer.from("caf\xc3\xa9\ncaf\xe9\n", "latin1");
  const echo = main("println(readln()); println(readln());");
  expect(launch("sl", echo, [], [], input as never)).toEqual({
    status: 1,
    stdout: "caf\xc3\xa9\n",
    stderr: "Line 2 of the input is not in the encoding UTF-8.\n",
  });
});

test("Lua recurs 10,000 deep, and adds 3,000 terms", () => {
  const text = `function f(n) if n == 0 then return 0 end return f(n - 1) + 1 end
    local x = 1; print(f(10000), ${Array(3000).fill("x").join(" + ")})`;
  expect(launch("lua", text)).toEqual({ status: 0, stdout: "10000\t3000\n", stderr: "" });
});

test("flags end at the file, and bytes pass unchanged", () => {
  const text = Buffer.from("io.write(arg[0], ..., '\xff', io.read('*a'), #arg[2])", "latin1");
  const input = Buffer.from("\xe9\0\r\n", "latin1");
  expect(launch("lua", text, ["--strict"], ["--help", "é"], input as never).stdout).toBe(
    "./a.lua--help\xff\xe9\0\r\n2",
  );
});

test.each([
  ["--max-steps=5000", "the limit of 5000 steps"],
  ["--timeout=500", "the time limit of 500 ms"],
])("%s keeps the output, and ends with status 1", (flag, limit) => {
  expect(launch("lua", "print(1)\nwhile true do end", [flag])).toEqual({
    status: 1,
    stdout: "1\n",
    stderr: `Stopped at ./a.lua:2:1: ${limit} was reached\n`,
  });
});

test("--max-memory counts megabytes", () => {
  expect(
    launch("sl", main("a = 0; while (1 < 2) { b = new(); b.a = a; a = b; }"), ["--max-memory=2"]),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Stopped at a.sl:1:.*the memory limit of 2097152 bytes/),
  });
});

test("a timeout ends even a single step that would take minutes", () => {
  const squarings = "x = x * x; ".repeat(28);
  expect(launch("sl", main(`x = 3; ${squarings} println(x);`), ["--timeout=100"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Stopped.*the time limit of 100 ms/),
  });
});
