/** The script of a page that embeds the example languages, as an application's would. */
import { createContext } from "perigord";
import { LuaLanguage } from "../../examples/lua/dist/index.js";
import { SimpleLanguage } from "../../examples/simple-lang/dist/index.js";

const PROGRAMS = [
  [
    SimpleLanguage,
    `function f(data) {
      a = floatArray(9000); i = 0;
      while (i < 9000) { a[i] = i * data.scale; i = i + 1; }
      println(data.name + a[8999]);
    }
    function spin() { while (1 < 2) {} }`,
  ],
  [
    LuaLanguage,
    `function f(data)
      local sum = 0
      for i = 1, 9000 do sum = sum + #(data.name .. i):upper():gsub("%d", "%0%0") end
      print(("%s %.1f"):format(data.name, sum * data.scale), io, os, require)
    end
    function spin() while true do pcall(math.floor, 1) end end`,
  ],
];

function run(mode) {
  const report = { output: "", compiled: [] };
  for (const [language, text] of PROGRAMS) {
    let compilations = 0;
    const context = createContext(language, {
      mode,
      maxSteps: 40_000,
      io: { write: (piece) => (report.output += piece) },
      listener: ({ kind }) => kind === "baseline" && compilations++,
    });
    context.eval(text);
    context.get("f")({ name: "é", scale: 0.5 });
    try {
      context.get("spin")();
    } catch (error) {
      report.output += `${error.name}\n`;
    }
    report.compiled.push(compilations > 0);
  }
  const lua = createContext(LuaLanguage, { mode: "no-compile", maxMemory: 2 ** 20 });
  try {
    lua.eval(
      "for i = 1, 1e5 do last = { i } end while true do last, n = { last }, (n or 0) + 1 end",
    );
  } catch (error) {
    report.output += `${error.limit} ${lua.get("n") > 3000 && lua.get("n") < 14_000}\n`;
  }
  return report;
}

/** Coroutines, waiting for the host and deep recursion, all at once. */
function suspend(mode) {
  const lua = createContext(LuaLanguage, { mode }).set("double", async (x) => 2 * x);
  return lua.evalAsync(`
    local function dive(n) if n == 0 then return coroutine.yield(double(4)) end return 1 + dive(n - 1) end
    local resume = coroutine.wrap(dive)
    return resume(15000) + resume(double(1))`);
}

// The browser reports violations in order, so once a last one has come, all have.
const violations = [];
const { document, location } = globalThis;
const mode = location.hash.slice(1);
const report = run(mode);
document.addEventListener("securitypolicyviolation", ({ blockedURI }) => {
  if (blockedURI === "eval") violations.push(blockedURI);
  else document.title = JSON.stringify({ ...report, violations: violations.length });
});
suspend(mode).then((result) => {
  report.output += result;
  document.createElement("img").src = "data:,";
});
