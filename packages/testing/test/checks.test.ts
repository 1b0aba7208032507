import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { FrameLayout, GuestException, Node, UnsupportedSpecializationException } from "perigord";
import { CheckFailure, testNode, testProgram } from "perigord/testing";

const command = join(__dirname, "../../../dist/cli/main.js");
execFileSync(process.execPath, [command, "generate", "--project", join(__dirname, "fixture")]);
const fixture = jest.requireActual<typeof import("./fixture/src")>("./fixture/src");

const singles = (...values: unknown[]) => values.map((value) => [value]);

describe("running a node", () => {
  test("shows its state and its rewrites", () => {
    const twice = testNode(fixture.createTwice);
    expect([twice.state, twice.active]).toEqual(["uninitialized", []]);
    expect([twice.run(2), twice.run(3), twice.run("a")]).toEqual([4, 6, "aa"]);
    expect([twice.state, twice.active]).toEqual(["polymorphic", ["number", "string"]]);
    expect(twice.rewrites).toEqual(["specialized: number", "polymorphic: number, string"]);
    expect(() => twice.run(null)).toThrow(UnsupportedSpecializationException);
  });

  test("shows cached values and output", () => {
    const cache = testNode(fixture.createUnguardedCache);
    cache.run(7);
    expect(cache.entries("first")).toEqual([{ known: 7 }]);
    const noisy = testNode(fixture.createNoisy);
    noisy.run(1);
    expect(noisy.output).toBe("slow");
  });

  test("passes a frame and operands to execute, in every tier", () => {
    const layout = new FrameLayout();
    layout.addSlot();
    const store = testNode(fixture.createStore, { layout });
    expect(store.run(1)).toBe(2);
    store.assertConsistent(singles(1, 2, "no number"));
    store.assertOptimized(singles(1));
  });

  test("explains misuse", () => {
    const twice = testNode(fixture.createTwice);
    expect(() => twice.run()).toThrow("Twice cannot run on 0 value(s)");
    expect(() => twice.run(1, 2)).toThrow("Twice cannot run on 2 value(s)");
    expect(() => twice.entries("numbr")).toThrow('no specialization "numbr" among number, string');
    expect(() => twice.assertConsistent([])).toThrow("an array of values for each run");
    expect(() => testNode(fixture.createTwice, { method: "go" })).toThrow("has no method go");
    expect(() => testNode(() => new fixture.Command("")).state).toThrow("no specializations");
  });
});

describe("assertConsistent", () => {
  test("accepts a sound node, errors included", () => {
    testNode(fixture.createTwice).assertConsistent(singles(1, -0, NaN, "a", null));
  });

  test("finds specializations that disagree, and the order that shows it", () => {
    expect(() => testNode(fixture.createOverlapping).assertConsistent(singles(1, 20))).toThrow(
      new CheckFailure("Overlapping is inconsistent on (1).", [
        "Fresh and interpreted, it gives 1.",
        "Interpreted after (20), it gives -1.",
      ]),
    );
  });

  test("finds a cache without a guard", () => {
    const cache = testNode(fixture.createUnguardedCache);
    expect(() => cache.assertConsistent(singles(1, 2))).toThrow("after (1), it gives 1");
  });

  test("finds results and output that depend on the tier", () => {
    const check = (factory: typeof fixture.createNoisy) => () =>
      testNode(factory).assertConsistent(singles(5));
    expect(check(fixture.createTierDependent)).toThrow("Compiled after (5), it gives 0");
    expect(check(fixture.createNoisy)).toThrow("prints 'fast'");
  });

  test("compares views of results", () => {
    const overlapping = testNode(fixture.createOverlapping);
    overlapping.assertConsistent(singles(1, 20), { view: Math.abs });
  });

  test("does not take a bug for an outcome", () => {
    expect(() => testNode(fixture.createBroken).assertConsistent(singles(1))).toThrow(TypeError);
  });

  test("does not pass a node that cannot be compiled", () => {
    class WithoutIr extends Node {
      execute(frame) {
        return frame.args.length;
      }
    }
    expect(() => testNode(() => new WithoutIr()).assertConsistent([[]])).toThrow("has no IR");
  });
});

describe("assertOptimized", () => {
  test("returns the code of a node that compiles away", () => {
    expect(testNode(fixture.createTwice).assertOptimized(singles(1))).toMatch(/2 \* v\d+/);
  });

  test("lists what is left, with its line", () => {
    const wasteful = testNode(fixture.createWasteful);
    expect(() => wasteful.assertOptimized(singles(1))).toThrow(/allocation \(.+:\d+\): an array/);
    expect(() => wasteful.assertOptimized(singles("a"))).toThrow(/call \(.+:\d+\): calls stays/);
  });

  test("overlooks only what is allowed", () => {
    const check = (allow: (string | RegExp)[]) => () =>
      testNode(fixture.createWasteful).assertOptimized(singles(1, "a"), { allow });
    expect(check(["calls stays"])).toThrow("an array escapes");
    expect(check(["calls stays", /^allocation/])).not.toThrow();
  });
});

describe("programs", () => {
  const program = (text: string) => testProgram(fixture.Commands, text, { input: ["hello"] });

  test("give their output and their result", () => {
    expect(program("echo").run()).toBe("hello\n42\n");
    expect(program("echo").assertConsistent()).toBe("hello\n42\n");
  });

  test("throw their errors", () => {
    expect(() => program("fail").run()).toThrow(GuestException);
    expect(() => program("fail").assertConsistent()).toThrow(GuestException);
  });

  test("are compiled even if they have no loop", () => {
    expect(() => program("tier").assertConsistent()).toThrow(/no-compile.*'true'\.\n.*'false'/);
  });

  test("have their functions checked by name", () => {
    expect(program("answer").assertOptimized("main")).toContain("return 42");
    expect(() => program("echo").assertOptimized("main")).toThrow("write stays a call");
    expect(() => program("answer").assertOptimized("man")).toThrow('no function "man", only main');
  });
});
