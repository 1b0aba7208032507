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
  { name: "k-means", size: 70, root: "assign", launch: /: 70 iterations.*terms/ },
  { name: "heat", size: 66, root: "step", launch: /: 64 iterations.*(f64\[9\d{3}\].*){2}/ },
  { name: "monte-carlo", size: 70, root: "price", launch: /: 70 iterations.*terms/ },
])("$name runs its outermost loop as one kernel", ({ name, size, root, launch }) => {
  const path = join(__dirname, "../gpu", `${name}.lua`);
  const text = readFileSync(path, "latin1").replace("STEPS, RATE = 20", "STEPS, RATE = 3");
  function run(options) {
    let output = "";
    const io = { write: (line) => void (output += line), readLine: () => undefined };
    const commandLine = { launcher: [], path, args: [String(size), "2"] };
    new Context(LuaLanguage, { ...options, io, commandLine }).eval(new Source(path, text));
    return output;
  }
  const { output, messages } = compareOffloaded(run, { offload: "threads" });
  expect(output).toMatch(/^([\d.]+\n){2}$/);
  expect(messages.filter((each) => each.root === root).at(-1).text).toMatch(launch);
});
