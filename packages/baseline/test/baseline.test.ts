/** How baseline code comes and goes. The differential tests and the fuzzers check its results. */
import { Assumption } from "perigord";
import { loadToy, times, World } from "../../compiler/test/toy/toy";

const toy = loadToy("nodes");
const { Add, Argument, Assign, Get, Holds, Host, If, Less, Profiled, Sequence, While } = toy;

const sumBelow = (limit) =>
  Sequence(
    Assign(0, 0),
    Assign(1, 0),
    While(Less(Get(0), limit), Sequence(Assign(1, Add(Get(1), Get(0))), Assign(0, Add(Get(0), 1)))),
    Get(1),
  );

const tiersOf = (world) =>
  world.events.flatMap(({ kind, unit }) =>
    kind === "baseline" || kind === "compilation" ? `${kind} ${unit.kind}` : [],
  );

test("a function is interpreted, then printed, then optimized", () => {
  const world = new World(toy, { mode: "default" });
  const f = world.define("f", () => Add(Argument(0), 1));
  const tiersAfter = (calls) => {
    expect(times(calls, f)).toEqual(times(calls, (i) => i + 1));
    return tiersOf(world);
  };
  expect(tiersAfter(10)).toEqual([]);
  expect(tiersAfter(200)).toEqual(["baseline function"]);
  expect(tiersAfter(2000)).toEqual(["baseline function", "compilation function"]);
});

test("a running loop is printed, and then optimized", () => {
  const world = new World(toy, { mode: "default" });
  expect(world.define("f", () => sumBelow(20_000))()).toBe((20_000 * 19_999) / 2);
  expect(tiersOf(world)).toEqual(["baseline loop", "compilation loop"]);
});

test("by default, a huge function waits longer than a small one", () => {
  const world = new World(toy, { mode: "default", eager: false });
  const small = world.define("small", () => Sequence(...times(10, () => Add(Argument(0), 1))));
  const huge = world.define("huge", () => Sequence(...times(2000, () => Add(Argument(0), 1))));
  const printedAfter = (calls) => {
    times(calls, (i) => small(i) + huge(i));
    return world.eventsOf("baseline").map(({ unit }) => unit.name);
  };
  expect(printedAfter(300)).toEqual(["small"]);
  expect(printedAfter(1000)).toEqual(["small", "huge"]);
});

test("locals are variables", () => {
  const world = new World(toy, { mode: "baseline" });
  expect(world.define("f", () => sumBelow(5))()).toBe(10);
  const [{ javaScript }] = world.eventsOf("baseline");
  expect(javaScript).toMatch(/\bs1 = /);
});

test("a branch that had never run discards nothing", () => {
  const world = new World(toy, { mode: "default" });
  const f = world.define("f", () => If(Less(Argument(0), 0), "negative", "natural"));
  times(100, f);
  expect(times(100, (i) => f(-1 - i))).toEqual(times(100, () => "negative"));
  expect(tiersOf(world)).toEqual(["baseline function"]);
});

test("a value that a profile took for the only one may change", () => {
  const world = new World(toy, { mode: "baseline" });
  const f = world.define("f", () => Add(Profiled(Argument(0)), 1));
  expect([1, 1, 1, 2, 3, 1].map((x) => f(x))).toEqual([2, 2, 2, 3, 4, 2]);
});

test("running code sees an assumption that a call breaks, and the next code says why", () => {
  const world = new World(toy, { mode: "baseline" });
  const calm = new Assumption("calm");
  const breaking = Host(() => calm.invalidate(), 0);
  const f = world.define("f", () =>
    Sequence(If(Argument(0), breaking, 0), If(Holds(calm), "calm", "storm")),
  );
  expect([false, false, true, false, false, false].map((x) => f(x))).toEqual([
    ...times(2, () => "calm"),
    ...times(4, () => "storm"),
  ]);
  const reasons = world.eventsOf("baseline").map(({ reason }) => reason);
  expect(reasons).toContain('"calm" no longer holds');
});

test("a guest's text does not become code", () => {
  const world = new World(toy, { mode: "baseline" });
  const text = '"); throw 1; //\u2028';
  expect(world.define(text, () => If(Argument(0), text, 0))(true)).toBe(text);
  const [{ javaScript }] = world.eventsOf("baseline");
  expect(javaScript.includes("throw 1")).toBe(false);
});

test("by default, a huge function that runs all of its code is optimized before one that seldom does", () => {
  const world = new World(toy, { mode: "default", eager: false });
  const moves = () => Sequence(...times(2000, () => Assign(0, Argument(0))));
  const straight = world.define("straight", moves);
  const guarded = world.define("guarded", () => If(Argument(0), moves(), 0));
  const clock = jest.spyOn(Date, "now").mockReturnValue(Date.now());
  try {
    for (let i = 0; i < 300_000; i++) [straight, guarded].forEach((f) => f(i));
  } finally {
    clock.mockRestore();
  }
  expect(world.eventsOf("compilation").map(({ unit }) => unit.name)).toEqual(["straight"]);
});
