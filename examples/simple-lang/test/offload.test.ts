/** Runs guest loops as PTX, on an interpreter of PTX, and compares them with the AST interpreter. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  assemble,
  buildStandInDriver,
  describeWith,
  useFolder,
} from "../../../packages/ptx-offload/test/support/tools";
import { slArguments } from "../src/testing/executable";
import { Random } from "../src/testing/random";
import { run } from "../src/testing/run";

jest.mock("perigord/ptx-offload", () => {
  const { createOffloader } = jest.requireActual("perigord/ptx-offload");
  const { InterpretingDriver } = jest.requireActual(
    "../../../packages/ptx-offload/test/support/interpreting-driver",
  );
  const options = { driver: new InterpretingDriver(), minimumIterations: 8 };
  return { createOffloader: () => createOffloader(options) };
});

/**
 * Calls `kernel` until it is compiled, runs `change`, calls it once more and prints the arrays.
 * Only `kernel` has a loop that could be offloaded, since `fill` and `print` make real calls.
 */
function program(body, { n = 200, x = "floatArray", y = x, a = "2.5", change = "" } = {}) {
  return `
    function kernel(n, a, x, y) { i = 0; ${body} }
    function square(v) { return v * v; }
    function fill(array, scale) {
      i = 0;
      while (i < getSize(array)) { array[i] = (i * 37 % 101 - 30) * scale; i = i + 1; nanoTime(); }
      return array;
    }
    function print(array) { i = 0; while (i < getSize(array)) { println(array[i]); i = i + 1; } }
    function main() {
      n = ${n};
      a = ${a};
      x = fill(${x}(n), ${x === "intArray" ? 1 : 0.37});
      y = fill(${y}(n), ${y === "intArray" ? 3 : 1.1});
      round = 0;
      while (round < 9) { println(kernel(n, a, x, y)); round = round + 1; }
      ${change}
      println(kernel(n, a, x, y));
      print(x);
      print(y);
    }`;
}

const each = (statements) => `while (i < n) { ${statements} i = i + 1; } return i;`;
const SAXPY = each("y[i] = a * x[i] + y[i];");

function compare(text, mode = "default") {
  const [messages, kernels] = [[], []];
  function listener(event) {
    if (event.kind === "offload") messages.push(event.message);
    if (event.kind === "kernel") kernels.push(event.ptx);
  }
  const output = run("test.sl", text, { mode, strict: true, listener });
  expect(output).toBe(run("test.sl", text, { mode: "no-compile" }));
  const reasons = messages.filter((message) => !message.startsWith("ran on gpu"));
  return { output, kernels, reasons, launches: messages.length - reasons.length };
}

const INTEGERS = { x: "intArray", a: "3" };

const OFFLOADED = [
  ["saxpy on float64", SAXPY],
  ["saxpy on float32", SAXPY, { x: "float32Array" }],
  ["saxpy on int32", SAXPY, INTEGERS],
  ["saxpy on mixed arrays", SAXPY, { x: "intArray", y: "float32Array" }],
  ["saxpy on one array", each("y[i] = a * y[i] + y[i];")],
  ["a limit that is a size", "while (i < getSize(y)) { y[i] = x[i]; i = i + 1; }"],
  ["counting down", "i = n - 1; while (i >= 0) { y[i] = x[n - 1 - i]; i = i - 1; } return i;"],
  ["a stencil", "i = 1; while (i <= n - 2) { y[i] = (x[i - 1] + x[i + 1]) / 2; i = i + 1; }"],
  ["a gather", each("y[i] = x[abs(x[i]) * 7 % n];"), INTEGERS],
  ["division and remainder", each("y[i] = x[i] / a - x[i] % -7 + i / -3;"), INTEGERS],
  ["branches", each("if (x[i] > 0 && i != 7) { y[i] = sqrt(x[i]); } else { y[i] = -x[i] % a; }")],
  ["continue", each("if (x[i] < 0) { i = i + 1; continue; } y[i] = toInt(x[i]);")],
  ["inlined calls", each("y[i] = min(square(x[i]), max(floor(y[i]), a));")],
  ["fields", `o = new(); o.to = y; o.by = a; println(o); ${each("o.to[i] = o.by * x[i];")}`],
  [
    "a local read afterwards",
    `t = 0.0; while (i < n) { t = x[i] * a; y[i] = t; i = i + 1; } return t;`,
  ],
  [
    "an inner loop",
    each(`z = 0.0; k = 0;
      while (k < 20 && z * z < 4.0) { z = z * z + x[i] / 20; k = k + 1; }
      y[i] = k;`),
  ],
  [
    "a matrix product",
    `m = 10;
    while (i < m) {
      j = 0;
      while (j < m) {
        sum = 0.0; k = 0;
        while (k < m) { sum = sum + x[i * m + k] * x[k * m + j]; k = k + 1; }
        y[i * m + j] = sum;
        j = j + 1;
      }
      i = i + 1;
    }`,
  ],
  [
    "steps in time",
    `t = 0; while (t < 9) { i = 0; while (i < n) { y[i] = y[i] / a + t; i = i + 1; } t = t + 1; }`,
  ],
];

