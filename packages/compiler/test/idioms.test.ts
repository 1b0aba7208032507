import { inEveryMode, loadToy, times, World } from "./toy/toy";

const toy = loadToy("nodes", "idioms");
const { Add, Area, Argument, Assign, Clear, Cube, Get, Less, Scaled, Sequence } = toy;
const { Square, While, maximum, weighted } = toy;

const messages = (world, kind) => world.notes(kind).map(({ message }) => message);

function compiled(body, args, options = {}) {
  const world = new World(toy, options);
  const f = world.define("f", body);
  return { world, result: times(8, () => f(...args)).at(-1) };
}

describe("a guard on the exact class", () => {
  const body = () => Area(Argument(0));

  test("lets the method be inlined", () => {
    const { world, result } = compiled(body, [Cube(2)]);
    expect([result, messages(world, "call")]).toEqual([24, []]);
  });

  test("tells a subclass from its parent", () =>
    inEveryMode(toy, (world) => {
      const f = world.define("f", body);
      times(1100, () => f(Square(2)));
      expect([f(Square(3)), f(Cube(3)), f({ area: () => 1 })]).toEqual([9, 54, 1]);
    }));
});

test.each([
  ["that initializes a field", () => Add(Scaled(Argument(0), 0), Scaled(Argument(0), 0, 0)), 25],
  ["that is given to a node", () => maximum(Argument(0), Argument(1)), 7],
])("a lambda %s is inlined", (_, body, expected) => {
  const { world, result } = compiled(body, [5, 7]);
  expect([result, messages(world, "call")]).toEqual([expected, []]);
  inEveryMode(toy, (each) => {
    const f = each.define("f", body);
    expect(times(1100, () => f(5, 7)).at(-1)).toBe(expected);
  });
});

test("a lambda that has captured a variable stays a call, and the note names it", () => {
  const { world, result } = compiled(() => weighted(10, Argument(0), Argument(1)), [5, 7]);
  expect([result, messages(world, "call")]).toEqual([
    75,
    [expect.stringMatching(/^the lambda \(a, b\) => a \+ weight \* b stays a call/)],
  ]);
});

test("the safepoint of a loop compiles away although its frame is on the heap", () => {
  const loop = While(Less(Get(0), 3), Assign(0, Add(Get(0), 1)));
  const body = () => Sequence(Clear(Argument(0)), loop, Get(0));
  const { world, result } = compiled(body, [2], { strict: false });
  expect([result, messages(world, "call")]).toEqual([3, []]);
});

test("a strict context objects to an @ExplodeLoop that stays a loop and lets the frame escape", () => {
  expect(compiled(() => Clear(2), []).result).toBe(0);
  expect(() => compiled(() => Clear(Argument(0)), [2])).toThrow(
    /a loop is not unrolled.*the frame escapes.*idioms\.ts:\d+/,
  );
});
