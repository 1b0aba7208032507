import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useFolder } from "../../../test/support/folder";
import { findExtension } from "../scripts/bench/extensions";
import { meanRatios } from "../scripts/bench/results";
import { runOnceScript } from "../scripts/bench/sized-programs";
import { HOME } from "./support/executable";
import { run } from "./support/run";

const folder = useFolder()();

function script(name, ...args) {
  const file = join(HOME, "dist/scripts/bench", name);
  return spawnSync(process.execPath, [file, ...args], { encoding: "utf8", cwd: folder });
}

beforeAll(() => {
  const files = {
    "plain.sl": 'function main() { println("7 4000000"); }',
    "plain.js": 'console.log("7 2000000");',
    "floats.sl": 'function main() { x = 1.5; println("7 1000000"); }',
    "floats.js": 'console.log("7 2000000");',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
});

test("an endless peer is stopped, and skipped where it lacks an extension", () => {
  const peer = "--peer=while echo 7 8000000; do sleep 1; done; :";
  const { stdout } = script("run.js", "--dir=.", peer, "--iterations=1", "--json=figures.json");
  expect(stdout).toMatch(/^\| floats .* peer skipped: uses floats$/m);
  const { results } = JSON.parse(readFileSync(join(folder, "figures.json"), "utf8"));
  expect(meanRatios(results, "twin").peak).toBeCloseTo(1);
  expect(meanRatios(results, "peer").peak).toBeCloseTo(0.5);

  script("chart.js", "figures.json", "chart.svg");
  expect(readFileSync(join(folder, "chart.svg"), "utf8")).toMatch(/mean of 1<[^]*>2.00<[^]*>4.00</);
});

test("a wrong checksum fails the run, and no mean is shown", () => {
  const { status, stdout, stderr } = script("run.js", "plain", "--dir=.", "--peer=echo 8 1; :");
  expect([status, stderr]).toEqual([1, "plain: peer: the checksums differ from the twin's\n"]);
  expect(stdout).not.toContain("mean");
});

test.each([
  ["x = 1 % 2;", "%"],
  ["x = 2 * -1;", "unary -"],
  ["x = intArray(1);", "intArray"],
  ['max = f(1) - 2; o.abs("1.5 %"); min(1); } function min(x) {', undefined],
])("the extension in %s is %s", (body, extension) => {
  expect(findExtension(`function main() { ${body} }`)).toBe(extension);
});

test("a script of 20,000 lines runs", () => {
  const text = runOnceScript(20_000);
  expect(text.split("\n").length).toBeGreaterThanOrEqual(20_000);
  expect(run("script.sl", text)).toMatch(/^\d+\n$/);
});
