/**
 * `npm run bench:embedding` times calls from the host and new contexts. With `-- --limits [NAME...]`
 * it times SimpleLanguage's benchmarks under limits that they do not reach.
 *
 * Rivals take turns in one process, and each keeps its best processor time.
 */
const { readdirSync, readFileSync } = require("node:fs");
const { basename, join } = require("node:path");
const { createContext } = require("perigord");
const { geometricMean, inTurns, median, readArguments, Table } = require("perigord/bench");
const { LuaLanguage } = require("../examples/lua/dist/bundle.js");
const { SimpleLanguage } = require("../examples/simple-lang/dist/bundle.js");

const BENCHMARKS = join(__dirname, "../examples/simple-lang/bench");
const LIMITS = {
  none: {},
  maxSteps: { maxSteps: 1e15 },
  timeout: { timeout: 60_000 },
  maxMemory: { maxMemory: 2 ** 28 },
};

function time(action) {
  const start = process.cpuUsage();
  const result = action();
  const { user, system } = process.cpuUsage(start);
  return { result, milliseconds: (user + system) / 1000 };
}

function bestTimes(rivals, rounds) {
  const runs = inTurns(rivals, rounds, time);
  const agrees = ({ result }, round) => result === runs[0][round].result;
  if (!runs.every((own) => own.every(agrees))) throw new Error("Results differ.");
  return runs.map((own) => Math.min(...own.map(({ milliseconds }) => milliseconds)));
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

/** The same loop reads a guest's object, and then the host's. */
function timeFieldReads(language, text) {
  const rivals = ["own", "host"].map((owner) => {
    const context = createContext(language);
    context.eval(text);
    context.set("host", { price: 3, count: 2 });
    return context.get(`${owner}Sum`);
  });
  const [own, host] = bestTimes(rivals, 15);
  const figures = `${own.toFixed(1)} ms in its own objects, ${host.toFixed(1)} ms in the host's`;
  console.log(`Ten million reads in ${language.name}: ${figures}, ${(host / own).toFixed(2)}x`);
}

function timeNewContexts(language) {
  const times = Array.from({ length: 101 }, () => time(() => createContext(language)).milliseconds);
  console.log(
    `A context of ${language.name}: ${median(times).toFixed(3)} ms; the first ${times[0].toFixed(2)} ms`,
  );
}

function timeLimits(names) {
  const files = readdirSync(BENCHMARKS, { recursive: true }).filter(
    (file) => file.endsWith(".sl") && (names.length === 0 || names.includes(basename(file, ".sl"))),
  );
  const table = new Table(Object.keys(LIMITS).slice(1), 24);
  const ratios = files.map((file) => {
    const text = `${readFileSync(join(BENCHMARKS, file), "utf8")}\nfunction main() { return run; }`;
    const rivals = Object.values(LIMITS).map((limit) => {
      const run = createContext(SimpleLanguage, { offload: "off", ...limit }).eval(text);
      return () => run();
    });
    const [base, ...limited] = bestTimes(rivals, 15);
    const own = limited.map((each) => each / base);
    table.addRow(file, own);
    return own;
  });
  const mean = (column) => geometricMean(ratios.map((own) => own[column]));
  table.addRow("geometric mean", [0, 1, 2].map(mean));
}

const { values, positionals } = readArguments({
  options: { limits: { type: "boolean" } },
  allowPositionals: true,
});
if (values.limits) {
  timeLimits(positionals);
} else {
  [SimpleLanguage, LuaLanguage].forEach(timeNewContexts);
  ["a + b", "(a * 3 + b) % 1000"].forEach(timeHostCalls);
  timeFieldReads(
    LuaLanguage,
    `local function sum(o) local s = 0 for i = 1, 5e6 do s = s + o.price + o.count end return s end
    own = { price = 0, count = 0 } own.price, own.count = 3, 2
    function ownSum() return sum(own) end
    function hostSum() return sum(host) end`,
  );
  timeFieldReads(
    SimpleLanguage,
    `function sum(o) { s = 0; i = 0; while (i < 5000000) { s = s + o.price + o.count; i = i + 1; } return s; }
    function ownSum() { o = new(); o.price = 3; o.count = 2; return sum(o); }
    function hostSum() { return sum(host()); }`,
  );
}
