import { Random } from "perigord/testing";
import { arrayProgram } from "./array-program";

const ARRAYS = ["floatArray", "float32Array", "intArray"];
const CHANGES = [
  "",
  "",
  "x = y;",
  "a = 9007199254740991;",
  "x[9] = 2147483647;",
  "n = n + 1;",
  "a = 0;",
];

const MATRIX_CHANGES = [
  "p = q;",
  "q[3] = q[4];",
  "t = q[1]; q[1] = q[9]; q[9] = t;",
  "y = q[2];",
  "q[5] = x;",
  "q[7] = floatArray(2);",
];

/** A loop or a nest over two arrays and perhaps two matrices. Many are independent; the others collide, fail or leave early. */
export function randomArrayProgram(seed: number): string {
  const random = new Random(seed);
  const [x, y] = [random.pick(ARRAYS), random.pick(ARRAYS)];
  const width = random.pick([0, 0, 3, 4, 6]);
  const n = random.pick([24, 36, 300]);
  const own =
    width === 0
      ? random.pick(["i", "i", "n - 1 - i"])
      : random.pick([`i * ${width} + j`, `j * (n / ${width}) + i`, `n - 1 - j - ${width} * i`]);

  const hasMatrices = n < 100 && random.oneIn(2);
  const cell = (): string =>
    random.oneIn(8) ? random.pick(["[i + 1][j]", "[j][i % 10]", "[2][j]", "[i][j + 1]"]) : "[i][j]";
  const stray = (): string =>
    random.pick([
      `${own} + 1`,
      `${own} - ${width || 2}`,
      `(${own}) / 2`,
      `2 * (${own}) % n`,
      "n - 1",
      "i",
      "i * i % n",
    ]);
  const element = (): string =>
    random.weighted(
      [10, () => `${random.pick(["x", "y"])}[${own}]`],
      [2, () => `x[${random.pick(["i * 5 % n", "n - 1 - i", "abs(toInt(x[i])) % n"])}]`],
      [hasMatrices ? 8 : 0, () => random.pick(["p", "p", "q"]) + cell()],
      [1, () => `y[min(max(${stray()}, 0), n - 1)]`],
      [1, () => `${random.pick(["x", "y"])}[${stray()}]`],
    );

  function expression(depth: number): string {
    if (depth === 0)
      return random.pick([element(), element(), "i", "j", "a", "3", "0.1", "94906267"]);
    const [left, right] = [expression(depth - 1), expression(random.below(depth))];
    return random.weighted(
      [12, () => `(${left} ${random.pick(["+", "-", "*"])} ${right})`],
      [
        4,
        () =>
          `(${left} ${random.pick(["/", "%"])} ${random.pick([`(abs(${right}) + 1)`, "-3", "4"])})`,
      ],
      [2, () => `${random.pick(["min", "max"])}(${left}, ${right})`],
      [4, () => `${random.pick(["abs", "floor", "toFloat", "square", "-"])}(${left})`],
      [
        1,
        () =>
          random.pick([
            `sin(${left})`,
            `exp(${left} % 9)`,
            `log(abs(${left}) + 1)`,
            `pow(1.5, ${left} % 9)`,
          ]),
      ],
    );
  }

  const whole = (): string => `toInt(${expression(2)} % 1000)`;
  const stored = (): string => (y === "intArray" ? whole() : expression(3));
  const test = (): string =>
    `${expression(1)} ${random.pick(["<", "<=", ">", ">=", "!=", "=="])} ${expression(1)}`;
  function statement(depth: number): string {
    const inner = (): string => statement(depth - 1);
    return random.weighted(
      [8, () => `y[${random.oneIn(10) ? stray() : own}] = ${stored()};`],
      [2, () => `s = s ${random.pick(["+", "-"])} ${random.pick([whole(), "1", "i"])};`],
      [1, () => `m = ${random.pick(["max", "max", "min"])}(m, toFloat(${expression(1)}));`],
      [
        1,
        () => `v = toFloat(${expression(1)}); if (v ${random.pick(["<", "<=", ">"])} m) { m = v; }`,
      ],
      [1, () => `t = ${expression(1)};`],
      [hasMatrices ? 6 : 0, () => `q${cell()} = ${stored()};`],
      [
        2,
        () => `f = f ${random.pick(["+", "-"])} toFloat(${random.pick([whole(), expression(2)])});`,
      ],
      [
        2,
        () =>
          `v = toFloat(${expression(1)}); if (v ${random.pick(["<", "<=", ">", ">="])} b) { b = v; at = i * 10 + j; }`,
      ],
      [
        2,
        () =>
          `w = ${y}(4); w[i % 4] = ${stored()}; w[j % ${random.pick([4, 4, 5])}] = w[1] + 1; y[${own}] = w[(i + 1) % 4] + w[1];`,
      ],
      [
        1,
        () =>
          `if (i == ${random.below(24)}) { ${random.pick(["break;", "return s;", "println(i);"])} }`,
      ],
      [depth * 2, () => `if (${test()}) { ${inner()} } else { ${inner()} }`],
      [
        depth,
        () => `k${depth} = 0; while (k${depth} < i % 3) { ${inner()} k${depth} = k${depth} + 1; }`,
      ],
    );
  }

  const statements = Array.from({ length: 1 + random.below(3) }, () =>
    statement(random.below(3)),
  ).join(" ");
  const body =
    width === 0 ? statements : `j = 0; while (j < ${width}) { ${statements} j = j + 1; }`;
  const rows = `n / ${width || 1}`;
  const loop = random.oneIn(4)
    ? `i = ${rows} - 1; while (i >= 0) { ${body} i = i - 1; }`
    : `while (i < ${rows}) { ${body} i = i + ${random.pick([1, 1, 2])}; }`;
  const kernel = `s = 0; m = 0.5; t = 0; j = 1; f = ${random.pick(["0.0", "0.1"])}; b = 0.5; at = -1; ${loop}
    return i + " " + j + " " + s + " " + m + " " + t + " " + f + " " + b + " " + at;`;
  return arrayProgram(kernel, {
    n,
    x,
    y,
    a: random.pick(["3", "-0.5"]),
    rows: hasMatrices ? n : 0,
    change: random.pick(hasMatrices && random.oneIn(2) ? MATRIX_CHANGES : CHANGES),
  });
}
