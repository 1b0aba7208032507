import { Context, MODES, Source } from "perigord";
import { expectSnapshot } from "../../../test/support/snapshot";
import { SimpleLanguage } from "../src";
import { arrayProgram, each } from "./support/offload/array-program";
import { randomArrayProgram } from "./support/offload/random-array-program";
import { randomProgram } from "./support/random-program";
import { run } from "./support/run";

const PLENTY = 1e12;

/** Gives the steps that a program takes, and what the offloader said. */
function count(text, options) {
  const messages = [];
  const listener = (event) => event.kind === "offload" && messages.push(event.message);
  const context = new Context(SimpleLanguage, { maxSteps: PLENTY, listener, ...options });
  try {
    context.eval(new Source("test.sl", text));
  } catch (error) {
    if (error.guestStack === undefined) throw error;
  }
  return { steps: PLENTY - context.meter.available, trace: messages.join("\n") };
}

test.each(MODES)("a step is a call or an iteration: %s", (mode) => {
  const text = `function f(x) { return x; }
function main() { i = 0; while (i < 9000) { i = f(i) + 1; } return i; }`;
  expect(run("a.sl", text, { mode, maxSteps: 18001 })).toBe("9000\n");
  expect(run("a.sl", text, { mode, maxSteps: 18000 })).toBe(
    "Stopped at a.sl:2:26: the limit of 18000 steps was reached\n",
  );
});

test("random programs take the same steps, and stop at the same one, in every tier", () => {
  for (let seed = 1; seed <= 8; seed++) {
    const text = randomProgram(seed);
    const { steps } = count(text, { mode: "no-compile" });
    const maxSteps = Math.floor((steps * seed) / 9);
    const expected = run("test.sl", text, { mode: "no-compile", maxSteps });
    expect(expected).toContain("Stopped");
    const mode = seed % 2 === 0 ? "deopt-stress" : "compile-immediately";
    const options = { mode, seed, strict: true, timeout: seed % 3 === 0 ? 1e6 : undefined };
    expect(count(text, options).steps).toBe(steps);
    expect(run("test.sl", text, { ...options, maxSteps })).toBe(expected);
  }
});

describe("offloaded loops", () => {
  const options = { mode: "compile-immediately", offload: "threads", strict: true, verify: true };
  const inner = "j = 0; s = 0; while (j < i % 7 * 100) { s = s + x[j % n]; j = j + 1; } y[i] = s;";

  test.each([
    ["rows alike", each("y[i] = square(x[i]);")],
    ["a call in the test", "while (i < getSize(y)) { y[i] = a * x[i]; i = i + 1; } return i;"],
    ["a call on one path", each("if (x[i] < 3) { y[i] = square(x[i]); }")],
    ["inner loops", each(inner)],
  ])("are launched, counted and stopped: %s", (_, body) => {
    const text = arrayProgram(body);
    const { steps } = count(text, { mode: "no-compile" });
    for (const timeout of [undefined, 1e6]) {
      const counted = count(text, { ...options, timeout });
      expect(counted.steps).toBe(steps);
      expect(counted.trace.match(/ran on threads/g).length).toBeGreaterThan(4);
    }
    for (const share of [0.45, 0.65]) {
      const maxSteps = Math.floor(steps * share);
      expect(run("test.sl", text, { ...options, maxSteps })).toBe(
        run("test.sl", text, { mode: "no-compile", maxSteps }),
      );
    }
  });

  test("of random programs take the interpreter's steps", () => {
    for (let seed = 1; seed <= 6; seed++) {
      const text = randomArrayProgram(seed);
      const { steps } = count(text, options);
      expect(steps).toBe(count(text, { mode: "no-compile" }).steps);
    }
  });

  test.each([{ timeout: 1500 }, { maxSteps: 1e7 }])("stop in a row without end: %j", (limit) => {
    const body = each("s = x[i]; while (s > 10) { s = s - a; } y[i] = s;");
    const text = arrayProgram(body, { change: "a = 0.0;" });
    let launches = 0;
    const listener = ({ kind, message }) =>
      kind === "offload" && /^ran/.test(message) && launches++;
    const output = run("test.sl", text, { ...options, ...limit, listener });
    expect(output).toMatch(/^(200\n)*Stopped at test.sl:1:/);
    expect(launches).toBeGreaterThan(0);
  });
});

test.each([
  ["a loop", "function main() { while (1 < 2) {} }"],
  [
    "calls without a loop",
    "function f(n) { if (n > 0) { f(n - 1); f(n - 1); } } function main() { f(90); }",
  ],
  ["slow steps", "function main() { x = pow(7, 9999); while (1 < 2) { x = x * x / x; } }"],
])("a timeout stops %s", (_, text) => {
  for (const mode of ["default", "no-compile"]) {
    expect(run("a.sl", text, { mode, timeout: 150 })).toMatch(/time limit of 150 ms was reached/);
  }
});

test.each([
  ["nothing for steps without a limit", "loop-without-limits", {}],
  ["one test and no call under limits", "loop-under-limits", { timeout: 1e6, maxSteps: 1e6 }],
])("a tight loop has %s", (_, name, limits) => {
  const input = `function f(x) { return x; }
function main() { i = 0; while (i < 9000) { i = f(f(i)) + 1; } return i; }`;
  const events = [];
  const listener = (event) => event.unit?.kind === "loop" && events.push(event);
  const result = run("a.sl", input, { eager: true, ...limits, listener });
  expectSnapshot(`${__dirname}/fixtures/${name}.md`, { language: "js", input, events, result });
});

test.each([-1, NaN, "5"])("%p is no limit", (timeout) => {
  expect(() => new Context(SimpleLanguage, { timeout })).toThrow("timeout must be a number");
});
