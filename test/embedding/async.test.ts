/** Waiting for the host's promises, and recursion that is deeper than the host's stack. */
import { setImmediate, setTimeout } from "node:timers/promises";
import { createContext, GuestError, LimitError, MODES } from "perigord";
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
      .evalAsync(text);

  test.each(MODES)("waits wherever it can call: %s", async (mode) => {
    const text = `
      local list = { 3, 1, 2 }
      table.sort(list, function(a, b) return double(a) < double(b) end)
      local sum = 0
      for _, n in function(_, i) if i < 3 then return i + 1, double(i) end end, nil, 0 do sum = sum + n end
      local next = coroutine.wrap(function() for i = 1, 2 do coroutine.yield(double(i)) end end)
      return table.concat({
        table.concat(list), sum, next() + next(), require("rates").food, select(2, pcall(refuse)),
        setmetatable({}, { __index = function(_, key) return double(key) end })[5],
        (("12"):gsub(".", function(digit) return double(tonumber(digit)) end)),
      }, " ")`;
    expect(await run(text, mode)).toBe("123 6 6 8 no such key 10 24");
  });

  test("hundreds of runs can each wait inside a pcall", async () => {
    const context = createContext(LuaLanguage).set("double", double);
    const runs = Array.from({ length: 300 }, (_, n) =>
      context.evalAsync(`return select(2, pcall(double, ${n}))`),
    );
    expect(await Promise.all(runs)).toEqual(runs.map((_, n) => 2 * n));
  });

  test("a syntax error rejects, under the name that was given", async () => {
    const run = createContext(LuaLanguage).evalAsync("return +", { name: "rule.lua" });
    await expect(run).rejects.toThrow("rule.lua:1:");
  });
});
