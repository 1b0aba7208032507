/** Every kind of operation that may throw, in every place where a compiler could lose the error. */
import { loadToy, times, World } from "./toy/toy";

const toy = loadToy("nodes", "corners");
const { Add, Argument, Assign, Call, Forever, Get, Host, Rescue, Sequence, Try } = toy;

const LONG = "x".repeat(2 ** 28);
const HOST_LIMITS = [
  ["a concatenation", toy.Join, "x", LONG],
  ["a leaf", toy.LeafJoin, "x", LONG],
  ["a residual call", toy.Repeat, "x", LONG],
  ["a product of bigints", toy.Square, 3n, 1n << (2n ** 29n + 64n)],
  ["the length of an array", toy.Resize, 1, 2 ** 32],
];
const OTHER_ERRORS = [
  ["a builtin", toy.Whole, 1, 0.5],
  ["a power", toy.PowerOfTwo, 1n, -1n],
  ["a load", toy.ReadNext, {}, undefined],
  ["a store", toy.WriteNext, {}, null],
  ["a method of strings", toy.FirstCode, "a", undefined],
];

const WARM_UP = 12;

function describeError(error) {
  const places = error.guestStack?.map(({ root, location }) => [
    root.name,
    location?.getNodeName(),
  ]);
  return { name: error.name, places };
}

/** Calls the function with good values until it is compiled, and then with a bad one, thrice over. */
function expectInEveryTier(define, good, bad, expected) {
  for (const mode of ["no-compile", "compile-immediately", "deopt-stress"]) {
    const world = new World(toy, { mode });
    const f = define(world);
    const outcomes = times(3, () => {
      times(WARM_UP, () => f(good));
      try {
        return f(bad);
      } catch (error) {
        return describeError(error);
      }
    });
    expect({ mode, outcomes }).toEqual({ mode, outcomes: times(3, () => expected) });
    expect(world.context.stack.depth).toBe(0);
    expect(world.eventsOf("compilation").length > 0).toBe(mode !== "no-compile");
  }
}

describe.each([...HOST_LIMITS, ...OTHER_ERRORS])("%s", (_, Risky, good, bad) => {
  test("throws when its result is unused", () => {
    const define = (world) => world.define("f", () => Sequence(Risky(Argument(0)), 0));
    const name = expect.stringMatching(/^(ResourceExhaustedException|RangeError|TypeError)$/);
    expectInEveryTier(define, good, bad, expect.objectContaining({ name }));
  });

  test("reaches a handler", () => {
    const body = () => Rescue(Sequence(Risky(Argument(0)), "passed"), "caught");
    expectInEveryTier((world) => world.define("f", body), good, bad, "caught");
  });

  test("leaves a running loop's locals to a handler outside it", () => {
    const operand = () => Host((i) => (i < 50 ? good : bad), Get(0));
    const loop = () => Forever(Sequence(Assign(0, Add(Get(0), 1)), Risky(operand())));
    const body = () => Sequence(Assign(0, 0), Rescue(loop(), Get(0)));
    expect(new World(toy).define("f", body)()).toBe(50);
  });
});

describe.each(HOST_LIMITS)("a host limit in %s", (_, Risky, good, bad) => {
  /** Padding keeps a function from being inlined. */
  const callee = (world, name, body, padding) =>
    world.define(name, () => Sequence(...times(padding, () => 0), body, 0));

  test.each([0, 1000])("is a guest error to its caller (padding: %i)", (padding) => {
    const define = (world) => {
      const inner = callee(world, "inner", Risky(Argument(0)), padding);
      return world.define("outer", () => Try(Call(inner, Argument(0)), "caught"));
    };
    expectInEveryTier(define, good, bad, "caught");
  });

  test.each([0, 1000])("has the stack of its callers (padding: %i)", (padding) => {
    const define = (world) => {
      const inner = callee(world, "inner", Risky(Argument(0)), padding);
      const middle = callee(world, "middle", Call(inner, Argument(0)), 0);
      return world.define("outer", () => Call(middle, Argument(0)));
    };
    expectInEveryTier(define, good, bad, {
      name: "ResourceExhaustedException",
      places: [
        ["middle", "DirectCallNode"],
        ["outer", "DirectCallNode"],
      ],
    });
  });
});
