/** What is left in compiled code. The other tests check that it is right. */
import { expectSnapshot } from "../../../test/support/snapshot";
import { run } from "./support/run";

/** Runs `f(argument)` until it is compiled. Gives its last result, and what is left in its code. */
function compile(definitions: string, argument: string) {
  const events = [];
  const listener = (event) => {
    if (event.kind === "compilation" && event.unit.name === "f") events.push(event);
  };
  const main = `function main() { k = 0; while (k < 1500) { f(${argument}); k = k + 1; } return f(${argument}); }`;
  const input = `${definitions.replace(/^ {4}/gm, "")}\n${main}`;
  const result = run("test.sl", input, { strict: true, listener }).trim();
  const { notes, javaScript: code } = events.at(-1);
  const allocations = notes
    .filter(({ kind }) => kind === "allocation")
    .map(({ message }) => message);
  const matchSnapshot = (name) =>
    expectSnapshot(`${__dirname}/fixtures/${name}.md`, { language: "js", input, events, result });
  return { result, code, allocations, matchSnapshot };
}

const MOD = "function mod(a, b) { return a - a / b * b; }";

test("a sum that starts as an integer and goes on in floats allocates nothing", () => {
  const { result, allocations } = compile(
    `function f(n) {
      sum = 0;
      while (n > 0) { if (n % 2 == 0) { sum = sum + n * 0.25; } n = n - 1; }
      return toInt(sum);
    }`,
    "8",
  );
  expect([result, allocations]).toEqual(["5", []]);
});

test("floats in fields and in long arrays are stored without boxes", () => {
  const { result, matchSnapshot } = compile(
    `function make() {
      o = new(); o.x = 1.5;
      i = 0;
      while (i < 70) { o[i] = 2.5; i = i + 1; }
      return o;
    }
    function f(o) { o.x = o.x + o[0]; o[0] = o.x * 2.0; return toInt(o[0]); }`,
    "make()",
  );
  expect(result).toBe("8");
  matchSnapshot("unboxed-floats");
});

test("an object that does not escape is not made", () => {
  const { result, matchSnapshot } = compile(
    `function pair(a, b) { p = new(); p.a = a; p.b = b; return p; }
    function f(n) { p = pair(n, pair(2, 3)); return p.a + p.b.b; }`,
    "4",
  );
  expect(result).toBe("7");
  matchSnapshot("virtual-objects");
});

test("arithmetic on bounded integers has no overflow checks", () => {
  const { result, matchSnapshot } = compile(
    `${MOD} function f(n) { x = 0; i = 0; while (i < n) { y = mod(i, 1000); x = mod(y * y + 7, 1009); i = i + 1; } return x; }`,
    "3",
  );
  expect(result).toBe("11");
  matchSnapshot("bounded-integers");
});

test("a generator modulo 2^31 computes no bigint, and one modulo 2^64 divides none", () => {
  const small = compile(
    `${MOD} function f(x) { return mod(x * 1103515245 + 12345, 2147483648); }`,
    "2000000000",
  );
  expect(small.result).toBe(String((2000000000n * 1103515245n + 12345n) % 2n ** 31n));
  expect(small.code).toContain("wideRemainder");
  const large = compile(
    `${MOD} function f(x) { return mod(x * 6364136223846793005, 18446744073709551616); }`,
    "88172645463325252",
  );
  expect(large.result).toBe(String((88172645463325252n * 6364136223846793005n) % 2n ** 64n));
  expect(large.code).toMatch(/return asUintN/);
});
