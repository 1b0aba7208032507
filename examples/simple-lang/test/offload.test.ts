/** Runs guest loops on an interpreter of PTX and on threads, against the AST interpreter. */
import { Context, defineBuiltin, signature, Source } from "perigord";
import { InterpretingDriver } from "../../../packages/ptx-offload/test/support/interpreting-driver";
import { assemble } from "../../../packages/ptx-offload/test/support/tools";
import { useDriver } from "../../../packages/ptx-offload/test/support/use-driver";
import { useFolder } from "../../../test/support/folder";
import { describeWith } from "../../../test/support/programs";
import { SimpleLanguage } from "../src";
import { createFloatFunctionBuiltin } from "../src/generated/factories.gen";
import { ReadArgumentNode } from "../src/nodes/expressions/variables";
import { BuiltinRoot } from "../src/nodes/roots";
import { arrayProgram, compareWithInterpreter, each } from "./support/offload/array-program";
import { CASES } from "./support/offload/cases";
import { randomArrayProgram } from "./support/offload/random-array-program";
import { run } from "./support/run";

let device: InterpretingDriver;

function useDevice(driver = new InterpretingDriver()) {
  return (device = useDriver(driver));
}

beforeEach(() => void useDevice());

const kernels = new Map();

test.each(CASES)("$title", ({ title, text, trace, prints }) => {
  const result = compareWithInterpreter(text, { offload: "gpu" });
  expect(result.trace).toMatch(trace);
  expect(result.output).toMatch(prints);
  kernels.set(title, result.kernels.slice(-2));
  const onThreads = compareWithInterpreter(text, { offload: "threads" });
  expect(onThreads.trace.includes("ran on threads")).toBe(result.trace.includes("ran on gpu"));
});

describeWith("ptxas", "ptxas", () => {
  const folder = useFolder();

  test("accepts the kernels of those programs", () => {
    const distinct = new Set([...kernels.values()].flat());
    expect(distinct.size).toBeGreaterThan(CASES.length / 2);
    for (const ptx of distinct) assemble(ptx, folder());
  });
});

test("random array programs agree on all tiers, also under forced exits", () => {
  let offloaded = 0;
  for (let seed = 1; seed <= 30; seed++) {
    const text = randomArrayProgram(seed);
    const { trace } = compareWithInterpreter(text, { offload: "gpu" });
    if (trace.includes("ran on gpu")) offloaded++;
    const mode = seed % 3 === 0 ? "deopt-stress" : "compile-immediately";
    compareWithInterpreter(text, { offload: "threads", mode, seed });
  }
  expect(offloaded).toBeGreaterThan(15);
});

test("launches on the GPU keep within a limit of steps", () => {
  const text = arrayProgram(each("j = 0; while (j < i % 5) { y[i] = y[i] + x[j]; j = j + 1; }"));
  const options = { mode: "compile-immediately", offload: "gpu" } as const;
  expect(compareWithInterpreter(text, { ...options, maxSteps: 1e9 }).trace).toContain("ran on gpu");
  expect(run("test.sl", text, { ...options, maxSteps: 3900 })).toBe(
    run("test.sl", text, { mode: "no-compile", maxSteps: 3900 }),
  );
});

function traced(text, options) {
  const messages = [];
  const listener = (event) => event.kind === "offload" && messages.push(event.message);
  const output = run("test.sl", text, { mode: "compile-immediately", listener, ...options });
  expect(output).toBe(run("test.sl", text, { mode: "no-compile" }));
  return messages;
}

test("a loop that is already running hands over the rest", () => {
  const text = `function main() {
    y = floatArray(700); i = 0;
    while (i < 700) { t = i * 0.5; y[i] = t; i = i + 1; }
    return i + y[550] + y[699];
  }`;
  expect(traced(text, { offload: "gpu" })).toEqual([
    expect.stringMatching(/^ran on gpu: 6\d\d iterations/),
    "gave an array back to the host: 5600 bytes out",
  ]);
});

test("offloading can be turned off", () => {
  expect(traced(CASES[0].text, { offload: "off" })).toEqual([]);
});

describe("auto, by a clock on which the CPU is slow", () => {
  const text = `
    function kernel(y, n) { i = 0; while (i < n) { y[i] = (y[i] * 3 + i) % 1001; i = i + 1; } }
    function main() {
      y = intArray(9000); round = 0; sum = 0;
      while (round < 12) { kernel(y, 9000); sum = sum + y[round * 700]; round = round + 1; }
      return sum;
    }`;

  /** Each look at the clock finds it a second on, and a launch on the GPU takes `launchTime` more. */
  function launchesOnGpu(launchTime) {
    let now = 0;
    const driver = useDevice();
    const clock = jest.spyOn(performance, "now");
    clock.mockImplementation(() => (now += 1000) + driver.launches * launchTime);
    try {
      return traced(text, {}).filter((message) => message.startsWith("ran on gpu")).length;
    } finally {
      clock.mockRestore();
    }
  }

  test("keeps using a GPU that is quicker", () => expect(launchesOnGpu(0)).toBeGreaterThan(8));

  // The loop is compiled into up to three units, and each tries for itself.
  test("gives up one that is slower", () => expect([1, 2, 3]).toContain(launchesOnGpu(1e9)));
});

