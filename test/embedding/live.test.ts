/** Objects that both sides hold: the host's instances and collections, and views of the guest's. */
import { inspect } from "node:util";
import { createContext, exposed, GuestError, LimitError, MODES, writable } from "perigord";
import { LuaLanguage } from "../../examples/lua/src";
import { SimpleLanguage } from "../../examples/simple-lang/src";
import { LANGUAGES, load } from "./languages";

const HOT = { mode: "compile-immediately" };
const LIVE = { values: "live", ...HOT };
const lua = (options = {}) => createContext(LuaLanguage, { strict: true, ...options });

class Tally {
  #count = 0;
  bump(by) {
    return (this.#count += by);
  }
  get price() {
    return this.#count;
  }
  set price(value) {
    this.#count = value;
  }
}
class Counter extends Tally {
  self() {
    return this;
  }
}

describe.each(LANGUAGES)("$name", (programs) => {
  test("an instance shows its methods and getters only once it is opted in", () => {
    const [method, price, read, write] = load(programs, "method price read write", HOT);
    const counter = new Counter();
    expect(() => method(counter)).toThrow(GuestError);
    expect([1, 2, 3, 4].map(() => [method(exposed(counter)), price(counter)]).at(-1)).toEqual([
      8, 8,
    ]);
    expect(() => price(new Counter())).toThrow("Undefined");
    for (const key of ["constructor", "__proto__", "toString", "__defineGetter__"])
      expect(() => read(counter, key)).toThrow("Undefined");
    expect(() => write(counter, "price", 1)).toThrow("read-only");
    write(writable(counter), "price", 1);
    expect(counter.price).toBe(1);
    expect(() => write(writable(counter), "bump", 1)).toThrow('"bump" is read-only');
    expect(() => method(exposed(new Counter(), ["price"]))).toThrow(GuestError);
    expect(load(programs, "method", { expose: [Tally] })[0](new Counter())).toBe(2);
  });

  test("a collection has its members by name, and its entries by key", () => {
    const [members, read] = load(programs, "members read", HOT);
    for (let round = 0; round < 4; round++) {
      expect(members(new Map([["has", 1]]), "has")).toBe(true);
      expect([members(new Set([1]), 1), members(new Set([1]), 2)]).toEqual([true, false]);
      expect([read(new Map([["has", 1]]), "has"), read(new Set(["a"]), "a")]).toEqual([1, true]);
      expect(() => read(new Set(), "size")).toThrow("Undefined");
    }
  });

  test.each(MODES)("a cached property follows the host, and shows nothing hidden: %s", (mode) => {
    const [price, read] = load(programs, "price read", { mode });
    const [item, list] = [{ price: undefined }, []];
    for (const value of [1, 2.5, "é", "b", { a: 1 }, true, 3]) {
      item.price = list[0] = value;
      const seen = new Set();
      for (let i = 0; i < (mode === "default" ? 1100 : 6); i++)
        seen.add(price(item)).add(read(list, programs.firstIndex));
      expect([...seen]).toEqual([value]);
    }
    delete item.price;
    const hidden = Object.defineProperty({}, "price", { value: 1 });
    const heir = Object.assign(Object.create({ price: 1 }), { price: 2 });
    expect([price(heir), price(heir), delete heir.price]).toEqual([2, 2, true]);
    for (const each of [item, hidden, heir]) expect(() => price(each)).toThrow("Undefined");
    let reads = 0;
    const counting = Object.defineProperty({}, "price", { get: () => ++reads, enumerable: true });
    expect(price(counting) < price(counting)).toBe(true);
  });

  test("a live view reads, writes and keeps its identity", () => {
    const [cycle, read, write, identity] = load(programs, "cycle read write identity", LIVE);
    const view = cycle();
    expect(view.self === view && identity(view) === view).toBe(true);
    for (let round = 0; round < 4; round++) {
      view.é = round;
      write(view, "back", read(view, "é") + 1);
      expect(view.back).toBe(round + 1);
    }
    delete view.self;
    view[5] = "five";
    expect(read(view, 5)).toBe("five");
    expect([{ ...view }, "back" in view, "self" in view]).toEqual([
      { é: 3, back: 4, 5: "five" },
      true,
      false,
    ]);
    expect(inspect(view)).toContain("back: 4");
    expect(() => Object.freeze(view)).toThrow(TypeError);
  });

  test("a live list is an array from 0", () => {
    const [list, read] = load(programs, "list read", LIVE);
    const view = list();
    view[1] = 8;
    expect([Array.isArray(view), JSON.stringify(view), Object.keys(view)]).toEqual([
      true,
      "[7,8,0]",
      ["0", "1", "2"],
    ]);
    expect(read(view, programs.firstIndex + 1)).toBe(8);
  });
});

describe("Lua", () => {
  test("uses a map, a set and a date", () => {
    const [map, set] = [new Map([["a", { n: 1 }]]), new Set(["x"])];
    const context = lua()
      .set("m", writable(map))
      .set("s", writable(set))
      .set("fixed", new Set([1]));
    context.set("day", new Date(0)).set("later", new Date(1));
    context.eval(
      "m:get('a').n = 2 m:set('b', 3):set('c', 4) m:delete('c') s:add('y') s.x = nil s.z = true",
    );
    expect([[...map], [...set]]).toEqual([
      [
        ["a", { n: 2 }],
        ["b", 3],
      ],
      ["y", "z"],
    ]);
    const text =
      "{ #m, table.concat(s:keys()), day:toISOString(), day < later, later <= day, next(fixed) }";
    expect(context.eval(`return ${text}`)).toEqual([
      2,
      "yz",
      "1970-01-01T00:00:00.000Z",
      true,
      false,
      1,
      true,
    ]);
    for (const change of ["fixed:add(2)", "fixed:clear()", "day:setTime(5)", "m:set(1, fixed)"])
      expect(() => context.eval(change)).toThrow("read-only");
  });

  test("a method that returns its instance gives the same value", () => {
    expect(lua().set("c", exposed(new Counter())).eval("return c:self() == c")).toBe(true);
  });

  test("a view goes by the metatable, within the limits", () => {
    const context = lua({ values: "live", maxSteps: 1000 });
    const view =
      context.eval(`Class = { kind = "base", __newindex = function(t, k, v) rawset(t, k, 2 * v) end }
      Class.__index = function(_, k) while k == "spin" do end return k == "bad" and error { code = 7 } or Class[k] end
      return setmetatable({}, Class)`) as Record<string, unknown>;
    view.n = 2;
    expect([view.n, view.kind, Object.keys(view)]).toEqual([4, "base", ["n"]]);
    expect(context.set("back", view).eval("return getmetatable(back) == Class")).toBe(true);
    expect(() => view.spin).toThrow(LimitError);
    expect(() => view.bad).toThrow(GuestError);
    context.close();
    expect(() => view.n).toThrow("closed");
  });

  test("a live list takes the methods of arrays, also one that was empty", () => {
    const context = lua({ values: "live" });
    const state = context.eval<{ list: number[] }>("state = { list = {} } return state");
    expect({ ...state.list }).toEqual({});
    context.eval("state.list[1] = 3");
    state.list.push(1, 2, 4);
    state.list.sort().splice(1, 1);
    expect(context.eval("return table.concat(state.list)")).toBe("134");
    expect(context.eval<() => unknown[]>("return function() return state, 1 end")()[0]).toBe(state);
  });
});

test.each(MODES)("SimpleLanguage calls Lua, and uses its objects: %s", (mode) => {
  const bank = lua({ values: "live", mode });
  bank.eval(`local Account = {}
    Account.__index = Account
    function Account:deposit(sum) self.balance = self.balance + sum return self.balance end
    function open() last = setmetatable({ balance = 0, log = { "opened" } }, Account) return last end`);
  const sl = createContext(SimpleLanguage, { mode, strict: true });
  sl.set("open", () => writable(bank.get<() => object>("open")()));
  const result = sl.eval(`function main() {
    account = open(); i = 0;
    while (i < 20) { account.deposit(account, i); i = i + 1; }
    account.owner = "sl";
    return account.log[0] + getSize(account.log) + " " + account.balance;
  }`);
  expect([result, bank.eval("return last.owner")]).toEqual(["opened1 190", "sl"]);
  expect(() => sl.eval("function main() { return open().constructor; }")).toThrow("Undefined");
  expect(() => sl.eval("function main() { a = open(); a.deposit(a, open); }")).toThrow(
    "attempt to perform arithmetic",
  );
});
