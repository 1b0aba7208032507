/** Arithmetic may leave a small integer as a bigint. No program can tell, not even by its errors. */
import { run } from "./support/run";

const OTHERS = ["1", "0", "(-1)", "0.5", "1.0", '"1"', "(1 == 1)", "ints", "o", "big", "nothing()"];
const UNARY = `- println exit abs floor toInt toFloat sqrt exp log sin cos typeOf isNull hasSize
  getSize isExecutable intArray floatArray float32Array defineFunction`.split(/\s+/);
const OPERATORS = ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "&&"];

const withEach = (...forms: ((other: string) => string)[]) => forms.flatMap((f) => OTHERS.map(f));

const EXPRESSIONS = [
  ...["n()", "n.k", "n.k = 1", "o[n]", "ints[n]", "floats[n]", "n[0]", "o[n] = 7"],
  ...UNARY.map((name) => `${name}(n)`),
  ...OPERATORS.flatMap((operator) =>
    withEach(
      (other) => `n ${operator} ${other}`,
      (other) => `${other} ${operator} n`,
    ),
  ),
  ...["min", "max", "pow", "isInstance"].flatMap((name) =>
    withEach(
      (other) => `${name}(n, ${other})`,
      (other) => `${name}(${other}, n)`,
    ),
  ),
  ...["ints", "floats", "o"].flatMap((target) =>
    withEach(
      (other) => `${target}[n] = ${other}`,
      (other) => `${target}[${other}] = n`,
    ),
  ),
];

function outcome(expression: string, n: string): string {
  return run(
    "test.sl",
    `function f(n, o, ints, floats, big) { return ${expression}; }
    function nothing() {}
    function difference(a, b) { return a - b; }
    function main() {
      big = 100000000000000000000;
      difference(big, 1);
      o = new(); o[1] = 2; ints = intArray(2); floats = floatArray(2);
      println(f(${n}, o, ints, floats, big));
      return o["1"] + " " + ints[1] + " " + floats[1];
    }`,
  );
}

test.each([0, 1, -1, -(2 ** 31) - 1])("%d acts alike in both forms", (n) => {
  const outcomes = (form: string) => EXPRESSIONS.map((each) => `${each}: ${outcome(each, form)}`);
  expect(outcomes(`difference(big + ${n}, big)`)).toEqual(outcomes(`${n}`));
});
