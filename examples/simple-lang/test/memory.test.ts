import { execFileSync } from "node:child_process";

/** Runs a script that calls `sample()`, and gives the size of the heap at each call, in MB. */
function heapSamples(script: string): number[] {
  const preamble = `
    const { Context, Source } = require("perigord");
    const { SimpleLanguage } = require("simple-lang");
    const sample = () => (gc(), gc(), console.log(process.memoryUsage().heapUsed / 1e6));
    const run = (text) =>
      new Context(SimpleLanguage, { io: { write: sample } }).eval(new Source("memory.sl", text));`;
  const options = { cwd: __dirname, encoding: "utf8" } as const;
  const output = execFileSync(process.execPath, ["--expose-gc", "-e", preamble + script], options);
  return output.trim().split("\n").map(Number);
}

test("10,000 redefinitions leave the heap flat", () => {
  const program = `function main() {
    i = 1;
    while (i <= 10000) {
      defineFunction("function f(n) { o = new(); o.sum = " + i + "; while (n > 0) { o.sum = o.sum + n; n = n - 1; } }");
      f(3);
      if (i % 5 == 0) { f(1100); }
      if (i % 2500 == 0) { println(i); }
      i = i + 1;
    }
  }`;
  const [, second, , last] = heapSamples(`run(${JSON.stringify(program)})`);
  // Keeping the code of the 1,000 compilations between these two would take about 30 MB.
  expect(last - second).toBeLessThan(10);
});

test("a context that is dropped takes its code with it", () => {
  const program = "function main() { i = 0; while (i < 1100) { i = i + 1; } }";
  const [before, after] = heapSamples(`
    for (const round of [1, 2]) {
      for (let i = 0; i < 500; i++) run(${JSON.stringify(program)});
      sample();
    }`);
  expect(after - before).toBeLessThan(3);
});
