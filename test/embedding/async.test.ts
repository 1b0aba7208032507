/** Waiting for the host's promises, and recursion that is deeper than the host's stack. */
import { setImmediate, setTimeout } from "node:timers/promises";
import { createContext, GuestError, LimitError, MODES, writable } from "perigord";
import { LuaLanguage } from "../../examples/lua/src";
import { SimpleLanguage } from "../../examples/simple-lang/src";
import { errorOf, LANGUAGES, load } from "./languages";

const double = async (x) => (await setImmediate(), 2 * x);
const refuse = () => Promise.reject(new Error("no such key"));
const never = () => new Promise(() => {});

describe.each(LANGUAGES)("$name", (programs) => {
  test.each(MODES)("a guest waits for a promise, cold and hot: %s", async (mode) => {
    const [f, context] = load(programs, "total", { mode, strict: true });
    expect(await context.callAsync(f, [double, 200])).toBe(200 * 199);
    expect(await context.callAsync(f, [(x) => (x % 2500 ? 2 * x : double(x)), 8000])).toBe(
      8000 * 7999,
    );
  });

  test("several calls are in flight in one context", async () => {
    const [f, context] = load(programs, "total");
    const order = [];
    const logging = (name) => (x) => (order.push(name), double(x));
    const calls = [
      context.callAsync(f, [logging("a"), 3]),
      context.callAsync(f, [logging("b"), 2]),
    ];
    expect(await Promise.all(calls)).toEqual([6, 2]);
    expect(order.join("")).toBe("ababa");
  });

  test("a rejection is an error of the guest, with its position and its cause", async () => {
    const [f, context] = load(programs, "apply");
    const error = await context.callAsync(f, [refuse, 1]).catch((error) => error);
    expect(error).toBeInstanceOf(GuestError);
    expect(error).toMatchObject({ position: { line: 1 }, cause: { message: "no such key" } });
  });

  test("without a way to wait, a promise is an error", () => {
    const [f, context] = load(programs, "apply");
    expect(() => f(refuse, 1)).toThrow(
      "refuse returned a promise, which only evalAsync and callAsync",
    );
    expect(() => context.set("later", Promise.resolve(1))).toThrow(
      "only as the result of a function",
    );
  });

  test.each(MODES)("a guest cannot wait below a callback of the host: %s", async (mode) => {
    const [f, context] = load(programs, "apply", { mode });
    for (let round = 0; round < 9; round++) f(Math.abs, 1);
    await expect(context.callAsync(f, [(x) => f(double, x), 1])).rejects.toThrow(
      "Cannot suspend across",
    );
    expect(await context.callAsync(f, [(x) => context.callAsync(f, [double, x]), 4])).toBe(8);
  });

  test("waiting takes no time of the limit, but the steps of all slices add up", async () => {
    const [f, context] = load(programs, "total", { timeout: 3000, maxSteps: 100 });
    const clock = jest.spyOn(performance, "now");
    const [start] = [performance.now()];
    const late = async (x) => (
      await setTimeout(0),
      clock.mockReturnValue(start + 1e6 * (x + 1)),
      x
    );
    expect(await context.callAsync(f, [late, 3]).finally(() => clock.mockRestore())).toBe(3);
    await expect(context.callAsync(f, [double, 200])).rejects.toBeInstanceOf(LimitError);
  });

  test("a signal ends a wait, and the context goes on", async () => {
    const [f, context] = load(programs, "apply");
    const controller = new AbortController();
    const call = context.callAsync(f, [never, 1], { signal: controller.signal });
    controller.abort("enough");
    await expect(call).rejects.toBe("enough");
    expect(await context.callAsync(f, [double, 1])).toBe(2);
  });

  test("closing the context ends a wait", async () => {
    const [f, context] = load(programs, "apply");
    const call = context.callAsync(f, [never, 1]);
    context.close();
    await expect(call).rejects.toThrow("The context is closed.");
  });

  test("a promise that is no function's result is an error, and its rejection is handled", async () => {
    const [f, context] = load(programs, "price");
    const price = refuse();
    const then = jest.spyOn(price, "then");
    await expect(context.callAsync(f, [{ price }])).rejects.toThrow(
      "only as the result of a function",
    );
    expect(then).toHaveBeenCalledWith(expect.any(Function), expect.any(Function));
  });

  test.each(LANGUAGES)("a guest waits through a function of $name", async (other) => {
    const [f, context] = load(programs, "total");
    const [g, inner] = load({ ...other, waits: other.apply.replace("g, x", "x") }, "waits");
    inner.set("g", (x) => (x % 2 ? double(x) : 2 * x));
    expect(await context.callAsync(f, [g, 5])).toBe(20);
    inner.set("g", never);
    const call = context.callAsync(f, [g, 5]);
    inner.close();
    await expect(call).rejects.toThrow("The context is closed.");
  });

  test.each(["copy", "live"])("no guest object passes for a promise: %s", async (values) => {
    const [f, context] = load(programs, "computed", { values });
    const then = jest.fn();
    const object = await context.callAsync(f, ["then", then]);
    expect(then).not.toHaveBeenCalled();
    expect(object.copy).toBe(then);
    context.eval(programs.identity);
    expect(context.get("f")(object.then)).toBe(then);
  });

  test.each(MODES)("a guest recurses 15,000 deep, but not without end: %s", (mode) => {
    const [f] = load(programs, "recur", { mode, strict: true });
    if (mode !== "no-compile") for (let round = 0; round < 100; round++) f(20);
    expect(f(15_000)).toBe(15_000);
    expect(errorOf(() => f(-1)).message).toMatch(/stack overflow/i);
    expect(f(3)).toBe(3);
  });
});

