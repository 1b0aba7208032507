/** Loops that must be offloaded, and loops that must stay right. Tests run them on every tier. */
import { arrayProgram, each, type Setting } from "./array-program";

export interface Case {
  readonly title: string;
  readonly text: string;
  /** What the trace must say of `kernel` on a GPU. */
  readonly trace: RegExp;
  /** What the program must print, beside agreeing with the interpreter. */
  readonly prints: RegExp;
}

const RAN = /ran on/;
const WHOLE = /ran on \w+: 200 iterations/;
const COLLIDES = /^(?!.*ran on).*another one writes/s;
const CARRIES = /^(?!.*ran on).*carries a value/s;
const HANDS_OVER = /ran on \w+: 120 iterations/;

const SAXPY = each("y[i] = a * x[i] + y[i];");
const INTEGERS = { x: "intArray", a: "3" };
const gather = (start: string, statements: string, result: string = "s"): string =>
  `s = ${start}; while (i < n) { ${statements} i = i + 1; } return ${result};`;
const nest = (body: string, before: string = "", after: string = ""): string =>
  `m = 10; s = 0; t = 0; while (i < 12) { ${before} j = 0; while (j < m) { ${body} j = j + 1; } ${after} i = i + 1; } return s + " " + t;`;

type Row = readonly [
  title: string,
  body: string,
  trace: RegExp,
  setting?: Setting,
  prints?: RegExp,
];