describe("runs on the GPU", () => {
  test.each(OFFLOADED.map(([title, ...rest]) => [title, program(...rest)]))("%s", (title, text) => {
    const { launches, reasons } = compare(text);
    expect(reasons).toEqual(title === "steps in time" ? [expect.stringMatching(/same place/)] : []);
    expect(launches).toBeGreaterThan(0);
    expect(compare(text, "compile-immediately").launches).toBeGreaterThan(0);
    compare(text, "deopt-stress");
  });

  test("the rest of a loop that is already running", () => {
    const text = `function main() {
      y = floatArray(3000); i = 0;
      while (i < 3000) { t = i * 0.5; y[i] = t; i = i + 1; }
      println(y[1500] + y[2998] + y[2999]);
      return i;
    }`;
    expect(compare(text)).toMatchObject({ output: "3748.5\n3000\n", launches: 1 });
  });
});

describe("stays right", () => {
  test.each([
    ["a recurrence", "i = 1; " + each("y[i] = y[i - 1] + x[i];"), {}, /another one writes/],
    ["a scatter", each("y[abs(x[i])] = i;"), INTEGERS, /cannot tell/],
    [
      "a sum",
      `s = 0.0; while (i < n) { s = s + x[i]; y[i] = a; i = i + 1; } return s;`,
      {},
      /carries/,
    ],
    ["a break", each("if (i == 150) { break; } y[i] = y[i] + a;"), {}, /discarded/],
    ["a transcendental function", each("y[i] = sin(x[i]);"), {}, /no "sin"/],
  ])("%s", (_title, body, options, reason) => {
    const { launches, reasons } = compare(program(body, options));
    expect([launches, reasons]).toEqual([0, [expect.stringMatching(reason)]]);
  });

  test.each([
    [
      "arrays that become one",
      "i = 1; " + each("y[i] = x[i - 1] + a;"),
      { change: "x = y;" },
      /another one writes/,
      /^200\n/,
    ],
    [
      "a bad index in one iteration",
      each("y[i] = y[i] + x[abs(x[i])];"),
      { ...INTEGERS, change: "x[120] = 200;" },
      /discarded/,
      /index 200 is out of range/,
    ],
    [
      "an overflow in one iteration of a loop in place",
      each("y[i] = (y[i] + x[i] * a) % 1000;"),
      { x: "intArray", a: "1000000007", change: "x[120] = 2147483647;" },
      /discarded/,
      /\n2147483647\n/,
    ],
    [
      "an element that does not fit",
      SAXPY,
      { ...INTEGERS, change: "x[120] = 2147483647;" },
      /discarded/,
      /does not fit/,
    ],
    [
      "a branch that is first taken in the last iteration",
      `t = 0.0; while (i < n) { if (x[i] > 99) { return t; } t = x[i]; y[i] = y[i] + t; i = i + 1; }`,
      { change: "x[199] = 100; x[198] = 7;" },
      /discarded/,
      /NULL\n7\.0\n/,
    ],
  ])("%s", (_title, body, options, reason, expected) => {
    const { launches, reasons, output } = compare(program(body, options));
    expect(launches).toBeGreaterThan(0);
    expect(reasons[0]).toMatch(reason);
    expect(output).toMatch(expected);
  });
});