test("SimpleLanguage waits inside `eval`", async () => {
  const text = 'function main() { return eval("sl", "function main() { return double(4); }"); }';
  expect(await createContext(SimpleLanguage).set("double", double).evalAsync(text)).toBe(8);
});

describe("Lua", () => {
  const modules = { rates: "return { food = double(4) }" };
  const run = (text, mode?) =>
    createContext(LuaLanguage, { mode, modules, strict: true })
      .set("double", double)
      .set("refuse", refuse)
      .set("numbers", writable([2, 1]))
      .evalAsync(text);

  test.each(MODES)("waits wherever it can call: %s", async (mode) => {
    const text = `
      local list = { 3, 1, 2 }
      table.sort(list, function(a, b) return double(a) < double(b) end)
      local sum = 0
      for _, n in function(_, i) if i < 3 then return i + 1, double(i) end end, nil, 0 do sum = sum + n end
      local next = coroutine.wrap(function() for i = 1, 2 do coroutine.yield(double(i)) end end)
      local pieces = { "return ", "7" }
      print(setmetatable({}, { __tostring = function() return double(1) end }))
      table.insert(package.loaders, function() double(1) return function() return 9 end end)
      table.sort(numbers, function(a, b) return double(a) < double(b) end)
      return table.concat({
        load(function() double(1) return table.remove(pieces, 1) end)(), require("found"), numbers[1],
        select(2, xpcall(error, function() return double(2) end)),
        table.concat(list), sum, next() + next(), require("rates").food, select(2, pcall(refuse)),
        setmetatable({}, { __index = function(_, key) return double(key) end })[5],
        (("12"):gsub(".", function(digit) return double(tonumber(digit)) end)),
      }, " ")`;
    expect(await run(text, mode)).toBe("7 9 1 4 123 6 6 8 no such key 10 24");
  });

  test("hundreds of runs can each wait inside a pcall", async () => {
    const context = createContext(LuaLanguage).set("double", double);
    const runs = Array.from({ length: 300 }, (_, n) =>
      context.evalAsync(`return select(2, pcall(double, ${n}))`),
    );
    expect(await Promise.all(runs)).toEqual(runs.map((_, n) => 2 * n));
  });

  test("handlers that wait each see the stack of their own error", async () => {
    const context = createContext(LuaLanguage).set("double", double);
    const f =
      context.eval(`local function handle() double(1) return debug.getinfo(3, "l").currentline end
      local failing = { function() error() end,
        function() error() end }
      return function(n) return (select(2, xpcall(failing[n], handle))) end`);
    expect(await Promise.all([1, 2].map((n) => context.callAsync(f, [n])))).toEqual([2, 3]);
  });

  test("runs share a module that waits, unless they would wait for each other", async () => {
    const modules = {
      once: "count = (count or 0) + 1 return double(count)",
      a: "double(1) return require 'b'",
      b: "double(1) return require 'a'",
    };
    const context = createContext(LuaLanguage, { modules }).set("double", double);
    const loadAll = (...names) =>
      Promise.all(names.map((name) => context.evalAsync(`return require '${name}'`).catch(String)));
    expect(await loadAll("once", "once")).toEqual([2, 2]);
    expect(await loadAll("a", "b")).toEqual(Array(2).fill(expect.stringContaining("loop or")));
  });

  test("an abort leaves no coroutine running, and no module half loaded", async () => {
    const context = createContext(LuaLanguage, { modules }).set("double", double);
    const controller = new AbortController();
    const text =
      "co = coroutine.create(function() pcall(require, 'rates') went = true end) coroutine.resume(co)";
    const aborted = context.evalAsync(text, { signal: controller.signal });
    controller.abort("enough");
    await expect(aborted).rejects.toBe("enough");
    const after = "return coroutine.status(co) .. require('rates').food .. tostring(went)";
    expect(await context.evalAsync(after)).toBe("dead8nil");
  });

  test("an argument comes back from a promise as the original, and a cause through a wrapper", async () => {
    const context = createContext(LuaLanguage)
      .set("same", async (x) => x)
      .set("refuse", refuse);
    expect(await context.evalAsync("local t = { ['then'] = type } return same(t) == t")).toBe(true);
    const failing = context.evalAsync("coroutine.wrap(function() refuse() end)()");
    await expect(failing).rejects.toMatchObject({ cause: { message: "no such key" } });
  });

  test("awaiting a view runs no metamethod", async () => {
    const context = createContext(LuaLanguage, { values: "live" });
    const text = "return setmetatable({ x = 1 }, { __index = error })";
    expect(await context.evalAsync<{ x: number }>(text).then(({ x }) => x)).toBe(1);
  });

  test("suspended calls count toward maxMemory", () => {
    const context = createContext(LuaLanguage, { maxMemory: 2 ** 20 });
    const text = `local function dive(n) if n > 0 then dive(n - 1) else coroutine.yield() end end
      local all = {}
      for i = 1, 20 do all[i] = coroutine.wrap(dive) end
      for i = 1, 20 do all[i](2000) end`;
    expect(errorOf(() => context.eval(text))).toMatchObject({ limit: "maxMemory" });
  });

  test.each(["baseline", "compile-immediately"] as const)(
    "large frames recurse deep: %s",
    (mode) => {
      const names = Array.from({ length: 120 }, (_, index) => `a${index}`);
      const text = `local function f(n) if n == 0 then return 0 end
      local ${names} = ${names.map((_, index) => `n * ${index}`)}
      return f(n - 1) + 1 + 0 * (${names.join(" + ")}) end
      f(3) return f(2000)`;
      expect(createContext(LuaLanguage, { mode }).eval(text)).toBe(2000);
    },
  );

  test("wrong options are refused", async () => {
    const context = createContext(LuaLanguage, { modules: refuse as never });
    await expect(context.evalAsync("", { timeout: 5 } as object)).rejects.toThrow(
      'no option "timeout"',
    );
    await expect(context.evalAsync("", { signal: {} as never })).rejects.toThrow("an AbortSignal");
    await expect(context.evalAsync("require 'm'")).rejects.toThrow("is a promise, not a string");
  });

  test("a syntax error rejects, under the name that was given", async () => {
    const run = createContext(LuaLanguage).evalAsync("return +", { name: "rule.lua" });
    await expect(run).rejects.toThrow("rule.lua:1:");
  });
});
