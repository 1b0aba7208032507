/** What is Lua's own. test/embedding, at the root, has what all languages share. */
import { createContext, GuestHandle, LimitError, MODES, writable } from "perigord";
import { LuaLanguage } from "../src";

const lua = (options = {}) => createContext(LuaLanguage, { strict: true, ...options });

test("tables become arrays, objects and maps, and several results a list", () => {
  expect(lua().eval("return { list = { 1, 'é' }, none = {}, holes = { [2] = true } }")).toEqual({
    list: [1, "é"],
    none: {},
    holes: new Map([[2, true]]),
  });
  const pass = lua().eval<(...args) => unknown>("return function(...) return ... end");
  expect([pass(), pass(1), pass(null, 2n)]).toEqual([undefined, 1, [undefined, 2]]);
});

test("a userdata can only be handed back", () => {
  const context = lua();
  const handle = context.eval("proxy = newproxy(); return proxy");
  expect(handle).toBeInstanceOf(GuestHandle);
  expect(context.set("back", handle).eval("return back == proxy")).toBe(true);
});

test("the host's strings are UTF-8 bytes, and output may split a character", () => {
  let output = "";
  const context = lua({ grant: ["io"], io: { write: (text) => (output += text) } }).set("s", "é€");
  expect(context.eval("io.write(s:sub(1, 3)); io.write(s:sub(4)); return #s + #'é'")).toBe(7);
  expect(output).toBe("é€");
});

test.each(MODES)("host data can be traversed: %s", (mode) => {
  const context = lua({ mode });
  const walk = context.eval<(data) => string>(`return function(data)
    local parts = {}
    for key, value in pairs(data.map) do parts[#parts + 1] = key .. value end
    for index, value in ipairs(data.list) do parts[#parts + 1] = index .. value end
    return table.concat(parts, " ") .. " " .. table.concat(data.list) .. select("#", unpack(data.list))
  end`);
  const own = context.eval("return { map = { a = 1, c = 3 }, list = { 'x', 'y' } }");
  const tables = context.eval("return function(walk) return walk { map = {}, list = {} } end");
  for (let round = 0; round < 6; round++) {
    expect((tables as (walk) => string)(walk)).toBe(" 0");
    expect(walk(own)).toBe("a1 c3 1x 2y xy2");
    expect(walk({ map: { a: 1, b: null, é: 3 }, list: ["x"] })).toBe("a1 é3 1x x1");
  }
});

test("a key that a host array lacks ends its traversal", () => {
  expect(lua().set("list", [1]).eval("return next(list, -1e15)")).toBeUndefined();
});

test("what is reached through writable data is writable, and nil removes", () => {
  const state = { user: { name: "a", age: 1 }, list: [1, 2] };
  lua().set("s", writable(state)).eval("s.user.age = nil; s.list[2] = nil; s.user.tags = { 'x' }");
  expect(state).toStrictEqual({ user: { name: "a", tags: ["x"] }, list: [1] });
});

test("a caught error of the host is only its message, and a thrown table comes out", () => {
  const context = lua().set("fail", () => JSON.parse("{"));
  expect(context.eval("return type(select(2, pcall(fail)))")).toBe("string");
  expect(() => context.eval("error { code = 7 }")).toThrow(
    expect.objectContaining({ value: { code: 7 } }),
  );
});

test("the system is out of reach unless it is granted", () => {
  const names =
    "return { io = io, os = os, require = require, dofile = dofile, loadfile = loadfile }";
  const reach = (grant) => Object.keys(lua({ grant }).eval(names));
  expect([[], ["io"], ["os"], ["require"]].map(reach)).toEqual([
    [],
    ["io", "dofile", "loadfile"],
    ["os"],
    ["require"],
  ]);
  expect(() => lua({ grant: ["net"] })).toThrow("capabilities are: io, os, require");
});

test("one context's changes to the libraries stay in it", () => {
  lua().eval("string.upper = nil; getmetatable('').__index = {}; math.pi = 3");
  expect(lua().eval("return ('a'):upper() .. math.floor(math.pi * 10)")).toBe("A31");
});

describe.each([{ maxSteps: 3000 }, { timeout: 50 }])("%j cannot be caught or dodged", (limit) => {
  test.each([
    "while true do pcall(function() while true do end end) end",
    "xpcall(function() while true do end end, function() caught = true end)",
    "xpcall(error, function() while true do end end)",
    "load(function() while true do end end)",
    "local function f() return f() end; pcall(f)",
    "repeat until false",
    "table.sort({ 3, 2, 1 }, function() while true do end end)",
    "pcall(string.find, ('a'):rep(60), ('a*'):rep(30) .. 'b')",
    "local s = ('a'):rep(1e5); pcall(string.gsub, s, '.-.-b', '')",
    "for _ in function() return 1 end do end",
  ])("%s", (text) => {
    const context = lua({ ...limit, mode: "compile-immediately" });
    expect(() => context.eval(`${text}; caught = true`)).toThrow(LimitError);
    expect(context.eval("return caught")).toBeUndefined();
  });
});

test("steps are counted alike in every tier, tail calls and builtins included", () => {
  const text = `
    local function down(n) if n == 0 then return 0 end return down(n - 1) end
    local order = function(a, b) return a > b end
    while true do
      rounds = (rounds or 0) + 1
      down(300)
      for _, v in ipairs { 1, 2, 3 } do table.sort({ 1, v, 2 }, order) end
      for _, f in pairs { math.abs, math.floor, math.ceil, math.sqrt, tostring, type } do pcall(f, 1) end
      for i = 1, 5 do ("abc"):gsub(".", string.upper) end
    end`;
  const rounds = MODES.map((mode) => {
    const context = lua({ mode, maxSteps: 20_000 });
    let stop;
    try {
      context.eval(text);
    } catch (error) {
      stop = error.message;
    }
    return `${context.get("rounds")} ${stop}`;
  });
  expect(rounds[0]).toMatch(/^\d\d Stopped at/);
  expect(new Set(rounds).size).toBe(1);
});
