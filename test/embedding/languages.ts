/** The same small programs in each example language. Each is the source of a function `f`. */
import { createContext } from "perigord";
import { LuaLanguage } from "../../examples/lua/src";
import { SimpleLanguage } from "../../examples/simple-lang/src";

const sl = {
  name: "SimpleLanguage",
  language: SimpleLanguage,
  firstIndex: 0,
  identity: "function f(x) { return x; }",
  add: "function f(a, b) { return a + b; }",
  apply: "function f(g, x) { return g(x); }",
  read: "function f(o, k) { return o[k]; }",
  write: "function f(o, k, v) { o[k] = v; }",
  size: "function f(a) { return getSize(a); }",
  method: "function f(o) { return o.bump(2); }",
  members: "function f(o, k) { return o.has(k) && o.size == 1; }",
  hoard: (item) => `function f(n) {
    list = new(); i = 0; text = "x"; while (i < 10) { text = text + text; i = i + 1; }
    while (i < n) { ${item}; i = i + 1; if (i % 16 == 0) { tell(i); } }
    return i; }`,
  hoards: {
    objects: ["o = new(); o.x = i; list[i] = o", 100],
    links: ["o = new(); o.next = list; list = o", 90],
    numbers: ["list[i] = i", 12],
    keys: ['list["key" + i] = i', 100],
    strings: ["list[i] = text + i", 1050],
    copies: ['list[i] = text + "!"', 1050],
    text: ['text = text + "0123456789012345678901234567890123456789"', 40],
    arrays: ["list[i] = floatArray(1000)", 8200],
  },
  garbage:
    "o = new(); o.x = text + i; o.y = floatArray(10); list[i % 50] = o; list[50 + i / 100] = text",
  price: "function f(o) { return o.price; }",
  list: "function f() { a = intArray(3); a[0] = 7; return a; }",
  named:
    "function f(v) { o = new(); o.__proto__ = v; o.constructor = v; o.prototype = v; return o; }",
  computed: "function f(k, v) { o = new(); o[k] = v; o.copy = o[k]; return o; }",
  cycle: "function f() { o = new(); o.self = o; return o; }",
  isReturned: "function f(make) { o = make(); return same(o) == o; }",
  chain:
    "function f(n) { o = 0; while (n > 0) { p = new(); p.next = o; o = p; n = n - 1; } return o; }",
  echo: 'function f() { println(readln() + "!"); }',
  fail: "function g(x) {\n  return x * true;\n}\nfunction f(x) { return g(x) + 1; }",
  recur: "function f(n) { if (n == 0) { return 0; } return f(n - 1) + 1; }",
  total: "function f(g, n) { s = 0; i = 0; while (i < n) { s = s + g(i); i = i + 1; } return s; }",
  spin: "function f(n) { i = 0; while (i != n) { i = i + 1; } return i; }",
};

const lua = {
  name: "Lua",
  language: LuaLanguage,
  firstIndex: 1,
  identity: "function f(x) return x end",
  add: "function f(a, b) return a + b end",
  apply: "function f(g, x) return (g(x)) end",
  read: "function f(o, k) local v = o[k]; if v == nil then error('Undefined') end return v end",
  write: "function f(o, k, v) o[k] = v end",
  size: "function f(a) return #a end",
  method: "function f(o) return o.bump(2) end",
  members: "function f(o, k) return o:has(k) and o.size == 1 end",
  hoard: (item) => `function f(n) local list, text = {}, ("x"):rep(1024)
    for i = 1, n do ${item} if i % 16 == 0 then tell(i) end end
    return n end`,
  hoards: {
    objects: ["list[i] = { x = i }", 100],
    links: ["list = { next = list }", 90],
    closures: ["local last = list list = function() return last end", 100],
    numbers: ["list[i] = i", 12],
    keys: ["list['key' .. i] = i", 100],
    strings: ["list[i] = text .. i", 1050],
    copies: ["list[i] = text:upper()", 1050],
    parts: ["list[i] = text:sub(1, 200)", 230],
    text: ["text = text .. '0123456789012345678901234567890123456789'", 40],
    code: ["list[i] = loadstring('return a + b * ' .. i)", 2700],
  },
  garbage:
    "list[i % 50] = { x = text .. i, y = { 1, 2, 3 } } list[50 + math.floor(i / 100)] = text",
  price: "function f(o) return o.price == nil and error('Undefined') or o.price end",
  list: "function f() return { 7, 0, 0 } end",
  named: "function f(v) return { __proto__ = v, constructor = v, prototype = v } end",
  computed: "function f(k, v) local o = {}; o[k] = v; o.copy = o[k]; return o end",
  cycle: "function f() local o = {}; o.self = o; return o end",
  isReturned: "function f(make) local o = make(); return same(o) == o end",
  chain: "function f(n) local o; for i = 1, n do o = { next = o } end return o end",
  echo: "function f() print(io.read() .. '!') end",
  fail: "function g(x)\n  return x * true\nend\nfunction f(x) return g(x) + 1 end",
  recur: "function f(n) if n == 0 then return 0 end return f(n - 1) + 1 end",
  total: "function f(g, n) local s = 0 for i = 0, n - 1 do s = s + g(i) end return s end",
  spin: "function f(n) local i = 0; while i ~= n do i = i + 1 end return i end",
};

export const LANGUAGES = [sl, lua];

/** The functions of these names, all in one new context. */
export function load(programs, names: string, options = {}) {
  const context = createContext(programs.language, { strict: true, ...options });
  const functions = names.split(" ").map((name) => {
    context.eval(programs[name].replace(/\bf\(/g, `${name}(`), `${name} é`);
    return context.get<(...args) => unknown>(name);
  });
  return [...functions, context] as any[]; // eslint-disable-line @typescript-eslint/no-explicit-any
}

export function errorOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("It did not fail.");
}
