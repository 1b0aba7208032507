/** What is left in compiled code. The other tests check that it is right. */
import { Context, type ContextOptions, Source } from "perigord";
import { expectSnapshot } from "../../../test/support/snapshot";
import { LuaLanguage } from "../src";

function run(text: string, options: ContextOptions = {}) {
  const events = [];
  const listener = (event) => events.push(event);
  const context = new Context(LuaLanguage, { strict: true, listener, ...options });
  return { result: context.eval(new Source("test.lua", text)), events };
}

/** Calls `f(i)` until it is compiled. Gives its last result, and what is left in its code. */
function compile(definitions: string) {
  const input = `${definitions.replace(/^ {4}/gm, "")}\nfor i = 1, 2000 do f(i) end return f(7)`;
  const { result, events } = run(input);
  const about = (kind) => events.filter((event) => event.kind === kind && event.unit.name === "f");
  const { notes } = about("compilation").at(-1);
  const left = notes.filter(({ kind }) => kind !== "inlined").map(({ message }) => message);
  const snapshot = { language: "lua", input, events: about("compilation"), result: `${result}` };
  const matchSnapshot = (name) => expectSnapshot(`${__dirname}/fixtures/${name}.md`, snapshot);
  return { result, left, matchSnapshot, exits: about("exit").length };
}

test("a closure that does not escape is not allocated, nor is the variable that it assigns", () => {
  const { result, left } = compile(`
    local function twice(action) action(1) action(2) end
    for i = 1, 9 do twice(loadstring("")) end -- The site inside has met too many functions.
    function f(n)
      local sum = 0
      twice(function(k) sum = sum + k * n end)
      return sum
    end`);
  expect([result, left]).toEqual([21, []]);
});

test("variable arguments and several results, also from two returns, need no array", () => {
  const { result, left } = compile(`
    local function order(a, b) if a % 2 == 0 then return a, b end return b, a end
    local function count(...) return select("#", ...), ... end
    function f(n)
      local size, low, high = count(order(n, 10))
      return size * 100 + low - high
    end`);
  expect([result, left]).toEqual([203, []]);
});

test("globals, library functions and the methods of a class are constants", () => {
  const { result, left, matchSnapshot } = compile(`
    SCALE = 3
    local Point = {}
    Point.__index = Point
    local Pixel = setmetatable({ depth = 8 }, Point)
    Pixel.__index = Pixel
    function Point:size() return math.floor(self.x) * SCALE end
    function f(n) return setmetatable({ x = n + 0.5 }, Pixel):size() + 0 end`);
  expect([result, left]).toEqual([21, []]);
  matchSnapshot("constant-methods");
});

const CHAIN = `local base = { k = 1 }
  local middle = setmetatable({ own = true }, { __index = base })
  local function get() return middle.k end`;

test.each([
  ["what a class lacks", CHAIN, "middle.other = 0 middle.k = 2"],
  [
    "what a class lacks, as it becomes a map",
    CHAIN,
    "for i = 1, 99 do middle['n' .. i] = i end middle.k = 2",
  ],
  ["a class's metatable", CHAIN, "setmetatable(middle, { __index = { k = 2 } })"],
  [
    "a class's metatable, by the debug library",
    CHAIN,
    "debug.setmetatable(middle, { __index = { k = 2 } })",
  ],
  ["a class's parent", CHAIN, "getmetatable(middle).__index = { k = 2 }"],
  ["a global", "K = 1 local function get() return K end", "K = 2"],
  [
    "a field, by a computed key",
    "local t = { k = 1 } local function get() return t.k end",
    "rawset(t, ('K'):lower(), 2)",
  ],
  [
    "a field of a table that has become a map",
    "local t = { k = 1 } local function get() return t.k end",
    "for i = 1, 99 do t['n' .. i] = i end t.k = 2",
  ],
  [
    "a variable that is set after its declaration",
    "local k local function get() return k end k = 1",
    "k = 2",
  ],
  ["an environment", "K = 1 local function get() return K end", "setfenv(get, { K = 2 })"],
  [
    "an inherited field",
    "local t = setmetatable({}, { __index = { k = 1 } }) local function get() return t.k end",
    "t.k = 2",
  ],
])("running code sees a change of %s", (_, definitions, change) => {
  const { result } = run(`${definitions}
    local function step(i) if i == 7000 then ${change} end end
    local sum = 0
    for i = 1, 8000 do step(i) sum = sum + get() end
    return sum`);
  expect(result).toBe(6999 + 2 * 1001);
});

