import fc from "fast-check";
import { Context, Source } from "perigord";
import { SimpleLanguage } from "../src";
import { randomProgram } from "./support/random-program";
import { run } from "./support/run";

const parseError = (line, column, problem) =>
  `Error(s) parsing script:\n-- line ${line} col ${column}: ${problem}\n`;

test.each([
  ["f() = 1;", 7, "invalid assignment target"],
  ["x = 1 = 2;", 9, "invalid assignment target"],
  ["break;", 1, "break used outside of loop"],
  ["while (1 == 2) {} continue;", 19, "continue used outside of loop"],
  ["1 < 2 < 3;", 7, "expected ';' but found '<'"],
  ["a && 1 < 2 == 3;", 12, "expected ';' but found '=='"],
  ["(f)();", 4, "expected ';' but found '('"],
  ["o.if;", 3, "expected a name but found 'if'"],
  ["007;", 2, "expected ';' but found '0'"],
  ["1.;", 2, "expected ';' but found '.'"],
  [";", 1, "expected an expression but found ';'"],
  ["if (a) {} else if (b) {}", 16, "expected '{' but found 'if'"],
  ['"open', 1, "unterminated string"],
  ["/* open", 1, "unterminated comment"],
  ["a & b;", 3, "unexpected character '&'"],
  ["é;", 1, "unexpected character U+00E9"],
])("%s is refused at column %d", (statement, column, problem) => {
  for (const lineBreak of ["\n", "\r\n"]) {
    const text = ["function main() { // é", statement, "}"].join(lineBreak);
    expect(run("test.sl", text)).toBe(parseError(2, column, problem));
  }
});

test("a text that stops early is refused", () => {
  expect(run("test.sl", "")).toBe(
    parseError(1, 1, "expected 'function' but found the end of the text"),
  );
  expect(run("test.sl", "function f() {")).toBe(
    parseError(1, 15, "expected '}' but found the end of the text"),
  );
});

test("any sequence of tokens either parses or gets an error with a position", () => {
  const token = fc.constantFrom(
    ...'a 1 1.5 ( ) { } [ ] , ; . = == < + - * / && " if else while return break'.split(" "),
  );
  fc.assert(
    fc.property(fc.array(token, { maxLength: 8 }), (tokens) => {
      const output = run(
        "test.sl",
        `function main() {} function unused() { ${tokens.join(" ")}; }`,
      );
      expect(output).toMatch(/^(Error\(s\) parsing script:\n-- line 1 col \d+: .+\n)?$/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a damaged program either parses or gets an error with a position", () => {
  const noise = fc.oneof(fc.string({ unit: "binary", maxLength: 3 }), fc.string({ maxLength: 3 }));
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(6), noise), { minLength: 1, maxLength: 3 });
  const programs = [1, 2, 3].map((seed) => randomProgram(seed));
  fc.assert(
    fc.property(fc.constantFrom(...programs), damage, (text, edits) => {
      for (const [place, length, inserted] of edits) {
        const at = place % text.length;
        text = text.slice(0, at) + inserted + text.slice(at + length);
      }
      try {
        new Context(SimpleLanguage).language.define(new Source("test.sl", text));
      } catch (error) {
        expect(error.message).toMatch(/^Error\(s\) parsing script:\n-- line \d+ col \d+: /);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("integer expressions give what bigint arithmetic gives", () => {
  const edge = fc.tuple(fc.constantFrom(0n, 2n ** 31n, 2n ** 53n, 2n ** 64n), fc.bigInt(-2n, 2n));
  const operand = fc
    .tuple(edge, fc.constantFrom(1n, -1n))
    .map(([[base, offset], sign]) => sign * (base + offset));
  const step = fc.tuple(
    fc.constantFrom("+", "-", "*", "/", "%"),
    operand.filter((value) => value !== 0n),
  );
  fc.assert(
    fc.property(operand, fc.array(step, { maxLength: 4 }), (first, steps) => {
      const text = [first, ...steps.flat()].join(" ");
      const expected = new Function(`return ${text.replace(/\d+/g, "$&n")}`)();
      // The comparison fails for a small result that was left in the form of a big one.
      const program = `function main() { return (x = ${text}) + " " + (x == ${expected}); }`;
      expect(run("test.sl", program)).toBe(`${expected} true\n`);
    }),
    { seed: 1, numRuns: 500 },
  );
});
