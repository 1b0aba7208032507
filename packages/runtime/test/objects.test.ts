import fc from "fast-check";
import {
  DynamicObject,
  Float32NumericArray,
  Int32NumericArray,
  ReadPropertyNode,
  Shape,
  WritePropertyNode,
} from "perigord";

class Box {
  constructor(readonly value) {}
}

test("objects that get the same keys in the same order share a shape", () => {
  const empty = Shape.empty();
  const shapeAfter = (...keys) => {
    const object = new DynamicObject(empty);
    for (const key of keys) object.set(key, 0);
    return object.shape;
  };
  expect(shapeAfter("x", "y")).toBe(shapeAfter("x", "y", "x"));
  expect(shapeAfter("x", "y")).not.toBe(shapeAfter("y", "x"));
});

test("objects and their inline caches behave like maps", () => {
  const names = fc.constantFrom("a", "b", "__proto__", "constructor", "shape", "$0", 0, "0", NaN);
  const step = fc.record({
    action: fc.constantFrom("write", "write", "write", "read", "read", "delete", "fill"),
    object: fc.nat(3),
    site: fc.nat(5),
    key: names,
    isBoxed: fc.boolean(),
  });
  const agrees = fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
    const empty = Shape.empty({ numberBox: Box });
    const objects = [0, 1, 2, 3].map(() => ({
      actual: new DynamicObject(empty),
      model: new Map(),
    }));
    const reads = Array.from({ length: 6 }, () => new ReadPropertyNode());
    const writes = reads.map(() => new WritePropertyNode());
    steps.forEach(({ action, object, site, key, isBoxed }, number) => {
      const value = isBoxed ? new Box(number) : number;
      const { actual, model } = objects[object];
      const write = (key) => (writes[site].write(actual, key, value), model.set(key, value));
      if (action === "write") write(key);
      if (action === "fill")
        for (let index = 0; index < 50 * site; index++) write(index % 3 ? `k${index}` : index);
      if (action === "delete") expect(actual.delete(key)).toBe(model.delete(key));
      expect(reads[site].read(actual, key)).toEqual(model.get(key));
    });
    for (const { actual, model } of objects) {
      const keys = actual.keys();
      expect(keys.length).toBe(model.size);
      expect(new Map(keys.map((key) => [key, actual.get(key)]))).toEqual(model);
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
});

test("a numeric array converts what it stores, and keeps it when resized", () => {
  const floats = new Float32NumericArray(2);
  floats.set(1, 0.1);
  floats.resize(3);
  expect([...floats.elements]).toEqual([0, Math.fround(0.1), 0]);
  expect([-1, 0, 2, 3].map((index) => floats.has(index))).toEqual([false, true, true, false]);
  const ints = new Int32NumericArray(2);
  ints.set(0, 7);
  ints.resize(1);
  expect([...ints.elements]).toEqual([7]);
});
