import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Context, type ContextOptions, LimitError, MODES, Source } from "perigord";
import { LuaLanguage } from "../src";
import { oracle, testWithOracle } from "./oracle";

function run(text: string, options: ContextOptions = {}) {
  let output = "";
  const io = { raw: true, write: (bytes: string) => void (output += bytes) };
  new Context(LuaLanguage, { strict: true, io, ...options }).eval(new Source("test", text));
  return output;
}

describe.each(["patterns", "numbers"])("random %s give what they do in lua5.1", (name) => {
  const read = (file: string) => readFileSync(join(__dirname, "random", `${file}.lua`), "latin1");

  testWithOracle.each<[string, number, ContextOptions]>([
    ["interpreted", 1, { mode: "no-compile" }],
    ["compiled", 2, {}],
    ["under a limit", 3, { mode: "no-compile", maxSteps: 1e9 }],
  ])("%s", (_, seed, options) => {
    const program = `local SEED, COUNT = ${seed}, 150 ${read("choices")}${read(name)}`;
    const actual = run(program, options).split("\n");
    const expected = oracle(program).split("\n");
    const line = Math.max(
      expected.findIndex((text, index) => text !== actual[index]),
      0,
    );
    expect(actual.slice(line, line + 3)).toEqual(expected.slice(line, line + 3));
    expect(actual.length).toBeGreaterThan(4000);
  });
});

describe("limits stop", () => {
  const LONG_WORK = {
    "nested repetitions": `("a"):rep(5000):match(("a*"):rep(8) .. "b")`,
    options: `("a"):rep(60):match(("a?"):rep(60) .. ("a"):rep(60) .. "b")`,
    "a quadratic search": `("a"):rep(5e5):find("%a+=")`,
    "unbalanced brackets": `("("):rep(5e5):find("%b()")`,
    "a back reference": `("a"):rep(5e5):find("(.+)%1b")`,
  };

  test.each(Object.entries(LONG_WORK))("%s", (_, call) => {
    for (const limit of [{ timeout: 20 }, { maxSteps: 2000 }]) {
      expect(() => run(`pcall(function() ${call} end)`, limit)).toThrow(LimitError);
    }
  });

  test("at the same step in every mode, whatever was matched before", () => {
    const program = `
      local text = ("key=value; "):rep(500)
      while true do print(select(2, text:gsub("(%w+)=(%w+)", "%2")), #text:upper()) end`;
    const counts = MODES.map((mode) => {
      let lines = 0;
      const io = { write: (text: string) => void (lines += text.split("\n").length - 1) };
      expect(() => run(program, { mode, io, maxSteps: 1000 })).toThrow(LimitError);
      return lines;
    });
    expect(counts[0]).toBeGreaterThan(10);
    expect(new Set(counts).size).toBe(1);
  });
});

test.each([
  [`("x"):rep(1e10)`, "not enough memory"],
  [`("x"):rep(1 / 0)`, "not enough memory"],
  [`("x"):rep(1e5):gsub("x", ("y"):rep(1e5))`, "not enough memory"],
  [`string.format(("%s"):rep(3), unpack({ big, big, big }))`, "not enough memory"],
])("%s is an error that Lua can catch", (call, message) => {
  const program = `local big = ("x"):rep(2 ^ 28) print(pcall(function() return ${call} end))`;
  expect(run(program)).toMatch(new RegExp(`^false\t.*${message}`));
});
