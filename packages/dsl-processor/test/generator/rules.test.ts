/** What the decorators mean, on nodes that go through the generator in both decorator modes. */
import type { EngineEvent, Node } from "perigord";
import { nativeRequire, perigord } from "./support/native";
import { fixtures, TestProject } from "./support/project";

const { Assumption, introspect, Source, UnsupportedSpecializationException } = perigord;

const SOURCES = ["base", "choosing", "caching", "surface", "awkward"];

/** More specializations than one word of state has bits for. */
const MANY = `
  import { Fallback, Specialization } from "perigord";
  import { Operation } from "./base";
  export abstract class Many extends Operation {
    abstract execute(value: unknown): number;
    ${Array.from({ length: 32 }, (_, i) => `@Specialization is${i}(value: ${i}) { return value; }`).join("\n")}
    @Fallback other(_value: unknown) { return -1; }
  }`;

describe.each([
  ["experimental", { experimentalDecorators: true, useDefineForClassFields: false }],
  ["standard", { declaration: true }],
])("with %s decorators", (_, options) => {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- It is compiled as the test runs.
  let lang: any;
  let rewrites: string[];

  beforeAll(() => {
    const index = [...SOURCES, "generated"].map((name) => `export * from "./${name}";`).join("\n");
    const files = {
      ...fixtures(...SOURCES.map((name) => `${name}.ts`)),
      "src/many.ts": MANY,
      "src/index.ts": index,
    };
    lang = new TestProject(files, options).build().load("dist/index.js");
  });

  beforeEach(() => {
    rewrites = [];
    takeLog();
  });

  const takeLog = (): string[] => [...lang.log.splice(0)];
  const args = (count: number) => Array.from({ length: count }, (_, i) => new lang.Argument(i));

  function rootOf(node: Node, contextOptions = {}) {
    const listener = (event: EngineEvent) =>
      event.kind === "rewrite" && rewrites.push(event.description);
    const root = new lang.Root(node, { mode: "no-compile", listener, ...contextOptions });
    root.getCallTarget();
    return root;
  }

  function adopted<T extends Node>(node: T) {
    rootOf(node);
    return node;
  }

  function stateOf(node: Node) {
    const { state, specializations } = introspect(node)!;
    return [
      state,
      ...specializations.filter((each) => each.isActive).map((each) => each.name),
    ].join(" ");
  }

  const entriesOf = (node: Node) => introspect(node)!.specializations[0].entries;
  const results = (node: { execute(value: unknown): unknown }, ...values: unknown[]) =>
    values.map((value) => node.execute(value));

  function thrownBy(action: () => unknown) {
    try {
      action();
    } catch (error) {
      return error as InstanceType<typeof UnsupportedSpecializationException>;
    }
    throw new Error("Nothing was thrown.");
  }

  describe("choosing a specialization", () => {
    test("children run once each, in order, and the frame is optional", () => {
      const root = rootOf(lang.createAdd(...args(2)));
      expect([root.run(1, 2), root.run("a", "b", "c")]).toEqual([3, "ab of 3"]);
      expect(takeLog()).toEqual(["argument 0", "argument 1", "ints", "argument 0", "argument 1"]);
    });

    test("checks come from the types, and classes go by ancestry", () => {
      const cases = [
        ...[0, "zero", -1n, null].map((value) => [value, "literal"]),
        ...[10.5, "green"].map((value) => [value, "colour"]),
        ...[1.5, true, Symbol(), undefined].map((value) => [value, "primitive"]),
        [7, "int"],
        [new lang.Dog(), "dog"],
        [new lang.Animal(), "animal"],
        [[1, 2], "array"],
        [new (nativeRequire("node:vm").runInThisContext("Map"))(), "built in"],
        [{ x: 1 }, "point"],
        ...[new lang.Stone(), {}, "text", 2n].map((value) => [value, "other"]),
      ];
      for (const [value, expected] of cases)
        expect(lang.createClassify().execute(value)).toBe(expected);
    });

    test("those with an order come first, then the superclass's, then the rest", () => {
      const chosen = ["abcde", "abcd", "abc", "bc", "c"].map((s) =>
        lang.createOrdered().execute(s),
      );
      expect(chosen).toEqual(["e", "d", "a", "b", "c"]);
    });

    test("a node rewrites itself in place, through a class for each state", () => {
      const node = adopted(lang.createLetters());
      const states = ["a", "a", "b", "a"].map((s) => (node.execute(s), node.constructor.name));
      expect(states).toEqual([
        "Letters_a",
        "Letters_a",
        "LettersPolymorphic",
        "LettersPolymorphic",
      ]);
      expect(rewrites).toEqual(["specialized: a", "polymorphic: a, b"]);
      expect(node).toBeInstanceOf(lang.Letters);
      expect(node.getNodeName()).toBe("Letters");
      expect(stateOf(lang.createLetters())).toBe("uninitialized");
    });

    test("only active specializations are looked at until one misses", () => {
      expect(results(lang.createLetters(), "b", "ab", "a", "ab")).toEqual(["b", "b", "a", "a"]);
    });

    test("replaces is transitive and for good, and the state does not go back", () => {
      const node = lang.createReplacing();
      expect(results(node, "a", "b", "x", "a", "c")).toEqual(["a", "b", "any", "any", "any"]);
      const excluded = introspect(node)!.specializations.filter((each) => each.isExcluded);
      expect(excluded.map((each) => each.name)).toEqual(["a", "c"]);
      const shrunk = lang.createReplacing();
      results(shrunk, "c", "b", "x");
      expect(stateOf(shrunk)).toBe("polymorphic b any");
    });

    test.each([[[]], [[1]]])("rewriteOn moves on with the same values, after %j", (warmUp) => {
      const root = rootOf(lang.createAdd(...args(2)));
      for (const value of warmUp) root.run(value, value);
      takeLog();
      expect(root.run(Number.MAX_SAFE_INTEGER, 2)).toBe(2n ** 53n + 1n);
      expect(takeLog()).toEqual(["argument 0", "argument 1", "ints", "intToBig", "intToBig"]);
      expect(root.run(1, 2)).toBe(3n);
      expect(rewrites).toEqual(["specialized: ints", "excluded: ints", "specialized: big"]);
    });

    test("rewriteOn takes subclasses, and lets other exceptions through", () => {
      const node = lang.createThrowing();
      expect(thrownBy(() => node.execute("other"))).toBe("other");
      expect(results(node, undefined, new lang.ListedToo(), undefined)).toEqual([
        "first",
        "second",
        "second",
      ]);
    });

    test("an implicit cast converts, after all type tests, and only from types seen", () => {
      const node = adopted(lang.createCasting());
      expect(node.execute(5, true)).toBe("bigint 5 true");
      expect(node.execute(5, "text")).toBe("other");
      expect(takeLog()).toEqual(["intToBig"]);
      expect(node.execute(6, false)).toBe("bigint 6 false");
      expect(rewrites).toHaveLength(2);
      expect(node.execute(new lang.Celsius(7), true)).toBe("bigint 7 true");
      expect(node.execute(8n, true)).toBe("bigint 8 true");
      expect(rewrites).toHaveLength(4);
    });
  });

  describe("awkward declarations", () => {
    test("of two casts that fit, the first is used, whichever has been seen", () => {
      expect(results(lang.createUnbox(), 1.5, 1, 2.5)).toEqual([
        "number 1.5",
        "int 1",
        "number 2.5",
      ]);
    });

    test("the state of many specializations spans several words", () => {
      const node = lang.createMany();
      expect(results(node, 31, 3, 77, 30, 31)).toEqual([31, 3, -1, 30, 31]);
      expect(stateOf(node)).toBe("generic is3 is30 is31 other");
    });

    test("a default that names a superclass's type parameter is inherited", () => {
      const root = rootOf(lang.createFirstText(...args(1)));
      expect([root.run("a"), root.run("b")]).toEqual(["a", "a"]);
    });

    test("a cache does not adopt a node that is someone else's", () => {
      expect(rootOf(lang.createBorrowing(...args(1))).run(1)).toEqual([true, undefined]);
    });

    test("optional and rest parameters are passed on", () => {
      expect([lang.createRestArguments().count, lang.createRestArguments(5, "a", 2).count]).toEqual(
        [1, 7],
      );
      expect([
        lang.createOnlyFallback().execute(1),
        lang.createOnlyFallback().execute(1, 2),
      ]).toEqual([1, 2]);
    });

    test("an uncached instance has no children to run", () => {
      const node = lang.getUncachedSharedWithChild();
      expect(node.executeWith(1)).toBe(1);
      expect(() => node.execute()).toThrow("has no children");
    });
  });

  describe("guards, caches and assumptions", () => {
    test("guards of every form are tested left to right", () => {
      const run = (left: number, right: number) => [
        lang.createGuarded().execute(left, right),
        ...takeLog(),
      ];
      expect(run(-2, 0)).toEqual(["rest", "isPositive"]);
      expect(run(20, 0)).toEqual(["rest", "isPositive", "isRound"]);
      expect(run(2, 0)).toEqual(["rest", "isPositive", "isRound", "isEven", "sum"]);
      expect(run(2, 9)).toEqual(["2", "isPositive", "isRound", "isEven", "sum", "text"]);
      expect([run(48, 0)[0], run(1002, 0)[0]]).toEqual(["rest", "rest"]);
    });

    test("a cache is evaluated once per entry, and a guard on it alone is tested once", () => {
      const node = lang.createLookup();
      expect(results(node, "a", "a", "b", "a")).toEqual(["hit A", "hit A", "hit B", "hit A"]);
      expect(takeLog()).toEqual([
        "known a",
        "isShort a",
        "upper a",
        "known b",
        "isShort b",
        "upper b",
      ]);
    });

    test("a cache is not evaluated before a guard needs it", () => {
      expect(lang.createLookup().execute("")).toBe("miss ");
      expect(lang.createLookup().execute("long")).toBe("miss long");
      expect(takeLog()).toEqual(["known long", "isShort long"]);
    });

    test("without a guard on it a cache has one entry; other defaults run each time", () => {
      expect(results(lang.createOnce(), "a", "b")).toEqual(["a! a?", "a! b?"]);
      expect(takeLog()).toEqual(["each", "each"]);
    });

    test("a cached node is adopted before a guard sees it, and can be replaced", () => {
      const node = adopted(lang.createDelegating());
      expect(node.execute("a")).toBe("first a");
      const [helper, letters] = node.getChildren()[0].getChildren();
      expect([helper.getRoot(), stateOf(letters)]).toEqual([node.getRoot(), "specialized a"]);
      helper.replace(new lang.Helper("second"), "test");
      expect(node.execute("b")).toBe("second b");
    });

    test("the limit is 3, and nothing is evicted", () => {
      const node = lang.createLookup();
      expect(results(node, ..."abcda")).toEqual(["hit A", "hit B", "hit C", "miss d", "hit A"]);
      expect(entriesOf(node)).toEqual(
        [..."abc"].map((known) => ({ known, _upper: known.toUpperCase() })),
      );
    });

    test("a general case that replaces a cache makes the node generic", () => {
      const node = adopted(lang.createMegamorphic());
      expect(results(node, ..."abca")).toEqual(["hit a", "hit b", "miss c", "miss a"]);
      expect(rewrites).toEqual(["specialized: hit", "polymorphic: hit", "generic: miss"]);
      expect(entriesOf(node)).toEqual([]);
    });

    const cell = (value: string, others: unknown[] = []) =>
      new lang.Cell(value, new Assumption(), others);

    test("each kind of assumption keeps the body from running once it is invalid", () => {
      for (const which of [0, 1, 2]) {
        const [quiet, other] = [new Assumption(), new Assumption()];
        const a = cell("a", [new Assumption(), other]);
        const node = lang.createReadCell(quiet);
        expect(node.execute(a)).toBe("constant a");
        [quiet, a.stable, other][which].invalidate();
        expect(node.execute(a)).toBe("variable a");
        expect(stateOf(node)).toBe("specialized variable");
        expect(lang.createReadCell(quiet).execute(a)).toBe("variable a");
      }
    });

    test("invalidation frees one entry's place, and the specialization can come back", () => {
      const [a, b, c] = [cell("a"), cell("b"), cell("c")];
      const node = adopted(lang.createReadCell(new Assumption()));
      results(node, a, b);
      a.stable.invalidate();
      expect(results(node, c, b)).toEqual(["constant c", "constant b"]);
      b.stable.invalidate();
      Object.assign(b, { value: "new", stable: new Assumption() });
      expect(node.execute(b)).toBe("constant new");
      expect(entriesOf(node).map((entry) => entry.value)).toEqual(["c", "new"]);
      expect(rewrites.filter((each) => each === "invalidated: constant")).toHaveLength(2);
    });
  });

  describe("misses", () => {
    test("the fallback runs exactly when nothing applies, in every order of activation", () => {
      const expected = new Map<unknown, string>([
        [1.5, "positive"],
        [-1.5, "fallback"],
        [-1, "big"],
        ["known", "method"],
        ["unknown", "fallback"],
      ]);
      const orders = (values: unknown[]): unknown[][] =>
        values.length === 0
          ? [[]]
          : values.flatMap((first) =>
              orders(values.filter((v) => v !== first)).map((rest) => [first, ...rest]),
            );
      for (const order of orders([...expected.keys()])) {
        const node = lang.createInheritsFallback();
        const values = [...order, ...order];
        expect(results(node, ...values)).toEqual(values.map((value) => expected.get(value)));
        expect(stateOf(node)).toBe("generic positive big method otherwise");
      }
    });

    test("a settled fallback rewrites nothing, and evaluates a cache once per entry", () => {
      const node = adopted(lang.createInheritsFallback());
      results(node, null, null, "unknown", "unknown");
      expect(rewrites).toEqual(["generic: otherwise"]);
      takeLog();
      results(node, "known", "known");
      expect(takeLog()).toEqual(["look up"]);
    });

    test("with no fallback the exception tells all, and the node stays usable", () => {
      const [left, right] = args(2);
      const node = lang
        .createAdd(left, right)
        .setSourceSection(new Source("a.x", "\n 1+b").section(2, 5));
      const root = rootOf(node);
      let conversions = 0;
      const awkward = { toString: () => conversions++ };
      const error = thrownBy(() => root.run("a", awkward));
      expect(error).toBeInstanceOf(UnsupportedSpecializationException);
      expect(error.message).toBe(
        'Unexpected values provided for Add at a.x:2:2: ["a" (string), {…} (Object)]',
      );
      expect(error.getNode()).toBe(node);
      expect(error.getSuppliedValues()).toEqual(["a", awkward]);
      expect(error.getSuppliedNodes()).toEqual([left, right]);
      expect(conversions).toBe(0);
      expect(root.run(1, 2)).toBe(3);
      expect(root.context.toGuestException(error).message).toBe("Type error: 2 operands");
      expect(thrownBy(() => lang.createLetters().execute("x")).getSuppliedNodes()).toEqual([null]);
    });
  });

  describe("the rest of the surface", () => {
    test("constructor parameters, children of every kind, and fields", () => {
      const [first, one, two, ...rest] = args(5);
      const create = (pair: unknown[]) =>
        lang.createEverything(
          "p",
          undefined,
          first,
          lang.createDescribe(),
          pair,
          rest,
          "field",
          [],
        );
      const node = create([one, two]);
      expect(rootOf(node).run(1, 2, 3, 4, 5)).toBe("p field 1 <1> 2 3 4+5.");
      expect(node.getChildren()).toHaveLength(6);
      expect(() => create([one])).toThrow("Everything takes 2 pair, not 1.");
    });

    test("a short-circuited child does not run", () => {
      const root = rootOf(lang.createAnd(...args(2)));
      expect([root.run(false, 1), root.run(true, true)]).toEqual([false, true]);
      expect(takeLog()).toEqual([
        "argument 0",
        "and false false undefined",
        "argument 0",
        "argument 1",
        "and true true true",
      ]);
    });

    test("an argument of execute stands in for a child", () => {
      const node = lang.createAnd(...args(2));
      const frame = new perigord.Frame(rootOf(node), [false, true]);
      expect([node.executeWithLeft(frame, true), node.executeVoid(frame)]).toEqual([
        true,
        undefined,
      ]);
      expect(takeLog()).toEqual([
        "argument 1",
        "and true true true",
        "argument 0",
        "and false false undefined",
      ]);
    });

    test("a generic subclass fills in a template, and overrides a body", () => {
      const node = lang.createDoubling();
      expect([node.execute(2, "m"), node.execute("ab", "m")]).toEqual(["4m", "abab"]);
      expect(lang.createScaling).toBeUndefined();
    });

    test("a node may be rewritten while it is executing further up", () => {
      const root = rootOf(lang.createRecursive(new lang.Reenter()));
      expect([root.run(), root.run()]).toEqual([1, 1]);
      expect(rewrites).toEqual(["specialized: number", "polymorphic: number, text"]);
    });

    test("a child may replace itself, also after it has been replaced", () => {
      const child = new lang.Replaceable(0).setSourceSection(new Source("a.x", "ab").section(1, 2));
      const node = lang.createRecursive(child);
      expect(rootOf(node).run()).toBe("2");
      const [current] = node.getChildren();
      expect([current.generation, current.getSourceSection().text]).toEqual([2, "b"]);
    });

    test("a @NeverInline specialization keeps its activation in compiled code", () => {
      const kinds = new Set<string>();
      const listener = (event: EngineEvent) => kinds.add(event.kind);
      const root = rootOf(lang.createBoundary(...args(1)), {
        mode: "compile-immediately",
        listener,
      });
      expect(Array.from({ length: 5 }, () => root.run("a"))).toEqual(Array(5).fill(true));
      expect(kinds).toContain("compilation");
    });

    test("the uncached instance is shared, and remembers nothing", () => {
      const node = lang.getUncachedShared();
      expect(lang.getUncachedShared()).toBe(node);
      expect(results(node, "a", "b", -1, 2)).toEqual(["general A", "general B", "negative", "xx"]);
      expect(takeLog().filter((each) => each === "upper")).toHaveLength(2);
      expect(introspect(node)).toBeUndefined();
      expect(() => node.execute(null)).toThrow("Unexpected values provided for Shared");
    });

    test("declarations can be read through reflect-metadata", () => {
      nativeRequire("perigord/reflection");
      const { getMetadata } = nativeRequire("node:vm").runInThisContext("Reflect");
      const read = (target: unknown) => getMetadata(perigord.DECLARATIONS_KEY, target);
      expect(read(lang.Add)).toEqual([
        { kind: "typeSystem", name: "Types", typeSystem: lang.Types },
        { kind: "child", name: "left" },
        { kind: "child", name: "right" },
        { kind: "specialization", name: "ints", rewriteOn: [perigord.ArithmeticException] },
        { kind: "specialization", name: "big", replaces: ["ints"] },
        { kind: "specialization", name: "text" },
      ]);
      expect(read(lang.createOrdered().constructor).map((d: { name: string }) => d.name)).toEqual([
        "Types",
        ..."abcde",
      ]);
      expect(read(lang.Types)).toContainEqual({ kind: "implicitCast", name: "intToBig" });
    });
  });
});
