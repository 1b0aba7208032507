/** Loops that must be offloaded, and loops that must stay right. Tests run them on every tier. */
import { arrayProgram, type Setting } from "./array-program";

const WHOLE = /ran on \w+: 100 iterations/;
const GRID = /6 x 70 threads/;
const INTEGERS = "for i = 1, n do x[i] = i * 37 % 101 - 30 end";

const each = (body: string, start: string = "0"): string =>
  `local s, k = ${start} for i = 1, n do ${body} end return s, k`;
const nest = (body: string): string =>
  `local s, k = 0 for i = 1, 6 do for j = 1, 70 do ${body} end end return s, k`;

/** `trace` is what the offloader must say of `kernel` on a GPU. */
type Row = readonly [
  title: string,
  body: string,
  trace: RegExp,
  setting?: Setting,
  prints?: RegExp,
];

const OFFLOADED: Row[] = [
  ["a matrix of rows", nest("q[i][j] = a * p[i][j] + q[i][j]"), GRID],
  [
    "a stencil on rows that start as zeros",
    `for i = 2, 5 do
      local above, row, below, new = p[i - 1], p[i], p[i + 1], q[i]
      for j = 2, 69 do new[j] = (above[j] + below[j] + row[j - 1] + row[j + 1]) / 4 end
    end`,
    /4 x 68 threads/,
    { before: "q = matrix(0, 0)" },
  ],
  [
    "a row that grows",
    nest("q[i][j] = q[i][j] + j"),
    GRID,
    { change: "for j = 71, 200 do q[3][j] = 0.5 end" },
  ],
  [
    "a sum of integers",
    each("s = s + x[i] * i"),
    /^(?!.*terms).*100 iterations/s,
    { before: INTEGERS },
  ],
  [
    "an inner loop up to a length",
    each("local v = 0 for m = 1, #x do v = v + x[m] * x[i] end y[i] = v"),
    WHOLE,
    { change: "x[101] = 1" },
  ],
  [
    "rows of their own lengths",
    "for i = 1, #q do for j = 1, #p[i] do q[i][j] = p[i][j] * 2 end end",
    /: 6 iterations/,
    { change: "p[2][70] = nil" },
  ],
  [
    "a sum of one fraction",
    each("s = s + a k = k + 0.5 y[i] = i", "0, 0"),
    /100 iterations.*terms/,
  ],
  ["a count", each("if x[i] > 0 then s = s + 1 end"), /^(?!.*terms).*100 iterations/s],
  ["a sum of floats", each("s = s + math.exp(x[i])"), /100 iterations.*terms/],
  ["a sum of floats over a matrix", nest("s = s - p[i][j] ^ 2"), GRID],
  [
    "a sum of integers that grows too large",
    each("s = s + x[i]"),
    WHOLE,
    { before: INTEGERS, change: "x[9] = 2 ^ 53 x[70] = -2 ^ 53" },
  ],
  ["a maximum", each("s = math.max(s, x[i])"), WHOLE],
  [
    "the place of a minimum",
    each("if x[i] < s then s, k = x[i], i end", "math.huge"),
    /100 iterations.*record/,
  ],
  [
    "the place of a maximum in a matrix",
    nest("if q[i][j] >= s then s, k = q[i][j], i * 100 + j end"),
    /x 70 threads.*record/,
  ],
  [
    "the nearest of some points",
    each(`local least, best = math.huge
      for m = 1, #points do
        local d = 0
        for axis = 1, 3 do d = d + (points[m][axis] - x[i]) ^ 2 end
        if d * points[m].weight < least then least, best = d * points[m].weight, m end
      end
      y[i] = best`),
    WHOLE,
    { change: "points[2][1] = 9" },
  ],
  [
    "a short list, by ipairs",
    each("local v = 0 for _, factor in ipairs(c) do v = v * x[i] + factor end y[i] = v"),
    WHOLE,
  ],
  [
    "a scratch list that grows",
    each(
      "local t = {} for m = 1, 20 do t[m] = x[i] * m end for m = 19, 1, -1 do t[m] = t[m] + t[m + 1] end y[i] = t[i % 20 + 1]",
    ),
    WHOLE,
  ],
  [
    "a scratch list from a constructor",
    each("local t = { 0, x[i], 0, a } t[i % 4 + 1] = i y[i] = t[1] + t[(i + 1) % 4 + 1]"),
    WHOLE,
  ],
  [
    "a scratch list of counts",
    each(
      "local t = {} for m = 1, 9 do local at = i * m % 5 + 1 t[at] = (t[at] or 0) + 1 end y[i] = t[1] or -1",
    ),
    WHOLE,
  ],
];

const KEPT_RIGHT: Row[] = [
  [
    "a hole in a row",
    nest("q[i][j] = p[i][j] + 1"),
    /: 3 iterations/,
    { change: "p[4][9] = nil" },
    /arithmetic on field/,
  ],
  [
    "a missing row",
    nest("q[i][j] = j"),
    /: 3 iterations/,
    { change: "q[4] = nil" },
    /attempt to index/,
  ],
  [
    "a row of strings",
    nest("q[i][j] = p[i][j] + 1"),
    /: 3 iterations/,
    { change: 'p[4][9] = "7"' },
  ],
  [
    "a matrix that is both read and written",
    nest("q[i][j] = p[7 - i][j] + 1"),
    /another one writes \(line 1: /,
    { change: "p = q" },
  ],
  [
    "a scratch list that holds NaN",
    each("local t = {} t[i % 2 + 1] = x[i] / x[i] y[i] = t[i % 2 + 1] == 1 and 1 or 2"),
    /ran on/,
    { change: "x[50] = 0" },
  ],
  [
    "a list that the loop adds to",
    "local t = {}\nfor i = 1, n do\nt[i] = x[i] end return #t",
    /list.* \(line 3: t\[i\]/,
  ],
  [
    "a string in each iteration",
    each("\ny[i] = #tostring(x[i])"),
    /kernels lack \(line 2: tostring\(x\[i\]\)\)/,
  ],
  [
    "a random number in each iteration",
    each("\n\ny[i] = math.random()"),
    /\(line 3: math.random\(\)\)/,
  ],
  [
    "a running product",
    each("\ns = s * 0.5 + x[i]"),
    /carries a value to the next iteration \(line 2: s \* 0.5/,
  ],
];

export const CASES = [...OFFLOADED, ...KEPT_RIGHT].map(
  ([title, body, trace, setting, prints = /./]) => ({
    title,
    text: arrayProgram(body, setting),
    trace,
    prints,
  }),
);
