/** What programs of full size ask of a GPU, as told by a driver that computes nothing. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Context, type Mode, Source } from "perigord";
import { RecordingDriver } from "../../../packages/ptx-offload/test/support/recording-driver";
import { useDriver } from "../../../packages/ptx-offload/test/support/use-driver";
import { SimpleLanguage } from "../src";
import { HOME } from "./support/executable";

const MB = 1e6;

/** Gives the traffic before each line that the program prints. */
function record(text, driver = new RecordingDriver(), mode: Mode = "compile-immediately") {
  useDriver(driver);
  const lines = [];
  const io = { write: () => void lines.push(driver.take()), readLine: () => undefined };
  const context = new Context(SimpleLanguage, { offload: "gpu", mode, io });
  context.eval(new Source("test.sl", text));
  return lines;
}

function benchmark(name) {
  const text = readFileSync(join(HOME, "gpu", `${name}.sl`), "utf8");
  // Real data would take both sides of this function's branch. Here all data is zero.
  const warmUp = name === "black-scholes" ? "normal(1.0); normal(-1.0);" : "";
  return text.replace("function main() {", `$& ${warmUp}`);
}

const summarize = ({ up, down, copied, launches, modules }) => [
  ...[up, down, copied].map((bytes) => Math.round(bytes / MB)),
  ...[launches, modules],
];

// Megabytes up, down and backed up; launches; modules. Here each checksum is a sum of whole numbers.
test.each([
  { name: "saxpy", first: [256, 0, 0, 23, 4], later: [0, 0, 0, 21, 0] },
  { name: "mandelbrot", first: [17, 0, 0, 3, 3], later: [0, 0, 0, 2, 0] },
  { name: "nbody", first: [2, 0, 0, 9, 4], later: [0, 0, 0, 4, 0] },
  { name: "black-scholes", first: [128, 0, 0, 24, 4], later: [0, 0, 0, 21, 0] },
  { name: "matrix-product", first: [35, 0, 0, 6, 5], later: [0, 0, 0, 2, 0] },
  { name: "stencil", first: [67, 0, 0, 104, 4], later: [0, 0, 0, 101, 0] },
  { name: "reduction", first: [128, 0, 0, 3, 3], later: [0, 0, 0, 1, 0] },
])("the first and the third round of $name", ({ name, first, later }) => {
  const rounds = record(`${benchmark(name)} function rounds() { return 3; }`).map(summarize);
  expect([rounds[0], rounds[2]]).toEqual([first, later]);
});

test("the iterations that run before a loop is compiled do not fetch its arrays", () => {
  const text = `${benchmark("saxpy")} function rounds() { return 1; }`;
  const [{ up, down }] = record(text, new RecordingDriver(), "default");
  expect(up).toBeLessThan(270 * MB);
  expect(up + down).toBeLessThan(385 * MB);
});

const SAXPY = `
  function saxpy(n, x, y) { i = 0; while (i < n) { y[i] = 0.5 * x[i] + y[i]; i = i + 1; } }`;

test("a few elements that the host uses between launches move alone", () => {
  const lines = record(`${SAXPY} function main() {
    n = 16000000; x = floatArray(n); y = floatArray(n); round = 0;
    while (round < 12) { saxpy(n, x, y); x[7] = round; println(y[0] + x[0]); round = round + 1; }
  }`);
  expect(lines[0].up).toBeLessThan(257 * MB);
  for (const { up, down } of lines.slice(1)) expect(up + down).toBeLessThan(2000);
  expect(lines.at(-1)).toEqual({ up: 128, down: 256, copied: 0, launches: 1, modules: 0 });
});

test("a matrix of rows takes one launch, and a floating sum sends only its terms home", () => {
  const lines = record(`${benchmark("kinds")}
    function main() {
      n = 500; x = floatArray(1000000); a = matrix(n); b = matrix(n); c = matrix(n); round = 0;
      while (round < 6) { println(rows(n, x, a, b, c)); println(every100th(x)); round = round + 1; }
    }
    function kind() { return rows; }
    function every100th(x) {
      total = 0.5; i = 0;
      while (i < 1000000) { total = total + x[i]; i = i + 100; }
      return total;
    }`);
  expect(lines.slice(-2)).toMatchObject([
    { up: 0, down: 256, launches: 1, modules: 0 },
    { up: 0, down: 80_000, launches: 1, modules: 0 },
  ]);
});

describe("on a GPU with a watchdog", () => {
  const bodies = (n) => `${benchmark("nbody")}
    function main() {
      n = 8; x = floatArray(n); a = floatArray(n); b = floatArray(n); c = floatArray(n); round = 0;
      while (round < 9) { kernel(n, x, x, x, x, a, b, c); round = round + 1; }
      n = ${n}; x = floatArray(n); a = floatArray(n); b = floatArray(n); c = floatArray(n);
      kernel(n, x, x, x, x, a, b, c);
    }`;

  test.each([0.002, 0.03])("launches take a fraction of a second, at %d ms a row", (pace) => {
    const driver = Object.assign(new RecordingDriver(true), { pace });
    record(bodies(1_000_000), driver);
    const times = driver.launchSizes.map((threads) => threads * pace);
    expect(Math.max(...times)).toBeLessThan(400);
    expect(times.at(-2)).toBeGreaterThan(100);
  });
});
