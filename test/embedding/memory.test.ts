/** The option `maxMemory`, and the guard that needs no option. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createContext, LimitError, MODES } from "perigord";
import { LuaLanguage } from "../../examples/lua/src";
import { errorOf, LANGUAGES } from "./languages";

const MB = 2 ** 20;

describe.each(LANGUAGES)("$name", (programs) => {
  /** `told` is the number of items that the guest has got to. */
  function hoard(item, options) {
    const progress = { told: 0 };
    const context = createContext(programs.language, { strict: true, ...options });
    context.set("tell", (count) => void (progress.told = count)).eval(programs.hoard(item));
    return { fill: context.get<(count: number) => number>("f"), progress };
  }

  // Each kind of item comes with about its size in V8, in bytes.
  const kinds = Object.entries(programs.hoards).map(([kind, [item, size]], index) => ({
    kind,
    item,
    size: size as number,
    mode: MODES[index % MODES.length],
  }));

  test.each(kinds)("$kind are bounded to within a factor of two: $mode", ({ item, size, mode }) => {
    const { fill, progress } = hoard(item, { maxMemory: MB, mode });
    expect(errorOf(() => fill(1e9))).toMatchObject({ name: "LimitError", limit: "maxMemory" });
    expect((progress.told * size) / MB).toBeGreaterThan(0.5);
    expect((progress.told * size) / MB).toBeLessThan(2);
    const quarter = Math.round(MB / size / 4);
    expect(fill(quarter)).toBe(quarter);
  });

  test.each(["no-compile", "default"])("garbage does not count, nor a string twice: %s", (mode) => {
    expect(hoard(programs.garbage, { maxMemory: MB / 4, mode }).fill(20_000)).toBe(20_000);
  });
});

test("a context that is too full can drop its data, and no one in between can catch the stop", () => {
  const lua = createContext(LuaLanguage, { maxMemory: MB }).set("swallow", (f) => errorOf(f).name);
  const fill = "function() kept = {} for i = 1, 1e9 do kept[i] = {} end end";
  for (const text of [`pcall(${fill})`, `swallow(${fill})`, "pcall(string.rep, 'x', 2^21)"]) {
    expect(errorOf(() => lua.eval(`${text} caught = true`))).toBeInstanceOf(LimitError);
    expect(lua.eval("kept = nil for i = 1, 1e4 do last = {} end return caught")).toBeUndefined();
  }
  expect(errorOf(() => lua.eval(`\n(${fill})()`)).message).toMatch(
    /^Stopped at source:2:.* 1048576 bytes/,
  );
});

test("what the host allocates between runs does not keep a full context from dropping its data", () => {
  const lua = createContext(LuaLanguage, { maxMemory: MB });
  const hoard = [];
  for (let round = 0; round < 10; round++) {
    const fill = "kept = {} for i = 1, 1e9 do kept[i] = {} end";
    expect(errorOf(() => lua.eval(fill))).toBeInstanceOf(LimitError);
    hoard.push(Array.from({ length: 200_000 }, () => ({})));
    const drop = `local a, b = {}, {} for i = 1, ${round} do a = {} end kept = nil return 1`;
    expect(lua.eval(drop)).toBe(1);
  }
});

test("a collection of the host's garbage does not hide what the guest has kept", () => {
  const script = `
    const { createContext } = require("perigord");
    const lua = createContext(require("perigord-lua").LuaLanguage, { maxMemory: 2 ** 22 });
    const heaps = Array.from({ length: 20 }, () => Array(2 ** 20).fill(0));
    let kept = 0;
    lua.set("tell", (count) => { kept = count; heaps.pop(); gc(); });
    try {
      lua.eval("local t = {} for i = 1, 1e9 do t[i] = {} if i % 1e4 == 0 then tell(i) end end");
    } catch (error) {
      console.log(error.limit, kept < 1e5);
    }`;
  const options = { cwd: join(__dirname, "../.."), encoding: "utf8" } as const;
  expect(spawnSync(process.execPath, ["--expose-gc", "-e", script], options).stdout).toBe(
    "maxMemory true\n",
  );
});