describe("device memory", () => {
  /** Two kernels feed each other, and the host changes one input midway. */
  const PIPELINE = `
    function blend(from, by, to) {
      i = 1;
      while (i < 63) { to[i] = (from[i - 1] + from[i + 1] + to[i] + by[i] + i) % 1000; i = i + 1; }
    }
    function main() {
      a = intArray(64); b = intArray(64); by = intArray(64); step = 0;
      while (step < 12) {
        blend(a, by, b); blend(b, by, a);
        if (step == 6) { by[9] = 77; }
        step = step + 1;
      }
      i = 0;
      while (i < 64) { println(a[i] + " " + b[i] + " " + by[i]); i = i + 1; }
    }`;

  test("arrays stay there between kernels, and leave when the host touches them", () => {
    const trace = traced(PIPELINE, { offload: "gpu" }).join("\n");
    const moved = [...trace.matchAll(/(\d+) bytes in/g)].map(([, bytes]) => Number(bytes));
    expect(moved.length).toBeGreaterThanOrEqual(24);
    expect(moved.filter((bytes) => bytes > 0)).toEqual([3 * 256, 256]);
    expect(trace.match(/gave an array back/g)).toHaveLength(2);
    expect(device.allocations.size).toBe(1); // The scratch block.
  });

  const CALLS = {
    loadModule: [0],
    allocate: [0, 2, 4],
    upload: [0, 3],
    launch: [0, 5, 20],
    download: [0, 1],
    free: [0, 1],
  };

  test.each(Object.entries(CALLS))(
    "a failure of %s loses nothing, and is told once",
    (method, counts) => {
      for (const count of counts) {
        useDevice().failure = [method, count, 700];
        const failures = traced(PIPELINE, { offload: "gpu" }).filter((text) => /failed/.test(text));
        expect(failures).toEqual(["stayed on the cpu: the GPU failed: error 700"]);
      }
    },
  );

  test("a failure during a rollback loses nothing", () => {
    const text = arrayProgram(each("y[i] = y[i] + a; if (x[i] == 70) { break; }"), {
      x: "intArray",
      a: "1",
    });
    useDevice().failure = ["copy", 3, 700];
    expect(traced(text, { offload: "gpu" })).toContain(
      "stayed on the cpu: the GPU failed: error 700",
    );
  });

  test("a full device is no reason to give up", () => {
    device.failure = ["allocate", 2, 2];
    expect(traced(PIPELINE, { offload: "gpu" })).toContain(
      "stayed on the cpu: the GPU refused: error 2",
    );
    device.failure = undefined;
    expect(traced(PIPELINE, { offload: "gpu" }).join()).toContain("ran on gpu");
  });

  test("it stays bounded, however many arrays the guest makes", () => {
    const driver = useDevice(new InterpretingDriver(16_000));
    const text = `function main() {
      kept = new(); round = 0;
      while (round < 60) {
        y = floatArray(100 + round / 59 * 5000); i = 0;
        while (i < 100) { y[i] = i * round; i = i + 1; }
        kept[round] = y; round = round + 1;
      }
      return kept[3][99] + kept[58][99] + kept[59][99];
    }`;
    expect(traced(text, { offload: "gpu" })).toContain(
      "stayed on the cpu: its arrays do not fit on the GPU",
    );
    expect(driver.launches).toBeGreaterThan(50);
    expect(driver.usedBytes).toBeLessThanOrEqual(8008);
  });
});

test.each(["gpu", "threads"] as const)("a language's own builtin runs on %s", (offload) => {
  const host = defineBuiltin({
    name: "bitCount",
    summary: "The number of bits that are set",
    overloads: signature("(i32) -> i32"),
    host: (x) => (x >>> 0).toString(2).replaceAll("0", "").length,
    ptx: "popc.b32 $r, $a",
  });
  const messages = [];
  const listener = (event) => event.kind === "offload" && messages.push(event.message);
  const context = new Context(SimpleLanguage, { mode: "compile-immediately", offload, listener });
  const body = createFloatFunctionBuiltin(new ReadArgumentNode(0), host);
  context.language["functions"]
    .lookup("bits")
    .define(new BuiltinRoot(context, "bits", body).getCallTarget());
  const text = `function main() {
    y = floatArray(256); i = 0;
    while (i < 256) { y[i] = bits(i); i = i + 1; }
    return y[255] + " " + y[100];
  }`;
  expect(context.eval(new Source("test.sl", text))).toBe("8.0 3.0");
  expect(messages[0]).toMatch(`ran on ${offload}`);
});
