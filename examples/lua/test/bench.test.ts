import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useFolder } from "../../../test/support/folder";
import { testWith } from "../../../test/support/programs";
import { testWithOracle } from "./oracle";

const folder = useFolder();

/** Runs `bench:real` on a folder in which a small script stands in for LuLPeg's. */
function benchReal(script) {
  const clones = folder();
  mkdirSync(join(clones, "LuLPeg/tests"), { recursive: true });
  mkdirSync(join(clones, "LibDeflate"), { recursive: true });
  writeFileSync(join(clones, "LuLPeg/tests/luagrammar.lua"), script);
  const main = join(__dirname, "../dist/scripts/bench/real.js");
  const args = [`--dir=${clones}`, `--packages=${clones}`, "--only=lulpeg,fennel", "--runs=1"];
  return spawnSync(process.execPath, [main, ...args], { encoding: "utf8" });
}

testWithOracle("real programs are timed, and what is missing is named", () => {
  const { status, stdout, stderr } = benchReal("print(arg[1])");
  expect(stderr).toMatch(/^fennel is left out: .*bakpakin\/Fennel[^]*^wasmoon is not installed/m);
  expect(stdout).toMatch(/^\| lulpeg +(\| +[\d.e+-]+ ){5,}\|$/m);
  expect(status).toBe(0);
});

testWithOracle("a program that prints something else fails, and gets no time", () => {
  const { status, stdout, stderr } = benchReal("print(type(bit))");
  expect(stderr).toContain("lulpeg, ours: the output differs from that of lua5.1");
  expect(stdout).toMatch(/^\| lulpeg +\| +failed /m);
  expect(status).toBe(1);
});

function benchCliffs(...args) {
  const main = join(__dirname, "../dist/scripts/bench/cliffs.js");
  return spawnSync(process.execPath, [main, ...args], { encoding: "utf8" });
}

testWith("time")("a cliff gets a time and a peak of memory under each runner", () => {
  const { status, stdout } = benchCliffs("--only=deep-errors.lua");
  expect(stdout).toMatch(/^\| deep-errors\.lua +(\| +[\d.]+ ){7}\|$/m);
  expect(status).toBe(0);
});
