import { inEveryMode, loadToy, times, World } from "./toy/toy";

const toy = loadToy("nodes", "closures");
const { Add, Argument, Assign, Bump, Call, Capture, Get, IsHome, Less, Sequence, While } = toy;

/** Adds one to local 1 twice per iteration: once itself, and once through a callee. */
function defineCounter(world, whenToCapture) {
  const bump = world.define("bump", () => Bump(Argument(0), 1));
  const capture = (when) => (when === whenToCapture ? Assign(2, Capture()) : null);
  const increment = (slot) => Assign(slot, Add(Get(slot), 1));
  const iteration = Sequence(capture("inside"), Call(bump, Get(2)), increment(1), increment(0));
  return world.define("f", () =>
    Sequence(
      Assign(0, 0),
      Assign(1, 0),
      capture("before"),
      While(Less(Get(0), 1500), iteration),
      Get(1),
    ),
  );
}

test.each(["before", "inside"])("writes are seen both ways by a frame captured %s a loop", (when) =>
  inEveryMode(toy, (world) => {
    const f = defineCounter(world, when);
    expect(times(6, () => f())).toEqual(times(6, () => 3000));
  }),
);

test("a captured frame that goes no further than an inlined callee stays virtual", () => {
  const world = new World(toy);
  const f = defineCounter(world, "before");
  times(6, () => f());
  expect(world.eventsOf("compilation").at(-1).unit.name).toBe("f");
  expect(world.notes("allocation")).toEqual([]);
});

test("a running loop's frame is identical to the one that was captured", () =>
  inEveryMode(toy, (world) => {
    const increment = (slot) => Assign(slot, Add(Get(slot), 1));
    const iteration = Sequence(Assign(1, IsHome(Get(2))), increment(0));
    const f = world.define("f", () =>
      Sequence(Assign(0, 0), Assign(2, Capture()), While(Less(Get(0), 6000), iteration), Get(1)),
    );
    expect(f()).toBe(true);
  }));

test("a language that keeps frames does not slow the running loops of another", () => {
  const sharesFrame = (language) => {
    const { Add, Assign, Get, Host, Less, Sequence, While } = language;
    const world = new World(language);
    const residualCall = Host(() => 0);
    const iteration = Sequence(residualCall, Assign(0, Add(Get(0), 1)));
    world.define("f", () => Sequence(Assign(0, 0), While(Less(Get(0), 10), iteration)))();
    const { notes } = world.eventsOf("compilation").find(({ unit }) => unit.kind === "loop");
    return notes.some(({ message }) => message.startsWith("locals stay in the frame"));
  };
  expect([toy, loadToy("nodes")].map(sharesFrame)).toEqual([true, false]);
});
