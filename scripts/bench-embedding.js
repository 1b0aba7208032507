/**
 * `npm run bench:embedding` times calls from the host and new contexts. With `-- --limits [NAME...]`
 * it times SimpleLanguage's benchmarks under limits that they do not reach.
 *
 * Rivals take turns in one process, and each keeps its best processor time.
 */
const { readdirSync, readFileSync } = require("node:fs");
const { basename, join } = require("node:path");
const { parseArgs } = require("node:util");
const { createContext } = require("perigord");
const { LuaLanguage } = require("../examples/lua/dist/bundle.js");
const { SimpleLanguage } = require("../examples/simple-lang/dist/bundle.js");

const BENCHMARKS = join(__dirname, "../examples/simple-lang/bench");
const LIMITS = { none: {}, maxSteps: { maxSteps: 1e15 }, timeout: { timeout: 60_000 } };

function time(action) {
  const start = process.cpuUsage();
  const result = action();
  const { user, system } = process.cpuUsage(start);
  return { result, milliseconds: (user + system) / 1000 };
}

function bestTimes(rivals, rounds) {
  const best = rivals.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    const runs = rivals.map(time);
    if (runs.some(({ result }) => result !== runs[0].result)) throw new Error("Results differ.");
    runs.forEach(({ milliseconds }, index) => (best[index] = Math.min(best[index], milliseconds)));
  }
  return best;
}

function timeHostCalls(expression) {
  const functions = {
    JavaScript: new Function("a", "b", `return ${expression};`),
    SimpleLanguage: createContext(SimpleLanguage).eval(
      `function f(a, b) { return ${expression}; } function main() { return f; }`,
    ),
    Lua: createContext(LuaLanguage).eval(`return function(a, b) return ${expression} end`),
  };
  // Each gets a loop of its own text, since V8 shares feedback between equal ones.
  const loop = "let sum = 0; for (let i = 0; i < 1e6; i++) sum += f(i & 1023, 7); return sum;";
  const rivals = Object.entries(functions).map(([name, f]) =>
    new Function("f", `${loop} // ${name} ${expression}`).bind(undefined, f),
  );
  const first = rivals.map((rival) => time(rival).milliseconds);
  const best = bestTimes(rivals, 100);
  Object.keys(functions).forEach((name, index) => {
    const figures = `${best[index].toFixed(2)} ms, ${(best[index] / best[0]).toFixed(2)}x`;
    const start = `the first million ${first[index].toFixed(0)} ms`;
    console.log(`A million calls of ${expression} in ${name}: ${figures}; ${start}`);
  });
}

function timeNewContexts(language) {
  const times = Array.from({ length: 101 }, () => time(() => createContext(language)).milliseconds);
  const [first, median] = [times[0], times.toSorted((a, b) => a - b)[50]];
  console.log(
    `A context of ${language.name}: ${median.toFixed(3)} ms; the first ${first.toFixed(2)} ms`,
  );
}

function timeLimits(names) {
  const files = readdirSync(BENCHMARKS, { recursive: true }).filter(
    (file) => file.endsWith(".sl") && (names.length === 0 || names.includes(basename(file, ".sl"))),
  );
  const row = (name, cells) =>
    console.log(name.padEnd(24), ...cells.map((cell) => cell.padStart(9)));
  row("", Object.keys(LIMITS).slice(1));
  const ratios = files.map((file) => {
    const text = `${readFileSync(join(BENCHMARKS, file), "utf8")}\nfunction main() { return run; }`;
    const rivals = Object.values(LIMITS).map((limit) => {
      const run = createContext(SimpleLanguage, limit).eval(text);
      return () => run();
    });
    const [base, ...limited] = bestTimes(rivals, 15);
    const own = limited.map((each) => each / base);
    row(
      file,
      own.map((ratio) => ratio.toFixed(2)),
    );
    return own;
  });
  const mean = (column) =>
    ratios.reduce((product, own) => product * own[column], 1) ** (1 / ratios.length);
  row("geometric mean", [mean(0).toFixed(2), mean(1).toFixed(2)]);
}

const { values, positionals } = parseArgs({
  options: { limits: { type: "boolean" } },
  allowPositionals: true,
});
if (values.limits) {
  timeLimits(positionals);
} else {
  [SimpleLanguage, LuaLanguage].forEach(timeNewContexts);
  ["a + b", "(a * 3 + b) % 1000"].forEach(timeHostCalls);
}
