import { ExportLibrary, Library, UnsupportedSpecializationException } from "perigord";
import { inEveryMode, loadToy, times, World } from "./toy/toy";

const toy = loadToy("nodes", "libraries");
const { Argument, ClosedRange, NamedRange, Range, Size } = toy;

test("a message goes to the nearest class that exports it, also past the limit of a site", () => {
  inEveryMode(toy, (world) => {
    const size = world.define("size", () => Size(Argument(0)));
    const cases = [
      [Range(3), 3],
      [ClosedRange(3), 4],
      [Range(0), "empty"],
      ["ab", 2],
      [NamedRange(5), 5],
    ];
    for (let count = 1; count <= cases.length; count++)
      times(250, (index) => expect(size(cases[index % count][0])).toBe(cases[index % count][1]));
    for (const value of [1, null, undefined, {}])
      expect(() => size(value)).toThrow(UnsupportedSpecializationException);
  });
});

test("the messages of a cached receiver leave no call", () => {
  const world = new World(toy);
  const size = world.define("size", () => Size(Argument(0)));
  const callsAfter = (...values) => {
    times(24, (index) => size(values[index % values.length]));
    return world.notes("call").length;
  };
  expect(callsAfter(Range(3))).toBe(0);
  expect(callsAfter(Range(3), "ab", ClosedRange(1))).toBe(0);
  expect(callsAfter(Range(3), NamedRange(1))).toBeGreaterThan(0);
});

test("a class exports a library once", () => {
  class Point {}
  class Names extends Library {}
  ExportLibrary(Point)(class extends Names {});
  expect(() => ExportLibrary(Point)(class extends Names {})).toThrow("Point exports Names twice");
});
