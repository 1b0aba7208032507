import { Random } from "perigord/testing";
import { arrayProgram } from "./array-program";

const CHANGES = [
  ...["", "", "", "x = y", "x[9] = nil", "x[9] = 2 ^ 53", "a = 0", "p = q", "y = q[2]"],
  ...[
    "q[3] = q[4]",
    "q[1], q[5] = q[5], q[1]",
    "p[2][7] = nil",
    'p[3][3] = "1"',
    "q[6] = { 1, 2 }",
  ],
  ...[
    "c[2] = nil",
    "points[3] = nil",
    "points[4][2] = 7",
    "setmetatable(p[2], { __index = x }) p[2][5] = nil",
  ],
];

/** A loop or a nest over lists and matrices. Many are independent; the others collide, fail or leave. */
export function randomArrayProgram(seed: number): string {
  const random = new Random(seed);
  const isNest = random.oneIn(2);
  const row = isNest ? "i" : "i % 6 + 1";
  const own = (): string => {
    if (random.oneIn(12)) return random.pick(["y[i + 1]", "q[7 - j % 6 - 1][j]", "q[2][j]"]);
    return isNest ? "q[i][j]" : "y[i]";
  };
  const element = (): string =>
    random.weighted(
      [4, own],
      [4, () => random.pick(["x[i]", "x[j]", "x[i * j % n + 1]"])],
      [3, () => random.pick([`p[${row}][j]`, "p[j % 6 + 1][71 - j]"])],
      [2, () => random.pick(["c[i % 5 + 1]", "(c[i % 7] or a)", "points[j % 8 + 1][i % 3 + 1]"])],
      [1, () => `points[${row}].weight`],
    );

  function expression(depth: number): string {
    if (depth === 0) return random.pick([element(), element(), element(), "i", "j", "a", "3"]);
    const [left, right] = [expression(depth - 1), expression(random.below(depth))];
    return random.weighted(
      [10, () => `(${left} ${random.pick(["+", "-", "*"])} ${right})`],
      [2, () => `(${left} ${random.pick(["/", "%"])} ${random.pick(["4", "-3", "0.5"])})`],
      [2, () => `math.${random.pick(["min", "max"])}(${left}, ${right})`],
      [3, () => `math.${random.pick(["floor", "abs", "sin"])}(${left})`],
    );
  }

  const order = (): string => random.pick(["<", "<=", ">", ">="]);
  const scratch = (): string =>
    `do local t = ${random.pick(["{}", "{ 0, 0, 0 }", `{ a, ${expression(1)} }`])}
      for m = ${random.pick(["1, 4", "4, 1, -1", "1, i % 5", "2, 20, 2"])} do t[m] = (t[m - 1] or 1) + ${expression(1)} end
      ${own()} = ${random.pick(["t[2] or -1", "t[i % 4 + 1] or t[j % 9] or 0", "t[4]"])} end`;
  function statement(depth: number): string {
    const inner = (): string => statement(depth - 1);
    return random.weighted(
      [5, () => `${own()} = ${expression(2)}`],
      [2, () => `whole = whole ${random.pick(["+", "-"])} math.floor(${expression(1)})`],
      [3, () => `sum = sum ${random.pick(["+", "-"])} ${expression(2)}`],
      [
        2,
        () =>
          `do local v = ${expression(1)} if v ${order()} best then best, at = v, i * 100 + j end end`,
      ],
      [2, scratch],
      [1, () => `if i == ${random.below(12)} then ${random.pick(["break", "return sum"])} end`],
      [
        depth * 2,
        () => `if ${expression(1)} ${order()} ${expression(0)} then ${inner()} else ${inner()} end`,
      ],
      [depth, () => `for _ = 1, i % 3 do ${inner()} end`],
    );
  }

  const body = Array.from({ length: 1 + random.below(3) }, () => statement(random.below(3))).join(
    "\n",
  );
  const loop = isNest
    ? `for i = ${random.pick(["1, 6", "6, 1, -1", "2, 5"])} do for j = 1, 70 do ${body} end end`
    : `local j = 3 for i = ${random.pick(["1, n", "1, n, 2", "n, 1, -1"])} do ${body} end`;
  const start = `local whole, sum, best, at = 0, ${random.pick(["0", "0.1"])}, 0.5`;
  return arrayProgram(`${start} ${loop} return whole, sum, best, at`, {
    change: random.pick(CHANGES),
  });
}