test("errors that are raised and caught all the time do not leave compiled code", () => {
  const { result, exits, matchSnapshot } = compile(`
    local function check(n) if n % 3 == 1 then error({ code = n }) end return n end
    function f(n)
      local ok, value = pcall(check, n)
      return ok and value or -value.code
    end`);
  expect(result).toBe(-7);
  expect(exits).toBeLessThanOrEqual(1);
  matchSnapshot("caught-errors");
});

test("a unit inlines a large function only once its calls have paid for that", () => {
  const terms = Array.from({ length: 120 }, (_, index) => `n * ${index}`).join(" + ");
  const inlinings = (calls) =>
    run(`local function large(n) return ${terms} end
      local function f(n) return large(n) + 1 end
      for i = 1, ${calls} do f(i) end`)
      .events.filter(({ kind, unit }) => kind === "compilation" && unit.kind === "loop")
      .map(({ notes }) =>
        notes.some(({ kind, message }) => kind === "inlined" && message === "large"),
      );
  expect(inlinings(20_000)).toEqual([false]);
  expect(inlinings(5_000_000)).toEqual([false, true]);
});

test("numeric loops over tables of numbers are offloaded, with the same results", () => {
  const program = `
    local x, y, n = {}, {}, 20000
    for i = 1, n do x[i], y[i] = i / 4, 1 end
    local function saxpy(a) for i = 1, #x do y[i] = a * x[i] + math.sqrt(y[i]) end end
    saxpy(0.5) saxpy(0.25)
    x[15000] = nil
    local ok, message = pcall(saxpy, 2)
    return table.concat({ y[1], y[14999], y[15000], y[n], message }, " ")`;
  const { result, events } = run(program, { offload: "threads" });
  expect(result).toBe(run(program, { mode: "no-compile" }).result);
  expect(result).toContain("attempt to perform arithmetic on field '?' (a nil value)");
  const inSaxpy = events.filter(
    ({ kind, loop }) => kind === "offload" && loop.getRoot().name === "saxpy",
  );
  expect(
    inSaxpy.filter(({ message }) => message.startsWith("ran on threads")).length,
  ).toBeGreaterThanOrEqual(3);
});

describe("baseline code", () => {
  const printingsOf = (name, text) => {
    const { result, events } = run(text, { mode: "baseline" });
    const printings = events.filter(({ kind, unit }) => kind === "baseline" && unit.name === name);
    return { result, printings };
  };

  test("has a power of constants as a constant", () => {
    const { result, printings } = printingsOf(
      "f",
      "local function f(x) return x % 2^20 end for i = 1, 9 do f(i) end return f(2^20 + 5)",
    );
    expect(result).toBe(5);
    expect(printings.at(-1).javaScript).toContain("1048576");
  });

  test("stays until its own function runs in a coroutine", () => {
    const text = (last) => `local function f(g) return (g()) end
      for i = 1, 9 do f(math.random) end
      coroutine.wrap(function() coroutine.yield() end)()
      f(math.random)
      ${last}`;
    const outside = printingsOf("f", text(""));
    const inside = printingsOf(
      "f",
      text(
        "local co = coroutine.wrap(function() return f(coroutine.yield) + 1 end) co() return co(6)",
      ),
    );
    const isForSuspension = ({ reason }) => reason?.includes("never suspended");
    expect(outside.printings.filter(isForSuspension)).toHaveLength(0);
    expect(inside.printings.filter(isForSuspension)).toHaveLength(1);
    expect(inside.result).toBe(7);
  });
});
