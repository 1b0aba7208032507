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

describe.each(["no-compile", "compile-immediately"])("host data is a table: %s", (mode) => {
  const after = (data, text) => (lua({ mode }).set("t", writable(data)).eval(text), data);

  test.each([
    "t.list = {} for _, v in ipairs { 'a', 'b' } do t.list[#t.list + 1] = v end",
    "t.list = {} local list = t.list table.insert(list, 'b') table.insert(list, 1, 'a')",
    "t.list = {} t.list = t.list or {} rawset(t.list, 1, 'a') t.list[2] = 'b' assert(#t.list == 2)",
  ])("a new list takes appends: %s", (text) => {
    expect(after({}, text)).toStrictEqual({ list: ["a", "b"] });
  });

  test("a new table becomes what it is used as, wherever it is held", () => {
    const text = "t.a = { list = {}, map = {} } t.b = t.a.list t.a.list[1] = 1 t.a.map.x = 2";
    expect(after({}, text)).toStrictEqual({ a: { list: [1], map: { x: 2 } }, b: [1] });
    expect(after({}, "t[#t + 1] = 'a' table.insert(t, 'b')")).toStrictEqual({ 1: "a", 2: "b" });
  });

  test("a traversal outlasts removals and other traversals", () => {
    const drain = "for k in pairs(t) do t[k] = nil for _ in pairs(t) do end next(t) end";
    expect(after({ a: 1, b: 2, c: 3 }, drain)).toEqual({});
    expect(after([1, 2, 3], drain)).toEqual([]);
    expect(after(new Map(Object.entries({ a: 1, b: 2 })), drain).size).toBe(0);
  });

  test("the table library moves the host's own values", () => {
    const item = { n: 1 };
    const text = "table.insert(t, 1, 0) assert(table.remove(t, 2) == 1) table.insert(t, 9)";
    expect(after([1, null, 2n, item], text)).toStrictEqual([0, null, 2n, item, 9]);
    expect(after([3, 1n, 2], "table.sort(t)")).toStrictEqual([1n, 2, 3]);
    const byN = "table.sort(t, function(a, b) return a.n < b.n end)";
    expect(after([{ n: 2 }, item], byN)[0]).toBe(item);
    expect(after(Int8Array.of(2, 1), "table.sort(t)")).toEqual(Int8Array.of(1, 2));
  });

  test("a refused change leaves a list as it was", () => {
    const refused = "assert(not pcall(table.remove, t, 1) and not pcall(table.insert, t, 1, 0))";
    expect(after(Int8Array.of(2, 1), refused)).toEqual(Int8Array.of(2, 1));
    expect(() => lua({ mode }).set("t", [2, 1]).eval("table.sort(t)")).toThrow("read-only");
  });

  test.each([
    ["table.getn(list) + table.maxn(list)", 6],
    ["table.concat(list, ',', 2) .. select('#', unpack(list, 2, 5))", "b,c4"],
    ["table.foreachi(list, function(i, v) return i == 2 and v or nil end)", "b"],
    ["table.foreach(names, function(k, v) return k .. v end)", "whoyou"],
    ["rawget(names, 'who') .. ('$who'):gsub('$(%a+)', names)", "youyou"],
    ["map[true] .. map[10] .. map[next(map)]", "yestenyes"],
  ])("%s", (expression, value) => {
    const map = new Map<unknown, string>().set(true, "yes").set(10, "ten");
    const context = lua({ mode }).set("list", ["a", "b", "c"]).set("names", { who: "you" });
    expect(context.set("map", map).eval(`return ${expression}`)).toBe(value);
  });

  test("a method is not passed its own object", () => {
    const api = {
      base: 1,
      add(x = 10) {
        return this.base + x;
      },
      minus: (x) => -x,
      is(other) {
        return other === this;
      },
    };
    const text =
      "{ api:add(2), api.add(2), api:add(), api.is(api), api:is(api), pcall(api.minus, api, 2) }";
    expect(lua({ mode }).set("api", api).eval(`return ${text}`)).toEqual([
      3,
      3,
      11,
      true,
      true,
      true,
      -2,
    ]);
  });
});

describe("what crosses twice", () => {
  const context = () =>
    lua()
      .set("same", (x) => x)
      .set("call", (f, ...args) => f(...args))
      .set("extend", (map) => map.set(20, "b"))
      .set("wrap", (x) => ({ x }))
      .set("touch", (x) => ((x.inner.touched = true), x));

  test.each([
    "local t = setmetatable({ [10] = 'a', [{}] = {}, 0 / 0 }, {}) t.t = t return same(t) == t",
    "local t = {} call(function(list) list[1] = 1 end, t) return t[1] == 1",
    "local t = { inner = {} } return touch(t).inner.touched and not t.inner.touched",
    "return extend { [10] = 'a' }[10] == 'a'",
    "local s = 'é\\255\\237\\178\\128\\239\\191\\189\\195' return same(s) == s and wrap(s).x == s",
    "local e = {} return select(2, pcall(call, call, error, e)) == e",
    "return select(2, pcall(call, error, 'plain', 0)) == 'plain'",
    "return select(2, pcall(call, error)) == nil",
  ])("%s", (text) => expect(context().eval(text)).toBe(true));

  test("a copy that the host has kept is the host's data", () => {
    const guest = lua();
    guest.set("back", guest.eval("return { [10] = 'a', [20] = 'b', x = 1 }"));
    expect(guest.eval("return back[10] .. back[20] .. back.x")).toBe("ab1");
  });
});

describe("modules", () => {
  const modules = {
    "shop.tax": "loads = (loads or 0) + 1 return { rate = require('é') * 2, name = ... }",
    é: "\ufeffreturn 4",
    broken: "\nreturn +",
    failing: "local t\nreturn t.x",
    cycle: "require 'cycle'",
  };

  test.each([modules, (name) => modules[name]])("load once, with no grant", (sources) => {
    const text = "local tax = require 'shop.tax' return { tax, tax == require 'shop.tax', loads }";
    expect(lua({ modules: sources }).eval(text)).toEqual([{ rate: 8, name: "shop.tax" }, true, 1]);
  });

  test.each([
    ["constructor", "no module 'constructor' from the host"],
    ["broken", "error loading module 'broken':\n\tbroken:2: unexpected symbol"],
    ["failing", "failing:2: attempt to index local 't'"],
    ["cycle", "loop or previous error loading module 'cycle'"],
  ])("%s is an error", (name, message) => {
    expect(() => lua({ modules }).eval(`require "${name}"`)).toThrow(message);
  });

  test("files stay out of reach unless they are granted", () => {
    const text = "package.path = folder .. '/?.lua' return (pcall(require, 'lfs'))";
    const finds = (grant) =>
      lua({ modules, grant }).set("folder", `${__dirname}/../conformance`).eval(text);
    expect([finds([]), finds(["require"])]).toEqual([false, true]);
  });

  test("a failure of the host is the guest's error", () => {
    const cause = new Error("no database");
    const find = (name) => {
      if (name === "a") throw cause;
      return 7;
    };
    expect(() => lua({ modules: find }).eval("require 'a'")).toThrow(
      expect.objectContaining({ cause }),
    );
    expect(lua({ modules: find }).eval("return select(2, pcall(require, 'b'))")).toMatch(
      '"b" is not a string',
    );
    expect(() => lua({ modules: new Map() })).toThrow("an object or a function");
  });
});
