/** Runs Lua's loops on an interpreter of PTX and on threads, against the AST interpreter. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Context, Source } from "perigord";
import { compareOffloaded } from "perigord/testing";
import { InterpretingDriver } from "../../../packages/ptx-offload/test/support/interpreting-driver";
import { assemble } from "../../../packages/ptx-offload/test/support/tools";
import { useDriver } from "../../../packages/ptx-offload/test/support/use-driver";
import { useFolder } from "../../../test/support/folder";
import { describeWith } from "../../../test/support/programs";
import { LuaLanguage } from "../src";
import { compareWithInterpreter } from "./support/offload/array-program";
import { CASES } from "./support/offload/cases";
import { randomArrayProgram } from "./support/offload/random-array-program";

beforeEach(() => void useDriver(new InterpretingDriver()));

const kernels = new Set<string>();

test.each(CASES)("$title", ({ text, trace, prints }) => {
  const result = compareWithInterpreter(text, { offload: "gpu" });
  expect(result.trace).toMatch(trace);
  expect(result.output).toMatch(prints);
  result.kernels.slice(-1).forEach((ptx) => kernels.add(ptx));
});

describeWith("ptxas", "ptxas", () => {
  const folder = useFolder();

  test("accepts the kernels of those programs", () => {
    expect(kernels.size).toBeGreaterThan(CASES.length / 2);
    for (const ptx of kernels) assemble(ptx, folder());
  });
});

test("random array programs agree with the interpreter", () => {
  const traces = Array.from({ length: 12 }, (_, seed) => {
    const offload = seed % 3 === 0 ? "gpu" : "threads";
    return compareWithInterpreter(randomArrayProgram(seed), { offload }).trace;
  });
  expect(traces.filter((trace) => trace.includes("ran on")).length).toBeGreaterThan(6);
});

test.each([
  { command: "k-means 70 2", launch: /^assign ran on threads: 70 iterations.*terms/m },
  { command: "heat 66 2", launch: /^step ran on threads: 64 iterations.*(f64\[9\d{3}\].*){2}/m },
  { command: "monte-carlo 70 2", launch: /^price ran on threads: 70 iterations.*terms/m },
  // In its one round, this loop must hand over while it runs.
  { command: "kinds 200 1 scratch", launch: /ran on threads: 19\d iterations.*\], f64.*written/ },
])("$command runs its outermost loop as one kernel", ({ command, launch }) => {
  const [name, ...args] = command.split(" ");
  const path = join(__dirname, "../gpu", `${name}.lua`);
  const text = readFileSync(path, "latin1").replace("STEPS, RATE = 20", "STEPS, RATE = 3");
  function run(options) {
    let output = "";
    const io = { write: (line) => void (output += line), readLine: () => undefined };
    const commandLine = { launcher: [], path, args };
    new Context(LuaLanguage, { ...options, io, commandLine }).eval(new Source(path, text));
    return output;
  }
  const { output, messages } = compareOffloaded(run, { offload: "threads" });
  expect(output).toMatch(/^(-?[\d.]+\n)+$/);
  expect(messages.map(({ root, text }) => `${root} ${text}`).join("\n")).toMatch(launch);
});
