import { Assumption } from "perigord";
import { inEveryMode, loadToy, times, World } from "./toy/toy";

const toy = loadToy("nodes");
const { Add, Argument, Assign, Break, Call, Fail, Get, Host, If, Less, Literal } = toy;
const { Return, Ring, Sequence, Try, While } = toy;

const increment = (slot) => Assign(slot, Add(Get(slot), 1));
/** `for (slot = 0; slot < limit; slot++) body` */
const count = (slot, limit, ...body) =>
  Sequence(Assign(slot, 0), While(Less(Get(slot), limit), Sequence(...body, increment(slot))));

test("return and break by exception compile to jumps", () => {
  const world = new World(toy);
  const f = world.define("f", () =>
    Sequence(
      count(0, 100, If(Less(Argument(0), Get(0)), Break()), If(Less(50, Get(0)), Return(-1))),
      Return(Get(0)),
    ),
  );
  expect(times(30, (i) => f(i % 2 ? 7 : 70))).toEqual(times(30, (i) => (i % 2 ? 8 : -1)));
  expect([...world.notes("allocation"), ...world.notes("call")]).toEqual([]);
});

test("an exit rebuilds a cycle of virtual objects", () =>
  inEveryMode(toy, (world) => {
    const f = world.define("f", () => Ring(If(Less(Argument(0), 1500), 1, 2)));
    expect(new Set(times(1600, (i) => f(i)))).toEqual(new Set([true]));
  }));

test("guest exceptions reach handlers and clean-ups through calls and running loops", () =>
  inEveryMode(toy, (world) => {
    const check = world.define("check", () => If(Less(1200, Argument(0)), Fail("too large"), 0));
    const f = world.define("f", () =>
      Sequence(
        Assign(1, 0),
        Try(count(0, 5000, Call(check, Get(0)), increment(1)), increment(1), increment(1)),
        Get(1),
      ),
    );
    expect(times(8, () => f())).toEqual(times(8, () => 1203));
  }));

test("a handler that keeps catching stays in compiled code", () => {
  const world = new World(toy);
  const f = world.define("f", () => Try(Fail("always"), Add(Argument(0), 1)));
  times(20, (i) => f(i));
  const exits = world.eventsOf("exit").length;
  expect(times(20, (i) => f(i))).toEqual(times(20, (i) => i + 1));
  expect(world.eventsOf("exit")).toHaveLength(exits);
  expect(world.eventsOf("compilation").at(-1).javaScript).toContain("catch");
});

test("a guest stack trace names inlined and compiled callers, with their call nodes", () =>
  inEveryMode(toy, (world) => {
    const walk = () => world.context.stack.activations();
    const inner = world.define("inner", () => Host(walk));
    const middle = world.define("middle", (self) =>
      If(Less(0, Argument(0)), Call(self, Add(Argument(0), -1)), Call(inner)),
    );
    const outer = world.define("outer", () => Call(middle, 4));
    const traces = times(1100, () =>
      outer()
        .map(({ root, location }) => `${root.name}:${location?.getRoot().name}`)
        .join(" "),
    );
    expect(new Set(traces)).toEqual(
      new Set([`inner:undefined ${"middle:middle ".repeat(5)}outer:outer`]),
    );
  }));

test("running code sees an assumption that its callee breaks", () =>
  inEveryMode(toy, (world) => {
    const assumption = new Assumption("test");
    const breakAt = (i) => i === 6000 && assumption.invalidate();
    const f = world.define("f", () =>
      Sequence(
        Assign(1, 0),
        count(0, 7000, Host(breakAt, Get(0)), If(toy.Holds(assumption), increment(1))),
        Get(1),
      ),
    );
    expect(f()).toBe(6000);
  }));

test("running code sees a node that its callee replaces", () =>
  inEveryMode(toy, (world) => {
    const step = Literal(1);
    const replaceAt = (i) => i === 6000 && step.replace(Literal(10), "a test");
    const f = world.define("f", () =>
      Sequence(
        Assign(1, 0),
        count(0, 7000, Host(replaceAt, Get(0)), Assign(1, Add(Get(1), step))),
        Get(1),
      ),
    );
    expect(f()).toBe(6000 + 10 * 1000);
  }));

test("a safepoint action stops a compiled loop", () =>
  inEveryMode(toy, (world) => {
    let polls = 0;
    const stop = () => {
      if (++polls === 2500) throw new Error("stopped");
    };
    const armAt = (i) => i === 6000 && world.context.safepoints.add(stop);
    const f = world.define("f", () => count(0, Infinity, Host(armAt, Get(0))));
    expect(f).toThrow("stopped");
    expect(polls).toBe(2500);
  }));

test("a function takes any number of arguments", () =>
  inEveryMode(toy, (world) => {
    const pick = world.define("pick", () => Argument(33));
    const wide = world.define("wide", () => Call(pick, ...times(40, (i) => i)));
    for (let round = 0; round < 300; round++) {
      const results = [0, 32, 34, 50].map((length) => pick(...times(length, (i) => -i)));
      expect([...results, wide()]).toEqual([undefined, undefined, -33, -33, 33]);
    }
  }));

test("a name and a string that look like code stay text", () => {
  const world = new World(toy);
  const text = '"); throw 1; /* ${ \n \u2028';
  const f = world.define(text, () =>
    Sequence(
      Host(() => 0),
      text,
    ),
  );
  expect(times(5, () => f())).toEqual(times(5, () => text));
});

test("eight nested loops take few passes", () => {
  const world = new World(toy, { mode: "default" });
  const nest = (depth) => (depth === 8 ? increment(8) : count(depth, 3, nest(depth + 1)));
  const f = world.define("f", () => Sequence(Assign(8, 0), nest(0), Get(8)), 9);
  expect([f(), f()]).toEqual([3 ** 8, 3 ** 8]);
  // Each pass makes new variables, so their numbers measure the work.
  const names = world
    .eventsOf("compilation")
    .at(-1)
    .javaScript.match(/(?<=\bv)\d+/g);
  expect(Math.max(...names.map(Number))).toBeLessThan(3000);
});

test("code that was put to sleep wakes without compiling, unless an assumption broke meanwhile", () => {
  const world = new World(toy);
  const [kept, broken] = [new Assumption(), new Assumption()];
  const compileMany = () =>
    times(210, (i) =>
      times(
        3,
        world.define(`other${i}`, () => Literal(i)),
      ),
    );
  const f = world.define("f", () => toy.Holds(kept));
  const g = world.define("g", () => Sequence(Host(Argument(0)), toy.Holds(broken)));
  times(3, () => [f(), g(() => 0)]);
  expect(g(() => (compileMany(), broken.invalidate()))).toBe(false);
  expect([f(), g(() => 0)]).toEqual([true, false]);
  const compilations = (name) =>
    world.eventsOf("compilation").filter(({ unit }) => unit.name === name);
  expect([compilations("f").length, compilations("g").length]).toEqual([1, 2]);
  kept.invalidate();
  expect(f()).toBe(false);
});