test("the host's data is not the guest's memory", () => {
  const rows = Array.from({ length: 20_000 }, (_, id) => ({ id }));
  const lua = createContext(LuaLanguage, { maxMemory: MB / 4 }).set("rows", rows);
  expect(
    lua.eval("local sum = 0 for _, row in ipairs(rows) do sum = sum + #{ row.id } end return sum"),
  ).toBe(20_000);
});

test("with no option, a guest that allocates without end leaves its host alive", () => {
  const script = `
    const { createContext } = require("perigord");
    const lua = createContext(require("perigord-lua").LuaLanguage);
    for (const item of ["t[i] = {}", "t = { t }", "t[i] = true", "t['k' .. i] = i", "s = s .. i",
      "local f = t t = function() return f end", "t[i] = (i .. ('x'):rep(1e6)):upper()"]) {
      try {
        lua.eval("pcall(function() local t, s = {}, '' for i = 1, 1e12 do " + item + " end end)");
      } catch (error) {
        console.log(error.name, error.message);
      }
    }`;
  const options = { cwd: join(__dirname, "../.."), encoding: "utf8" } as const;
  const { stdout } = spawnSync(
    process.execPath,
    ["--max-old-space-size=64", "-e", script],
    options,
  );
  expect(stdout).toBe("LimitError Resource exhausted: Out of memory\n".repeat(7));
});

test("a guest stays bounded after it has used a view of another", () => {
  const other = createContext(LuaLanguage, { values: "live" }).eval("return { x = 1 }");
  const lua = createContext(LuaLanguage, { maxMemory: MB }).set("other", other);
  const text = "local t = { other.x, other.y } for i = 1, 1e5 do t[i] = {} end";
  expect(errorOf(() => lua.eval(text))).toBeInstanceOf(LimitError);
});

test.each(["no-compile", "default"])("what suspended coroutines hold is alive: %s", (mode) => {
  const lua = createContext(LuaLanguage, { mode });
  lua.eval(`
    weak, threads = setmetatable({}, { __mode = "v" }), {}
    local function hold(index)
      local kept = {}
      weak[index] = kept
      for _ = 1, 3 do coroutine.yield() end
    end
    for index = 1, 300 do
      threads[index] = coroutine.wrap(hold)
      threads[index](index)
    end`);
  const count = "collectgarbage() local n = 0 for _ in pairs(weak) do n = n + 1 end return n";
  expect(lua.eval(count)).toBe(300);
  expect(lua.eval(`for index = 101, 300 do threads[index] = nil end ${count}`)).toBe(100);

  const hoard = `
    local threads = {}
    for index = 1, 300 do
      threads[index] = coroutine.wrap(function()
        local kept = {}
        for i = 1, 1000 do kept[i] = {} end
        coroutine.yield()
      end)
      threads[index]()
    end`;
  const bounded = createContext(LuaLanguage, { mode, maxMemory: 4 * MB });
  expect(errorOf(() => bounded.eval(hoard))).toBeInstanceOf(LimitError);
});

test("a suspended coroutine is small, and a dropped one is collected", () => {
  const script = `
    const { createContext } = require("perigord");
    const lua = createContext(require("perigord-lua").LuaLanguage);
    const used = (text) => (lua.eval(text), gc(), process.memoryUsage().heapUsed);
    lua.eval(\`function fill(count)
      threads = {}
      for i = 1, count do
        threads[i] = coroutine.create(function(n) coroutine.yield(n) end)
        coroutine.resume(threads[i], i)
      end
    end fill(5000)\`);
    const sizes = ["threads = nil", "fill(50000)", "threads = nil"].map(used);
    console.log(JSON.stringify(sizes.map((size) => (size - sizes[0]) / 50000)));`;
  const options = { cwd: join(__dirname, "../.."), encoding: "utf8" } as const;
  const { stdout } = spawnSync(process.execPath, ["--expose-gc", "-e", script], options);
  const [, suspended, dropped] = JSON.parse(stdout);
  expect(suspended).toBeGreaterThan(200);
  expect(suspended).toBeLessThan(2000);
  expect(dropped).toBeLessThan(50);
});
