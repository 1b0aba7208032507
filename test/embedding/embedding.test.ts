import fc from "fast-check";
import { createContext, GuestError, LimitError, MODES, writable } from "perigord";
import { errorOf, LANGUAGES, load } from "./languages";

const HOT = { mode: "compile-immediately" };
const DANGEROUS = ["__proto__", "constructor", "prototype", "toString", "length", "call"];

describe.each(LANGUAGES)("$name", (programs) => {
  test.each(["no-compile", "compile-immediately"])(
    "values come back as they went in: %s",
    (mode) => {
      const [identity] = load(programs, "identity", { mode });
      const value = fc.oneof(
        fc.integer(),
        fc.double(),
        fc.boolean(),
        fc.string({ unit: "grapheme" }),
        fc.constantFrom({}, [1], new Float64Array(1), Math.max, identity),
      );
      fc.assert(
        fc.property(value, (each) => Object.is(identity(each), each)),
        { seed: 1, numRuns: 300 },
      );
    },
  );

  test("a compiled function follows other types, counts of arguments and redefinition", () => {
    const [add, context] = load(programs, "add");
    for (let i = 0; i < 3000; i++) if (add(i, 1) !== i + 1) throw new Error(`wrong at ${i}`);
    expect([add(0.5, 2), add(1, 2, 3), add(1, 2, ...new Array(40).fill(0))]).toEqual([2.5, 3, 3]);
    expect(() => add(1)).toThrow(GuestError);
    context.eval(programs.identity.replace("f(", "add("));
    expect(context.get("add")(7, 1)).toBe(7);
  });

  test("the host's data is seen in place, and is read-only", () => {
    const [read, write, size] = load(programs, "read write size", HOT);
    const data = { é: 1, list: [10, 20] };
    for (let round = 0; round < 4; round++) {
      data.é = round;
      data.list.push(0);
      expect([read(data, "é"), size(data.list)]).toEqual([round, 3 + round]);
      expect(read(data.list, programs.firstIndex + 1)).toBe(20);
      expect(() => write(data, "é", 9)).toThrow("read-only");
      expect(() => write(read(data, "list"), 1, 9)).toThrow("read-only");
    }
  });

  test("writable data can be changed, but gives no way to change other data", () => {
    const [write, context] = load(programs, "write");
    const state = { list: [1] };
    write(writable(state), "n", 5);
    write(writable(state.list), programs.firstIndex + 1, 2);
    expect(state).toEqual({ list: [1, 2], n: 5 });
    expect(() => write(writable(state.list), 1e9, 0)).toThrow("cannot take that index");
    expect(() => write(writable(state.list), "length", 0)).toThrow("cannot take");
    expect(() => write(writable(Object.freeze({})), "n", 0)).toThrow('cannot take "n"');
    expect(() => write(writable(state), "secret", {})).toThrow("read-only data cannot be stored");
    expect(() => context.set("symbol", Symbol())).toThrow(TypeError);
  });

  test("functions go both ways, and a method has its object", () => {
    const [apply, method, identity] = load(programs, "apply method identity", HOT);
    const counter = {
      count: 0,
      bump(by) {
        return (this.count += by);
      },
    };
    for (let round = 1; round < 5; round++) {
      expect(apply((x) => apply(identity, `${x}é`), "ü")).toBe("üé");
      expect(method(counter)).toBe(2 * round);
    }
  });

  test("guest data and guest errors come back through a host function as they were", () => {
    const [apply, cycle, fail, context] = load(programs, "apply cycle fail");
    context.set("same", (x) => x).eval(programs.isReturned);
    expect(context.get("f")(cycle)).toBe(true);
    expect(errorOf(() => apply((x) => fail(x), 1)).message).toBe(errorOf(() => fail(1)).message);
  });

  test("a map has its entries", () => {
    const [read, write] = load(programs, "read write");
    const map = new Map([[7, "seven"]]);
    write(writable(map), "é", read(map, 7));
    expect([...map]).toEqual([
      [7, "seven"],
      ["é", "seven"],
    ]);
  });

  test("guest data comes out as a copy, of any depth and with its cycles", () => {
    const [cycle, chain] = load(programs, "cycle chain");
    const object = cycle();
    expect(object.self === object).toBe(true);
    let length = 0;
    for (let link = chain(20_000); link; link = link.next) length++;
    expect(length).toBe(20_000);
  });

  test("__proto__, constructor and prototype are ordinary names, also in a warm cache", () => {
    const [named, computed, write] = load(programs, "named computed write", HOT);
    const payload = { polluted: true };
    for (let round = 0; round < 4; round++) {
      const object = named(payload);
      expect(Object.keys(object).sort()).toEqual(["__proto__", "constructor", "prototype"]);
      expect(object.polluted).toBeUndefined();
      for (const key of DANGEROUS) {
        expect(Object.entries(computed(key, 1))).toEqual([
          [key, 1],
          ["copy", 1],
        ]);
        const target = {};
        write(writable(target), key, writable(payload));
        expect(Object.entries(target)).toEqual([[key, payload]]);
        expect(Object.getPrototypeOf(target)).toBe(Object.prototype);
      }
    }
    expect({}).not.toHaveProperty("polluted");
  });

  test("no value leads to a constructor of the host", () => {
    const [read] = load(programs, "read", HOT);
    class Account {
      balance = 1;
    }
    for (const value of [{}, [], new Account(), Account, () => 0, new Error(), new Date(), read]) {
      for (const key of DANGEROUS) expect(() => read(value, key)).toThrow(GuestError);
    }
    expect(read(new Account(), "balance")).toBe(1);
    expect(read(JSON.parse('{ "__proto__": 7 }'), "__proto__")).toBe(7);
  });

  test.each(MODES)("an error has its position and the guest's stack: %s", (mode) => {
    const [fail] = load(programs, "fail", { mode });
    for (let round = 0; round < 6; round++) {
      const error = errorOf(() => fail(1));
      expect(error).toBeInstanceOf(GuestError);
      expect(error.message).toContain("fail é");
      expect(error.position).toMatchObject({ source: "fail é", line: 2 });
      expect(error.guestStack.map(({ name, position }) => [name, position.line])).toEqual([
        ["g", 2],
        ["fail", 4],
      ]);
    }
  });

  test("a syntax error has its position", () => {
    const error = errorOf(() => createContext(programs.language).eval("\ufeff\r\n  ?", "a"));
    expect(error.position).toEqual({ source: "a", line: 2, column: 3 });
  });

  test("what a host function throws is the cause of the guest's error", () => {
    const [apply] = load(programs, "apply");
    const cause = new Error("no café");
    const error = errorOf(() =>
      apply(() => {
        throw cause;
      }),
    );
    expect(error).toMatchObject({ cause, position: { source: "apply é", line: 1 } });
    expect(error.message).toMatch(/apply é.*: no café/);
  });

  test.each(["no-compile", "default"])(
    "endless recursion is an error, and the context goes on: %s",
    (mode) => {
      const [recur] = load(programs, "recur", { mode });
      const { name, message } = errorOf(() => recur(-1));
      expect([name, message]).toEqual(["GuestError", expect.stringMatching(/overflow/)]);
      expect(recur(50)).toBe(50);
    },
  );

  test("input and output are redirected", () => {
    let output = "";
    const io = { write: (text) => (output += text), readLine: () => "héllo" };
    const [echo] = load(programs, "echo", { io, grant: programs.language.capabilities });
    echo();
    expect(output).toBe("héllo!\n");
  });

  test("contexts share nothing, and a closed one refuses", () => {
    const [add, context] = load(programs, "add", HOT);
    expect(createContext(programs.language).get("add")).toBeUndefined();
    expect([1, 2, 3, 4].map((x) => add(x, 1))).toEqual([2, 3, 4, 5]);
    context.close();
    for (const use of [() => add(1, 2), () => context.eval(""), () => context.get("add")]) {
      expect(use).toThrow("closed");
    }
  });

  test.each([{ timeout: 500 }, { maxSteps: 100_000 }])("%j stops compiled code", (limit) => {
    let compilations = 0;
    const listener = ({ kind }) => kind === "compilation" && compilations++;
    const [spin] = load(programs, "spin", { ...limit, eager: true, listener });
    const error = errorOf(() => spin(-1));
    expect(error).toBeInstanceOf(LimitError);
    expect(error).toMatchObject({ limit: Object.keys(limit)[0], position: { line: 1 } });
    expect(compilations).toBeGreaterThan(0);
    expect(spin(99_999)).toBe(99_999);
  });

  test("calls through the host share one budget, and the host cannot swallow the stop", () => {
    const [apply, spin] = load(programs, "apply spin", { maxSteps: 1000 });
    const twice = (n) => spin(n) + spin(n);
    expect(apply(twice, 400)).toBe(800);
    expect(() => apply(twice, 600)).toThrow(LimitError);
    expect(() => apply((n) => errorOf(() => spin(n)).limit, -1)).toThrow(LimitError);
  });
});

test.each([
  [{ timeoutMs: 5 }, 'no option "timeoutMs"'],
  [{ timeout: "5" }, 'a number from 0 up, not "5"'],
  [{ mode: "nocompile" }, 'no mode "nocompile"'],
  [{ offload: "yes" }, 'no offload mode "yes"'],
  [{ values: "views" }, 'no kind of values "views"'],
  [{ expose: [{}] }, "an array of classes"],
  [{ grant: "io" }, "must be an array"],
  [{ grant: ["net"] }, 'Cannot grant "net"'],
])("the options %j are refused", (options, message) => {
  expect(() => createContext(LANGUAGES[0].language, options)).toThrow(message);
});
