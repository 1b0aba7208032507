import {
  type Context,
  normalizeInteger,
  Source,
  UnsupportedSpecializationException,
} from "perigord";
import { testNode, testProgram } from "perigord/testing";
import { SimpleLanguage } from "../src";
import {
  createAddNode,
  createDispatchNode,
  createDivideNode,
  createLessNode,
  createMultiplyNode,
  createReadMemberNode,
} from "../src/generated";
import { SlFunction } from "../src/runtime/functions";
import { Float, SlObject, type Value } from "../src/runtime/values";

const MAX = Number.MAX_SAFE_INTEGER;
const HALF = new Float(0.5);
const language = SimpleLanguage;

/** A small integer may be an `int` or a bigint, and the guest cannot tell which. */
const asGuestSees = (value: Value) => (typeof value === "bigint" ? normalizeInteger(value) : value);

describe("+", () => {
  test("leaves small integers for good when they overflow", () => {
    const add = testNode(createAddNode);
    expect(add.run(1, 2)).toBe(3);
    expect(add.run(MAX, 1)).toBe(2n ** 53n);
    expect(add.run("a", 1)).toBe("a1");
    expect(add.rewrites).toEqual([
      "specialized: ints",
      "excluded: ints",
      "specialized: integers",
      "polymorphic: integers, append",
    ]);
    expect(add.excluded).toEqual(["ints"]);
    expect(() => add.run(true, null)).toThrow(UnsupportedSpecializationException);
  });

  test("compiles to plain arithmetic, and to the box of a float result", () => {
    const add = testNode(createAddNode);
    add.assertOptimized([[1, 2]]);
    expect(() => add.assertOptimized([[HALF, 2]])).toThrow(/allocation.*Float/);
  });
});

test.each([createAddNode, createMultiplyNode, createDivideNode, createLessNode])(
  "%p is consistent",
  (factory) => {
    testNode(factory).assertConsistent(
      [
        [7, -2],
        [0, -1],
        [1, 0],
        [MAX, MAX],
        [2n ** 53n, -1],
        [HALF, 2n ** 64n],
        [3, HALF],
        ["a", 1],
        [null, "a"],
      ],
      { view: asGuestSees },
    );
  },
);

describe("a call site", () => {
  const returning = (context: Context<SimpleLanguage>, result: number) =>
    context.language.parse(new Source("test", `function main() { return ${result}; }`));
  const functions = (context: Context<SimpleLanguage>) =>
    [0, 1, 2, 3].map((result) => new SlFunction(`f${result}`, returning(context, result)));

  test("caches three functions, and then none", () => {
    const dispatch = testNode(createDispatchNode, { language });
    const callees = functions(dispatch.context);
    expect(callees.slice(0, 3).map((callee) => dispatch.run(callee, []))).toEqual([0, 1, 2]);
    expect(dispatch.entries("direct")).toHaveLength(3);
    expect(dispatch.run(callees[3], [])).toBe(3);
    expect([dispatch.state, dispatch.active]).toEqual(["generic", ["indirect"]]);
  });

  test("forgets a function that is redefined", () => {
    const dispatch = testNode(createDispatchNode, { language });
    const [callee] = functions(dispatch.context);
    dispatch.run(callee, []);
    callee.define(returning(dispatch.context, 42));
    expect(dispatch.run(callee, [])).toBe(42);
    expect(dispatch.rewrites).toContain("invalidated: direct");
  });

  test("is consistent", () => {
    testNode(createDispatchNode, { language }).assertConsistent((context) =>
      [...functions(context), "no function"].map((callee) => [callee, []]),
    );
  });
});

test("reading a member is consistent, whatever the shapes", () => {
  const read = testNode((receiver) => createReadMemberNode(receiver, "x"), { language });
  read.assertConsistent((context) =>
    ["x", "ax", "abx", "xa", "a"].map((keys) => {
      const object = new SlObject(context.language.emptyShape);
      for (const key of keys) object.set(key, keys + key);
      return [object];
    }),
  );
});

test("a loop over floats, with a call in it, compiles to no call and no box", () => {
  const program = testProgram(
    SimpleLanguage,
    `function half(x) { return x * 0.5; }
     function halvings(n) {
       x = n * 1.0;
       count = 0;
       while (x > 1.0) { x = half(x); count = count + 1; }
       return count;
     }
     function main() { println(halvings(1000)); }`,
  );
  expect(program.assertConsistent()).toBe("10\n");
  program.assertOptimized("halvings");
});
