import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { HOME } from "./support/executable";
import { randomProgram } from "./support/random-program";

const PROGRAMS = 100;

test(`all modes agree on ${PROGRAMS} random programs, which compile and exit`, () => {
  const args = [join(HOME, "dist", "scripts", "fuzz.js"), `--count=${PROGRAMS}`, "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(stdout + stderr);
  const activity = JSON.parse(stdout);
  for (const mode of ["default", "compile-immediately", "deopt-stress"]) {
    expect(activity[mode].compilations).toBeGreaterThan(PROGRAMS / 2);
    expect(activity[mode].exits).toBeGreaterThan(PROGRAMS / 10);
  }
  expect(activity["deopt-stress"].forcedExits).toBeGreaterThan(PROGRAMS);
  expect(activity.baseline.printings).toBeGreaterThan(PROGRAMS);
  expect(activity["no-compile"].compilations).toBe(0);
});

test("a seed always gives the same program, and another seed another", () => {
  expect(randomProgram(7)).toBe(randomProgram(7));
  expect(randomProgram(7)).not.toBe(randomProgram(8));
});
