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
const MATRICES = { rows: 12 };
const GRID = /12 x 10 threads/;
const search = (test: string, start: string = "99.0"): string =>
  `k = -1; ${gather(start, `if (${test}) { s = x[i]; k = i; }`, 's + " at " + k')}`;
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
      "v = 0.0; k = 0; while (k < m) { v = v + x[i * m + k] * x[k * m + j]; k = k + 1; } y[i * m + j] = v;",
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
  [
    "a division by a power of two",
    each("y[i] = x[i] / 2.0 + y[i] / -0.25 + x[i] / 1.0e308;"),
    WHOLE,
  ],
  ["a matrix of rows", nest("q[i][j] = a * p[i][j] + q[i][j];"), GRID, MATRICES],
  [
    "a stencil on rows",
    nest("r[j] = p[max(i - 1, 0)][j] + p[i][9 - j] + p[3][j];", "r = q[i];"),
    GRID,
    MATRICES,
  ],
  [
    "a product of matrices of rows",
    nest("v = 0.0; k = 0; while (k < m) { v = v + p[i][k] * p[k][j]; k = k + 1; } q[i][j] = v;"),
    GRID,
    MATRICES,
  ],
  ["rows of integers", nest("s = s + p[i][j];"), GRID, { ...MATRICES, ...INTEGERS }],
  [
    "rows that change places",
    nest("q[i][j] = q[i][j] + i;"),
    GRID,
    { ...MATRICES, change: "r = q[2]; q[2] = q[7]; q[7] = r; q[4] = floatArray(15);" },
  ],
  [
    "a list of records",
    each("y[i] = x[i] * p[i % 3].weight;"),
    WHOLE,
    { before: "i = 0; while (i < 3) { p[i] = new(); p[i].weight = i + 0.5; i = i + 1; }" },
  ],
  ["a floating sum", gather("0.0", "s = s + exp(x[i]);"), /200 iterations.*terms/],
  [
    "a floating sum of integers",
    gather("0.0", "s = s + floor(x[i]) * 1.0;"),
    /^(?!.*terms).*200 it/s,
  ],
  [
    "a floating sum of some terms",
    gather("-0.0", "if (x[i] > 1) { s = s - x[i]; s = y[i] + s; }"),
    WHOLE,
  ],
  ["a floating sum over a nest", nest("s = s + x[i] * y[j];").replace("s = 0;", "s = 0.1;"), GRID],
  ["a floating sum without an array", gather("0.0", "s = s + sin(i);"), WHOLE],
  ["the place of a minimum", search("x[i] < s"), /200 iterations.*record/, {}, /at 0\n/],
  ["the last place of a maximum", search("x[i] >= s", "0.0"), WHOLE, {}, /at 131\n/],
  [
    "a search that finds nothing",
    search("x[i] > s"),
    /ran on|^$/,
    { before: "x[7] = 100;", change: "x[7] = 0;" },
    /at -1\n/,
  ],
  [
    "a place in a matrix",
    nest("if (p[i][j] > s) { s = p[i][j]; t = i * 100 + j; }").replace("s = 0;", "s = 0.0;"),
    GRID,
    MATRICES,
  ],
  [
    "a scratch array",
    each(
      "t = floatArray(5); k = 0; while (k < 4) { t[(k + i) % 5] = x[i] * k; k = k + 1; } y[i] = t[0] - t[i % 5];",
    ),
    /ran on \w+: 300 iterations/,
    { n: 300 }, // The builtin then makes a large array first.
  ],
  [
    "a scratch array of counts",
    each(
      "t = intArray(3); k = 0; while (k < 9) { v = abs(x[(i + k) % n]) % 3; t[v] = t[v] + 1; k = k + 1; } y[i] = t[0] * 10 + t[2];",
    ),
    WHOLE,
    INTEGERS,
  ],
  [
    "a write after a sum",
    `x[0] = 1.5; ${gather("0.5", "s = s + x[i];", "s").replace("return", "x[0] = s; return")}`,
    RAN,
  ],
];

const KEPT_RIGHT: Row[] = [
  ["a recurrence", `i = 1; ${each("y[i] = y[i - 1] + x[i];")}`, COLLIDES],
  ["colliding writes", each("y[i / 2] = i;"), /^(?!.*ran on).*cannot tell/s],
  ["a scatter", each("y[abs(x[i])] = i;"), /^(?!.*ran on).*cannot tell/s, INTEGERS],
  ["rows that overlap", nest("y[i * 9 + j] = i;"), /another one writes/],
  [
    "a floating sum that meets a fraction",
    gather("0.0", "s = s + x[i];"),
    /terms/,
    {
      before: "i = 0; while (i < n) { x[i] = 1.0e13; i = i + 1; }",
      change: "x[120] = 0.0001; x[121] = 0.6;",
    },
  ],
  [
    "rows that are one array",
    nest("q[i][j] = q[i][j] + i;"),
    /are the same array/,
    { ...MATRICES, change: "q[5] = q[2];" },
  ],
  [
    "a row that is also an array",
    nest("q[i][j] = x[j] + i;"),
    /another one writes/,
    { ...MATRICES, change: "x = q[2];" },
  ],
  [
    "matrices that share a row",
    nest("q[i][j] = p[i][j] + 1;"),
    /share a row/,
    { ...MATRICES, change: "p[5] = q[2];" },
  ],
  [
    "a recurrence over rows",
    nest("q[i][j] = q[11 - i][j] + 1;"),
    /another one writes \(line 1: q\[11 - i\]\[j\]\)/,
    MATRICES,
  ],
  [
    "a short row",
    nest("q[i][j] = j;"),
    /: 7 iterations/,
    { ...MATRICES, change: "q[7] = floatArray(4);" },
    /out of range/,
  ],
  ["a missing row", nest("q[i][j] = j;"), /: 7 iterations/, { ...MATRICES, change: "q[7] = 3;" }],
  [
    "a scratch array that is kept",
    gather("0", "s = floatArray(2); s[i % 2] = x[i];", "s[1]"),
    /^(?!.*ran on).*keeps an object/s,
  ],
  ["a running sum", gather("0", "s = s + x[i]; y[i] = s;"), CARRIES, INTEGERS],
  ["a count of records", search("x[i] < s").replace("k = i", "k = k + 1"), CARRIES],
  ["a last match", gather("0", "if (x[i] > 9) { s = i; }"), /carries a value/],
  [
    "output in every iteration",
    each("println(x[i]);"),
    /^(?!.*ran on).*kernels cannot \(line 1: println\(x\[i\]\)\)/s,
  ],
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
