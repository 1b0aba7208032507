/** Ways in which a compiler of this kind can fall off a cliff, and does not. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { Assumption, BailoutError, ResourceExhaustedException } from "perigord";
import { MAX_COMPILATIONS } from "perigord/runtime/internal";
import { inEveryMode, loadToy, times, World } from "./toy/toy";

const toy = loadToy("nodes");
const { Add, Argument, Assign, Call, Exploding, Get, Host, If, Less, Pick, Profiled } = toy;
const { Restless, Sequence, Triangle } = toy;

test("a node that invalidates on every run gets a bounded number of compilations, and is named", () => {
  const world = new World(toy, { strict: false });
  const f = world.define("f", () => Restless());
  let last = 0;
  for (let run = 0; run < 600_000; run++) last = f();
  expect(last).toBe(600_000);
  expect(world.eventsOf("compilation")).toHaveLength(MAX_COMPILATIONS);
  expect(world.eventsOf("bailout").map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/compiled 20 times.* in Restless, at nodes\.ts:\d+/),
  ]);
});

test("a strict context reports a storm long before that bound, with the line that causes it", () => {
  const world = new World(toy, { mode: "default" });
  const f = world.define("f", () => Restless());
  expect(() => times(100_000, f)).toThrow(
    /^Cannot compile f: it spends its life being recompiled: .* in Restless, at nodes\.ts:\d+$/,
  );
  expect(world.eventsOf("compilation").length).toBeLessThan(MAX_COMPILATIONS / 2);
});

test("a discard for an assumption names the line that relies on it", () => {
  const world = new World(toy);
  const calm = new Assumption("calm");
  const f = world.define("f", () => toy.Holds(calm));
  times(5, f);
  calm.invalidate();
  expect(world.eventsOf("invalidation").map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^"calm" no longer holds \(assumed at nodes\.ts:\d+\)$/),
  ]);
});

test("forced exits do not count toward the bound", () => {
  const world = new World(toy, { mode: "deopt-stress" });
  const f = world.define("f", () => Sequence(...times(200, () => Add(Argument(0), 1))));
  expect(times(300, (i) => f(i))).toEqual(times(300, (i) => i + 1));
  expect(world.eventsOf("exit").filter(({ forced }) => forced).length).toBeGreaterThan(
    MAX_COMPILATIONS,
  );
  expect(world.eventsOf("compilation")).toHaveLength(1);
});

test("one invalidation serves all live activations", () => {
  const world = new World(toy, { mode: "default" });
  const f = world.define("f", (self) =>
    If(
      Less(Argument(0), 1),
      0,
      Add(Call(self, Add(Argument(0), -1), Argument(1)), Profiled(Argument(1))),
    ),
  );
  times(30, () => f(100, 1));
  world.events.length = 0;
  expect(f(100, 2)).toBe(200);
  expect(world.eventsOf("exit").length).toBeGreaterThan(10);
  expect(world.eventsOf("invalidation")).toHaveLength(1);
});

test("profiles and call nodes settle under random inputs", () => {
  const settles = fc.property(
    fc.array(fc.tuple(fc.nat(3), fc.nat(2)), { minLength: 20 }),
    (inputs) => {
      const world = new World(toy);
      const callees = times(3, (i) => world.define(`g${i}`, () => Profiled(Add(Argument(0), i))));
      const f = world.define("f", () =>
        If(Less(Argument(0), 2), Call(Argument(1), Argument(0)), -1),
      );
      const round = () => inputs.map(([n, callee]) => f(n, callees[callee]));
      times(10, round);
      world.events.length = 0;
      expect(round()).toEqual(inputs.map(([n, callee]) => (n < 2 ? n + callee : -1)));
      expect(world.eventsOf("exit")).toEqual([]);
    },
  );
  fc.assert(settles, { seed: 1, numRuns: 30 });
});

test("a recursive helper stays a call", () => {
  const world = new World(toy);
  const f = world.define("f", () => Add(Triangle(Argument(0)), Triangle(500)));
  expect(times(5, () => f(4)).at(-1)).toBe(10 + 125_250);
  expect(world.notes("call").map(({ message }) => message)).toEqual(
    times(2, () => "triangle stays a call: it is recursive"),
  );
});

test("a function of 20,000 nodes compiles, in parts", () => {
  const world = new World(toy);
  const statement = (i) =>
    Assign(
      i % 4,
      Add(
        Get((i + 1) % 4),
        Host(() => i % 7),
      ),
    );
  const body = () =>
    Sequence(...times(4, (i) => Assign(i, Argument(0))), ...times(3400, statement), Get(0));
  const expected = new World(toy, { mode: "no-compile" }).define("f", body)(5);
  const f = world.define("f", body);
  expect(times(3, () => f(5))).toEqual(times(3, () => expected));
  expect(world.eventsOf("exit")).toEqual([]);
  expect(world.eventsOf("compilation")[0].javaScript.match(/\(\(\) => \{/g).length).toBeGreaterThan(
    10,
  );
});

test("@ExplodeLoop with a run-time bound leaves a loop, and the report gives its line", () => {
  const world = new World(toy);
  const f = world.define("f", () => Add(Exploding(Argument(0)), Exploding(4)));
  expect(times(5, (i) => f(i + 3)).at(-1)).toBe(21 + 6);
  const lines = readFileSync(`${__dirname}/toy/nodes.ts`, "utf8").split("\n");
  const line = 1 + lines.findIndex((text) => text.includes("run-time bound"));
  expect(world.notes("loop").map(({ hostLocation }) => hostLocation)).toEqual([`nodes.ts:${line}`]);
});

test("an execute that stays a call is reported, is right, and fails strict mode", () => {
  const body = () => Sequence(Assign(0, 1), Pick(Argument(0), Assign(0, 2), Assign(0, 3)), Get(0));
  const world = new World(toy, { strict: false });
  const f = world.define("f", body);
  expect(times(6, (i) => f(i % 2))).toEqual([2, 3, 2, 3, 2, 3]);
  expect(world.notes("bailout")[0].message).toMatch(
    /^execute stays a call: its target is not a constant; .*@Child/,
  );
  expect(world.notes("allocation").map(({ message }) => message)).toContain(
    "an instance of Frame escapes",
  );
  const strict = new World(toy).define("f", body);
  expect(() => times(6, () => strict(0))).toThrow(BailoutError);
});

test("endless recursion is a guest error in every tier, and the context still works", () =>
  inEveryMode(toy, (world) => {
    const f = world.define("f", (self) =>
      If(Less(Argument(0), 1), 0, Add(1, Call(self, Add(Argument(0), -1)))),
    );
    times(30, () => f(50));
    expect(() => f(Infinity)).toThrow(ResourceExhaustedException);
    expect(f(50)).toBe(50);
  }));
