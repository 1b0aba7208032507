/** What programs of full size ask of a GPU, as told by a driver that computes nothing. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Context, Source } from "perigord";
import { RecordingDriver } from "../../../packages/ptx-offload/test/support/recording-driver";
import { useDriver } from "../../../packages/ptx-offload/test/support/use-driver";
import { SimpleLanguage } from "../src";
import { HOME } from "./support/executable";

const MB = 1e6;

/** Gives the traffic before each line that the program prints. */
function record(text, driver = new RecordingDriver()) {
  useDriver(driver);
  const lines = [];
  const io = { write: () => void lines.push(driver.take()), readLine: () => undefined };
  const context = new Context(SimpleLanguage, { offload: "gpu", mode: "compile-immediately", io });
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

// Megabytes up, down and backed up; launches; modules.
test.each([
  { name: "saxpy", first: [256, 128, 0, 22, 3], later: [128, 128, 0, 20, 0] },
  { name: "mandelbrot", first: [17, 17, 0, 2, 2], later: [17, 17, 0, 1, 0] },
  { name: "nbody", first: [3, 2, 0, 5, 2], later: [1, 1, 0, 1, 0] },
  { name: "black-scholes", first: [128, 32, 0, 23, 3], later: [32, 32, 0, 20, 0] },
  { name: "matrix-product", first: [58, 35, 0, 4, 3], later: [12, 12, 0, 1, 0] },
  { name: "stencil", first: [67, 34, 0, 103, 3], later: [34, 34, 0, 100, 0] },
  { name: "reduction", first: [128, 0, 0, 3, 3], later: [0, 0, 0, 1, 0] },
])("the first and the third round of $name", ({ name, first, later }) => {
  const rounds = record(`${benchmark(name)} function rounds() { return 3; }`).map(summarize);
  expect([rounds[0], rounds[2]]).toEqual([first, later]);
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
