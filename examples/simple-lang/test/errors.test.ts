import { MODES } from "perigord";
import { run } from "./support/run";

const AT = "at test.sl line 2 col";
const typeError = (column, operation, values) =>
  `Type error ${AT} ${column}: operation "${operation}" not defined for ${values}`;

// A statement, a value of x for which it works, one for which it fails, and the message.
const FAILURES = [
  ["1 + x;", "1", "new()", typeError(1, "+", "Number 1, Object Object")],
  ["y = (2) - x;", "1", '"s"', typeError(5, "-", 'Number 2, String "s"')],
  ["x * 1.5;", "1", "1 == 1", typeError(1, "*", "Boolean true, Float 1.5")],
  ["x > 1;", "1", "f", typeError(1, "<=", "Function f, Number 1")],
  ["x >= 1;", "1", "isNull", typeError(1, "<", "Function isNull, Number 1")],
  ["-x;", "1", '""', typeError(1, "-", 'String ""')],
  ["if (x) {}", "1 == 1", "1", typeError(5, "toBoolean", "Number 1")],
  ["while (x) {}", "1 == 2", "0", typeError(8, "toBoolean", "Number 0")],
  ["1 == 1 && x;", "1 == 2", "0", typeError(1, "toBoolean", "Number 0")],
  ["x.k = 1;", "new()", "1", typeError(1, ".", "Number 1, Number 1")],
  ["x[0];", "intArray(1)", '"s"', typeError(1, "[]", 'String "s", Number 0')],
  ["ints[x];", "0", "0.0", typeError(1, "[]", "Array Array, Float 0.0")],
  ["sqrt(x);", "1", '"4"', 'Type error: operation "sqrt" not defined for String "4"'],
  ["1 / x;", "1", "0", `Error ${AT} 1: division by zero`],
  ["100000000000000000000 % x;", "1", "0", `Error ${AT} 1: division by zero`],
  ["ints[x];", "1", "2", `Error ${AT} 1: index 2 is out of range for an array of size 2`],
  ["ints[x] = 0;", "1", "-1", `Error ${AT} 1: index -1 is out of range for an array of size 2`],
  [
    "ints[x];",
    "1",
    "9007199254740993",
    `Error ${AT} 1: index 9007199254740993 is out of range for an array of size 2`,
  ],
  [
    "ints[0] = x;",
    "1",
    "2147483648",
    `Error ${AT} 1: Number 2147483648 does not fit in an array of 32-bit integers`,
  ],
  [
    "ints[0] = x;",
    "1",
    "1.0",
    `Error ${AT} 1: Float 1.0 does not fit in an array of 32-bit integers`,
  ],
  ["y = toInt(x);", "1.5", "0.0 / 0", `Error ${AT} 5: NaN has no integer value`],
  ["floatArray(x);", "1", "-1", `Error ${AT} 1: cannot make an array of size -1`],
  [
    "floatArray(x);",
    "1",
    "9007199254740993",
    `Error ${AT} 1: cannot make an array of size 9007199254740993`,
  ],
  ["x();", "new", "missing", "Undefined function: missing"],
  ["x();", "new", "1 == 1", "Undefined function: true"],
  ["o = new(); o.k = 1; o[x];", '"k"', '"toString"', "Undefined property: toString"],
  ["if (x > 1) { exit(x); }", "1", "7", "[exit 7]"],
  ['if (x > 1) { eval("js", ""); }', "1", "2", `Error ${AT} 14: unknown language "js"`],
];

describe.each(MODES)("%s", (mode) => {
  test.each(FAILURES)("%s works for %s, and then fails for %s", (statement, good, bad, message) => {
    const text = `function f(x, ints) {\n${statement}\n}
      function main() {
        ints = intArray(2);
        i = 0;
        while (i < 1100) { f(${good}, ints); i = i + 1; }
        println("hot");
        f(${bad}, ints);
      }`;
    expect(run("test.sl", text, { mode, strict: true })).toBe(`hot\n${message}\n`);
  });

  test("endless recursion is a guest error", () => {
    const output = run("test.sl", "function main() { return 1 + main(); }", { mode });
    expect(output).toBe("Resource exhausted: Stack overflow\n");
  });
});

test("a program needs a main", () => {
  expect(run("test.sl", "function f() { main(); }")).toBe(
    "No function main() defined in SL source file.\n",
  );
});