const OFFLOADED: Row[] = [
  ["saxpy on float64", SAXPY, /arguments \(f64\[200\], f64\[200\] written, .*2\.5\)/],
  ["saxpy on float32", SAXPY, /f32\[200\] written/, { x: "float32Array" }],
  ["saxpy on int32", SAXPY, /s32\[200\] written/, INTEGERS],
  ["saxpy on mixed arrays", SAXPY, WHOLE, { x: "intArray", y: "float32Array" }],
  ["saxpy on one array", SAXPY, /\(f64\[200\] written,/, { change: "x = y;" }],
  [
    "a limit that is a size",
    "while (i < getSize(y)) { y[i] = x[i]; i = i + 1; }",
    /200 it.* 0 bytes in/,
  ],
  [
    "counting down",
    "i = n - 1; while (i >= 0) { y[i] = x[n - 1 - i]; i = i - 1; } return i;",
    WHOLE,
  ],
  ["a second counter", gather("n - 1", "y[s] = x[i]; s = s - 1;"), WHOLE],
  ["a stencil", "i = 1; while (i <= n - 2) { y[i] = (x[i - 1] + x[i + 1]) / 2; i = i + 1; }", RAN],
  ["red and black", "i = 1; while (i < n - 1) { y[i] = y[i - 1] - y[i + 1]; i = i + 2; }", RAN],
  [
    "a reversal in place",
    "while (i < n / 2) { t = y[i]; y[i] = y[n - 1 - i]; y[n - 1 - i] = t; i = i + 1; }",
    RAN,
  ],
  ["a gather", each("y[i] = x[abs(x[i]) * 7 % n];"), WHOLE, INTEGERS],
  [
    "division and remainder",
    each("y[i] = x[i] / a - x[i] % -7 + i / -3 + 99 / (x[i] * 2 + 1);"),
    WHOLE,
    INTEGERS,
  ],
  ["wide integers", each("y[i] = (x[i] * 40000000007 + i) % 1000003;"), WHOLE, INTEGERS],
  [
    "branches",
    each("if (x[i] > 0 && i != 7) { y[i] = sqrt(x[i]); } else { y[i] = -x[i] % a; }"),
    WHOLE,
  ],
  ["continue", each("if (x[i] < 0) { i = i + 1; continue; } y[i] = toInt(x[i]);"), WHOLE],
  ["inlined calls", each("y[i] = min(square(x[i]), max(floor(y[i]), a));"), WHOLE],
  ["fields", `o = new(); o.to = y; o.by = a; println(o); ${each("o.to[i] = o.by * x[i];")}`, WHOLE],
  ["exp and log", each("y[i] = exp(x[i] * 29); x[i] = log(x[i]);"), WHOLE],
  ["sin and cos", each("y[i] = sin(x[i] * 1000) + cos(y[i]);"), WHOLE],
  ["pow", each("y[i] = pow(x[i], i % 7 - 3) + pow(abs(x[i]), a);"), WHOLE],
  ["a local read afterwards", gather("0.0", "s = x[i] * a; y[i] = s;"), WHOLE],
  ["a local that changes its type", gather('"none"', "s = x[i] * a; y[i] = s;"), WHOLE],
  ["a boolean read afterwards", gather("1 == 0", "s = x[i] > 0; y[i] = a;"), WHOLE],
  [
    "an inner loop",
    each(
      "z = 0.0; k = 0; while (k < 20 && z * z < 4.0) { z = z * z + x[i] / 20; k = k + 1; } y[i] = k;",
    ),
    WHOLE,
  ],
  [
    "an inner loop of unknown length",
    each(
      "v = abs(x[i]) + 1; k = 0; while (v != 1) { if (v % 2 == 0) { v = v / 2; } else { v = 3 * v + 1; } k = k + 1; } y[i] = k;",
    ),
    WHOLE,
    INTEGERS,
  ],
  [
    "a matrix product",
    nest(
      "p = 0.0; k = 0; while (k < m) { p = p + x[i * m + k] * x[k * m + j]; k = k + 1; } y[i * m + j] = p;",
    ),
    /12 x 10 threads/,
  ],
  ["a transposition", nest("y[j * 12 + i] = v * x[i * m + j];", "v = x[i];"), /12 x 10 threads/],
  [
    "three dimensions",
    nest("k = 0; while (k < 3) { y[(i * m + j) * 3 + k] = i - j * k; k = k + 1; }"),
    /12 x 10 x 3 threads/,
    { n: 360 },
  ],
  [
    "a nest with a local read afterwards",
    nest("t = i * j; y[i * m + j] = t;", "t = 0;"),
    /12 x 10 threads/,
  ],
  [
    "a sum over a nest",
    nest("s = s + x[i * m + j]; t = max(t, x[j] * i);"),
    /12 x 10 threads/,
    INTEGERS,
  ],
  [
    "sums of rows",
    nest("r = r + x[i * m + j];", "r = 0;", "y[i] = r; s = s + r;"),
    /12 iterations, 12 threads/,
    INTEGERS,
  ],
  [
    "a recurrence along each row",
    nest("y[i * 11 + j + 1] = y[i * 11 + j] * 0.5;"),
    /12 iterations, 12 threads/,
  ],
  ["a triangle", nest("if (j > i) { break; } y[i * m + j] = j;"), /12 iterations, 12 threads/],
  [
    "a recurrence from row to row",
    nest("y[(i + 1) * m + j] = y[i * m + j] + 1;"),
    /10 iterations, 10 threads/,
  ],
  [
    "steps in time",
    "t = 0; while (t < 9) { i = 0; while (i < n) { y[i] = y[i] / a + t; i = i + 1; } t = t + 1; }",
    WHOLE,
  ],
  ["an integer sum", gather("7", "s = s + x[i] * x[i] - i;"), WHOLE, INTEGERS],
  ["a count", gather("0", "if (x[i] > 3) { s = s + 1; }"), WHOLE],
  ["a sum of converted floats", gather("0", "s = s + toInt(x[i]);"), WHOLE],
  ["a maximum", gather("0.0", "s = max(s, x[i]);"), WHOLE],
  ["a minimum of integers", gather("1000", "s = min(x[i], s);"), WHOLE, INTEGERS],
  ["a minimum by comparison", gather("1.0e9", "if (x[i] < s) { s = x[i]; }"), WHOLE],
  ["a maximum by comparison", gather("0", "v = x[i] * a; if (s <= v) { s = v; }"), WHOLE, INTEGERS],
];

const KEPT_RIGHT: Row[] = [
  ["a recurrence", `i = 1; ${each("y[i] = y[i - 1] + x[i];")}`, COLLIDES],
  ["colliding writes", each("y[i / 2] = i;"), /^(?!.*ran on).*cannot tell/s],
  ["a scatter", each("y[abs(x[i])] = i;"), /^(?!.*ran on).*cannot tell/s, INTEGERS],
  ["rows that overlap", nest("y[i * 9 + j] = i;"), /another one writes/],
  ["a floating sum", gather("0.0", "s = s + x[i];"), /^(?!.*ran on).*adds up floats/s],
  ["a running sum", gather("0", "s = s + x[i]; y[i] = s;"), CARRIES, INTEGERS],
  [
    "the place of a minimum",
    `k = 0; ${gather("99.0", "if (x[i] < s) { s = x[i]; k = i; }", "k")}`,
    CARRIES,
  ],
  ["a last match", gather("0", "if (x[i] > 9) { s = i; }"), /carries a value/],
  ["output in every iteration", each("println(x[i]);"), /^(?!.*ran on).*residual call/s],
  [
    "a rare print",
    each("y[i] = y[i] + a; if (i % 121 == 120) { println(y[i]); }"),
    /120 iterations.*79 iterations/s,
  ],
  ["a break", each("if (i == 120) { break; } y[i] = y[i] + a;"), HANDS_OVER],
  [
    "a break before a loop that would never end",
    each("if (x[i] == 77) { break; } k = 0; while (k != 120 - i) { k = k + 1; } y[i] = k;"),
    HANDS_OVER,
    { ...INTEGERS, before: "x[120] = 77;" },
  ],
  [
    "a search",
    gather("0", "if (x[i] > 99) { return i; }"),
    HANDS_OVER,
    { change: "x[120] = 100; x[150] = 100;" },
    /\n120\n/,
  ],
  [
    "arrays that become one",
    `i = 1; ${each("y[i] = x[i - 1] + a;")}`,
    /ran on.*another one writes/s,
    { change: "x = y;" },
  ],
  [
    "a bad index",
    each("y[i] = y[i] + x[abs(x[i])];"),
    HANDS_OVER,
    { ...INTEGERS, change: "x[120] = 200;" },
    /index 200 is out of range/,
  ],
  [
    "an overflow in place",
    each("y[i] = (y[i] + x[i] * a) % 1000;"),
    HANDS_OVER,
    { x: "intArray", a: "1000000007", change: "x[120] = 2147483647;" },
  ],
  [
    "an element that does not fit",
    SAXPY,
    HANDS_OVER,
    { ...INTEGERS, change: "x[120] = 2147483647;" },
    /does not fit/,
  ],
  [
    "a sum that leaves the small integers and comes back",
    gather("9007199254740000", "s = s + x[i];"),
    RAN,
    {
      ...INTEGERS,
      before: "i = 0; while (i < n) { x[i] = 0; i = i + 1; }",
      change: "x[50] = 9999; x[60] = -9998;",
    },
    /\n9007199254740001\n/,
  ],
  [
    "a maximum with NaN",
    gather("0.0", "s = max(s, x[i]);"),
    WHOLE,
    { change: "x[120] = 0.0 / 0;" },
    /\nNaN\n/,
  ],
  [
    "a least zero",
    gather("1.0", "if (x[i] * x[i] * y[i] < s) { s = x[i] * x[i] * y[i]; }", "1 / s"),
    RAN,
    { before: "i = 0; while (i < n) { y[i] = 1; i = i + 1; }", change: "x[120] = 0; y[120] = -1;" },
  ],
  [
    "a sine that needs the CPU",
    each("y[i] = sin(x[i]);"),
    HANDS_OVER,
    { change: "x[120] = 1.0e22;" },
    /-0\.8522008497671888/,
  ],
  [
    "a rare branch",
    `s = 0.0; while (i < n) { if (x[i] > 99) { return s; } s = x[i]; y[i] = y[i] + s; i = i + 1; }`,
    /199 iterations/,
    { change: "x[199] = 100; x[198] = 7;" },
    /NULL\n7\.0\n/,
  ],
];

export const CASES: readonly Case[] = [...OFFLOADED, ...KEPT_RIGHT].map(
  ([title, body, trace, setting, prints = /./]) => ({
    title,
    text: arrayProgram(body, setting),
    trace,
    prints,
  }),
);
