import { inEveryMode, loadToy, times, World } from "./toy/toy";

const toy = loadToy("nodes", "corners");
const { Add, Argument, Assign, Call, Get, Host, If, Lend, Less, Pick } = toy;
const { Sequence, Tag, Truthy, While } = toy;

const RUNS = 1100;
const increment = (slot) => Assign(slot, Add(Get(slot), 1));

test("a double negation gives a boolean", () =>
  inEveryMode(toy, (world) => {
    const f = world.define("f", () => Truthy(Argument(0)));
    expect(times(RUNS, (i) => f(i % 3))).toEqual(times(RUNS, (i) => i % 3 !== 0));
  }));

test("a closure that has escaped can still be called after a merge", () =>
  inEveryMode(toy, (world) => {
    const f = world.define("f", () => Lend((next) => next(), If(Less(Argument(0), 1), 0, 0)));
    expect(times(RUNS, (i) => f(i % 2))).toEqual(times(RUNS, () => 2));
  }));

test.each([false, true])("boxes of one virtual object merge (nested: %s)", (isNested) =>
  inEveryMode(toy, (world) => {
    const f = world.define("f", () => Tag(Argument(0), isNested));
    const link = { next: undefined };
    const content = isNested ? { content: link, tag: 0 } : link;
    expect(times(RUNS, (i) => f(i % 2))).toEqual(
      times(RUNS, (i) => ({ content, tag: 2 - (i % 2) })),
    );
  }),
);

test.each(["activations", "frames"])(
  "a loop under an execute that stays a call leaves its callers' %s alone",
  (view) => {
    const world = new World(toy, { strict: false });
    const { stack } = world.context;
    if (view === "frames") stack.exposeLocals();
    const seen = new Set();
    const look = () =>
      seen.add(
        stack[view]()
          .map(({ root }) => root.name)
          .join(),
      );
    const loop = While(Less(Get(0), 5), Sequence(Host(look), increment(0)));
    const inner = world.define("inner", () =>
      Sequence(Assign(0, 0), Pick(Argument(0), loop), Get(0)),
    );
    const outer = world.define("outer", () => Add(Call(inner, Argument(0)), 100));
    expect(times(20, () => outer(0))).toEqual(times(20, () => 105));
    expect([...seen]).toEqual(["inner,outer"]);
  },
);