test("random loops agree with the interpreter", () => {
  const random = new Random(5);
  const types = ["floatArray", "float32Array", "intArray"];
  const element = () =>
    random.weighted(
      [12, () => random.pick(["x[i]", "y[i]", "x[n - 1 - i]"])],
      [1, () => random.pick(["y[n - 1 - i]", "x[i * i % n]", "y[i / 2]"])],
    );
  const expression = (depth) => {
    if (depth === 0) return random.pick([element(), element(), "i", "a", "3", "0.1", "94906267"]);
    const [left, right] = [expression(depth - 1), expression(random.below(depth))];
    return random.weighted(
      [6, () => `(${left} ${random.pick(["+", "-", "*"])} ${right})`],
      [2, () => `(${left} ${random.pick(["/", "%"])} (abs(${right}) + 1))`],
      [1, () => `${random.pick(["min", "max"])}(${left}, ${right})`],
      [2, () => `${random.pick(["abs", "floor", "toFloat", "square", "-"])}(${left})`],
    );
  };
  let offloaded = 0;
  for (let round = 0; round < 60; round++) {
    const [x, y] = [random.pick(types), random.pick(types)];
    const store = () => `y[i] = ${y === "intArray" ? "toInt" : ""}(${expression(3)} % 1000);`;
    const test = () => `${expression(1)} ${random.pick(["<", ">=", "!="])} ${expression(1)}`;
    const body = random.weighted(
      [2, store],
      [2, () => `if (${test()}) { ${store()} } else { ${store()} }`],
      [1, () => `k = 0; while (k < i % 3) { ${store()} k = k + 1; }`],
    );
    const change = random.pick(["", "x = y;", "a = 9007199254740991;", "x[9] = 2147483647;"]);
    const text = program(each(body), { n: 24, x, y, a: random.pick(["3", "-0.5"]), change });
    if (compare(text, "compile-immediately").launches > 0) offloaded++;
  }
  expect(offloaded).toBeGreaterThan(25);
});

describeWith("ptxas", "ptxas", () => {
  const folder = useFolder();

  test("accepts every kernel", () => {
    const kernels = OFFLOADED.flatMap(([, ...rest]) => compare(program(...rest)).kernels);
    expect(kernels.length).toBeGreaterThanOrEqual(OFFLOADED.length);
    for (const ptx of kernels) assemble(ptx, folder());
  });
});

describeWith("c++", "the executable, on a stand-in driver", () => {
  const folder = useFolder();
  const text = program(SAXPY, { n: 20_000 });
  let expected;

  function sl(environment, ...flags) {
    const args = slArguments("default", "--trace=offload", ...flags, join(folder(), "saxpy.sl"));
    const env = { ...process.env, LD_LIBRARY_PATH: folder(), ...environment };
    const { stdout, stderr } = spawnSync(process.execPath, args, { env, encoding: "utf8" });
    expect(stdout === expected).toBe(true);
    return stderr;
  }

  beforeAll(() => {
    buildStandInDriver(folder());
    writeFileSync(join(folder(), "saxpy.sl"), text);
    expected = run("saxpy.sl", text, { mode: "no-compile" });
  });

  test("launches through the addon", () => {
    expect(sl({})).toContain("kernel:2 ran on gpu: 20000 iterations, 320000 bytes in");
  });

  test("with no device, says so once and still dumps the kernel", () => {
    const dump = join(folder(), "dump");
    const trace = sl({ STAND_IN_HAS_NO_DEVICE: "1" }, `--dump=${dump}`);
    expect(trace.match(/stayed.*/g)).toEqual([
      "stayed on the cpu: no GPU: cuInit failed with CUDA_ERROR_NO_DEVICE",
    ]);
    const [file] = readdirSync(dump).filter((name) => name.endsWith(".ptx"));
    expect(readFileSync(join(dump, file), "utf8")).toContain("mul.rn.f64");
  });
});
