import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { Source } from "perigord";
import { LuaSyntaxError, parseChunk } from "../src/syntax/parser";
import type { FunctionSyntax, LocalDeclaration, LocalFunction } from "../src/syntax/tree";
import { oracle, testWithOracle } from "./oracle";

const parse = (text: string, isFile = false) => parseChunk(new Source("x", text), isFile);

/** The message of the syntax error, or "ok". Any other error passes through. */
function verdict(text: string, isFile = false) {
  try {
    parse(text, isFile);
    return "ok";
  } catch (error) {
    if (error instanceof LuaSyntaxError) return error.message;
    throw error;
  }
}

test("names are resolved, and captures pass through the functions between", () => {
  const [declaration, outer] = parse(
    "local a, b, c; local function f(...) return function() b = a; return f, g end end",
  ).body.statements as [LocalDeclaration, LocalFunction];
  const flags = declaration.variables.map((each) => [each.isCaptured, each.isAssigned]);
  expect(flags).toEqual([
    [true, false],
    [true, true],
    [false, false],
  ]);
  const names = (syntax: FunctionSyntax) => syntax.captures.map(({ name }) => name);
  expect(names(outer.value)).toEqual(["b", "a", "f"]);
  expect([outer.variable.isAssigned, outer.value.arg]).toEqual([false, undefined]);
});

test("only a file may start with a byte order mark and a # line", () => {
  expect(verdict("\xef\xbb\xbf#!/bin/lua\r\nx = 1\r\nx = = 2", true)).toBe(
    "x:3: unexpected symbol near '='",
  );
  expect(verdict("#!/bin/lua")).toBe("x:1: unexpected symbol near '#'");
});

test.each(["(", "{", "- ", "not ", "1 ..", "1 ^", "f(", "function() return "])(
  "endless nesting of %s is refused",
  (opener) => {
    expect(verdict(`return ${opener.repeat(100_000)}`)).toBe(
      "x:1: chunk has too many syntax levels",
    );
  },
);

test("long chains and lists are read, up to a limit on the depth of the tree", () => {
  expect(verdict(`return 0${" + 1".repeat(10_000)}`)).toBe("ok");
  expect(verdict(`if a then ${"elseif b then ".repeat(20_000)} end`)).toBe("ok");
  expect(verdict(`return {${"a.b + 1,".repeat(20_000)}}`)).toBe("ok");
  const tooLong = "x:1: expression has a chain of more than 10000 operations";
  expect(verdict(`return a${".b()".repeat(5001)}`)).toBe(tooLong);
  expect(verdict(`return (0${" + 1".repeat(6000)})${" + 1".repeat(6000)}`)).toBe(tooLong);
});

describe("damaged programs", () => {
  const folder = join(__dirname, "programs");
  const programs = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".lua"))
    .sort()
    .map((name) =>
      readFileSync(join(folder, name), "latin1")
        .replace(/ -- expect:.*/g, "")
        .slice(0, 1500),
    );
  const insertion = fc.oneof(
    fc.constantFrom(
      ..."( ) { } [ ] [[ ]] [=[ --[[ ' \" \\ \\300 . .. ... : ; , = ~ 0x 1e".split(" "),
    ),
    fc.constantFrom(
      " end ",
      " function ",
      " break ",
      " return ",
      " for ",
      " until ",
      "\n",
      "\r\n",
      "",
    ),
    fc.integer({ min: 1, max: 255 }).map((byte) => String.fromCharCode(byte)),
  );
  const damaged = fc
    .tuple(fc.constantFrom(...programs), fc.nat(1500), fc.nat(6), insertion)
    .map(
      ([text, at, removed, added]) => ` ${text.slice(0, at)}${added}${text.slice(at + removed)}`,
    );
  const texts = fc.sample(damaged, { seed: 51, numRuns: 600 });
  const escape = (text: string) =>
    text.replace(/[^a-z ]/g, (char) => `\\${`${char.charCodeAt(0)}`.padStart(3, "0")}`);

  test("give a tree or a syntax error", () => {
    const verdicts = texts.map((text) => verdict(text));
    expect(verdicts.filter((each) => !/^(ok$|x:\d+: )/.test(each))).toEqual([]);
    expect(verdicts).toContain("ok");
  });

  testWithOracle("give the messages of lua5.1", () => {
    const calls = texts.map(
      (text) => `io.write(select(2, loadstring("${escape(text)}", "=x")) or "ok", "\\0")`,
    );
    expect(texts.map((text) => verdict(text))).toEqual(
      oracle(calls.join("\n")).split("\0").slice(0, -1),
    );
  });
});
