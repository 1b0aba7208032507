import fc from "fast-check";
import {
  DynamicObject,
  Float32NumericArray,
  Int32NumericArray,
  NamedProperty,
  NO_POSITION,
  ObjectLayout,
  ReadPropertyNode,
  Shape,
  TraversalNode,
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

test("elements behave like a map through every change of storage, also while traversed", () => {
  const run = fc.record({
    start: fc.oneof(fc.nat(3), fc.nat(300), fc.constantFrom(-5, 5000, 2 ** 31 - 20)),
    stride: fc.constantFrom(1, 1, 1, -1, 3, 40, 0.5),
    count: fc.constantFrom(1, 10, 70, 300),
    kind: fc.constantFrom("float", "float", "integer", "text", "NaN", "nothing"),
    site: fc.nat(2),
  });
  const storages = new Set();
  const agrees = fc.property(fc.array(run, { maxLength: 8 }), (runs) => {
    const object = new DynamicObject(Shape.empty());
    const model = new Map();
    const reads = [0, 1, 2].map(() => new ReadPropertyNode());
    const writes = reads.map(() => new WritePropertyNode());
    for (const { start, stride, count, kind, site } of runs) {
      for (let step = 0; step < count; step++) {
        const key = start + step * stride;
        const value = { float: step + 0.5, integer: step, text: "t", NaN: NaN }[kind];
        writes[site].write(object, key, value);
        if (value === undefined) model.delete(key);
        else model.set(key, value);
        if (!Object.is(reads[site].read(object, key + 1), model.get(key + 1))) return false;
      }
      storages.add(`${object.numbers !== undefined} ${object.dictionary !== undefined}`);
    }
    const traversal = new TraversalNode();
    let position = traversal.positionAfter(object, NO_POSITION);
    for (; position !== NO_POSITION; position = traversal.positionAfter(object, position)) {
      const key = traversal.keyAt(object, position);
      if (!Object.is(traversal.valueAt(object, position), model.get(key))) return false;
      writes[0].write(object, key, model.size % 2 === 0 ? undefined : "changed");
      if (!model.delete(key) || traversal.positionOf(object, key) !== position) return false;
    }
    return model.size === 0;
  });
  fc.assert(agrees, { seed: 1, numRuns: 400 });
  expect(storages.size).toBe(4);
});

test("an array that is filled backwards leaves the dictionary, and a queue's does not grow for ever", () => {
  const backwards = new DynamicObject(Shape.empty());
  for (let index = 3000; index > 0; index--) backwards.set(index, "x");
  expect(backwards.values.length).toBe(3001);

  const queue = new DynamicObject(Shape.empty());
  for (let index = 10; index < 1_200_000; index++) {
    queue.set(index, true);
    queue.set(index - 10, undefined);
  }
  expect(queue.keys()).toEqual(Array.from({ length: 10 }, (_, index) => 1_199_990 + index));
  expect(queue.values.length + queue.dictionary.length).toBeLessThan(100);
});

test("a window of indices that is traversed as it slides keeps storage of its own size", () => {
  const window = new DynamicObject(Shape.empty());
  for (let index = 0; index < 2000; index++) {
    window.set(index, true);
    window.set(index - 3, undefined);
    window.keys();
  }
  expect(window.keys()).toEqual([1997, 1998, 1999]);
  expect(window.values.length + window.dictionary.length).toBeLessThan(100);
});

test("indices with a wide stride stay out of the array", () => {
  const object = new DynamicObject(Shape.empty());
  for (let index = 0; index < 1_200_000; index += 30) object.set(index, true);
  expect([object.get(30), object.get(1_199_970), object.values.length]).toEqual([true, true, 1]);
});

test("the assumption that a key is unused ends wherever the key is first stored", () => {
  for (const fillers of [0, 50]) {
    const empty = Shape.empty();
    const unused = empty.assumeUnused("hook");
    const object = new DynamicObject(empty);
    for (let index = 0; index < fillers; index++) object.set(`k${index}`, index);
    expect(unused.isValid()).toBe(true);
    object.set("hook", 1);
    expect(unused.isValid()).toBe(false);
  }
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

test("sparse indices take no more room than their number calls for", () => {
  const strided = new DynamicObject(Shape.empty());
  for (let step = 1; step <= 20; step++) strided.set(30 * step, step + 0.5);
  expect([strided.values.length, strided.numbers]).toEqual([0, undefined]);

  const doubling = new DynamicObject(Shape.empty());
  for (let index = 0; index < 100; index++) doubling.set(index, 0.5);
  for (let index = 128; index < 1e6; index *= 2) doubling.set(index, 0.5);
  expect((doubling.numbers ?? doubling.values).length).toBeLessThan(300);
  expect(doubling.keys().length).toBe(113);
});

describe("after many keys that were used once", () => {
  let count = 0;
  function useKeys(empty, keys) {
    for (const end = count + keys; count < end; count++) {
      const object = new DynamicObject(empty);
      new WritePropertyNode().write(object, `once${count}`, 1);
      new WritePropertyNode().write(object, "common", 1);
    }
  }

  test("they are forgotten, and new keys still become fields", () => {
    const empty = Shape.empty();
    useKeys(empty, 20_000);
    expect(empty.family.size).toBeLessThan(13_000);
    const object = new DynamicObject(empty);
    new WritePropertyNode().write(object, "late", 1);
    expect(object.shape.fields().map(({ key }) => key)).toEqual(["late"]);
  });

  test("objects and sites from before a key was forgotten agree with those from after", () => {
    const empty = Shape.empty({ numberBox: Box });
    useKeys(empty, 4200);
    const [oldRead, oldWrite] = [new ReadPropertyNode(), new WritePropertyNode()];
    const old = new DynamicObject(empty);
    for (const value of [0, 1]) oldWrite.write(old, "kept", value);
    oldWrite.write(old, "boxed", new Box(2));
    expect(oldRead.read(old, "kept")).toBe(1);
    useKeys(empty, 2100);
    expect(empty.family.fields.find("kept")).toBeUndefined();
    expect([old.get("kept"), old.get("boxed")]).toEqual([1, new Box(2)]);

    expect(new ReadPropertyNode().read(old, "kept")).toBe(1);
    const { neverReplaced } = empty.family.fields.find("kept");
    expect(neverReplaced.isValid()).toBe(true);
    oldWrite.write(old, "kept", 3);
    expect(neverReplaced.isValid()).toBe(false);
    old.set("boxed", undefined);
    old.set("boxed", 4);
    expect([oldRead.read(old, "kept"), old.get("boxed")]).toEqual([3, 4]);
    expect(old.keys()).toEqual(["kept", "boxed"]);
  });
});

test("an object that is made from a layout is like one that was given its keys in turn", () => {
  const value = fc.oneof(
    fc.constant(undefined),
    fc.nat(),
    fc.nat().map((n) => new Box(n)),
  );
  const entries = fc.array(fc.tuple(fc.constantFrom(..."abcdefghijklmnopqrstuvwxyz"), value), {
    maxLength: 14,
  });
  const empty = Shape.empty({ numberBox: Box });
  const property = fc.property(entries, (given) => {
    const layout = ObjectLayout.of(
      empty,
      given.map(([key]) => key),
    );
    const object = new DynamicObject(layout.shape);
    given.forEach(([, each], index) => layout.initialize(object, index, each));
    const expected = [...new Map(given)].filter(([, each]) => each !== undefined);
    expect(object.keys().map((key) => [key, object.get(key)])).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("a named property is found and replaced only where an object has it in a field", () => {
  const empty = Shape.empty();
  const x = new NamedProperty(empty, "x");
  const object = new DynamicObject(empty);
  for (const holder of [undefined, null, 1, "x", object]) {
    expect([x.peek(holder), x.replace(holder, 1)]).toEqual([undefined, false]);
  }
  object.set("x", 1);
  const { neverReplaced } = empty.findField("x");
  expect([x.peek(object), neverReplaced.isValid()]).toEqual([1, true]);
  expect([x.replace(object, 2), object.get("x"), neverReplaced.isValid()]).toEqual([
    true,
    2,
    false,
  ]);
  for (let n = 0; n < 20; n++) object.set(`key ${n}`, n);
  expect([x.peek(object), x.replace(object, 3), object.get("x")]).toEqual([undefined, false, 2]);
});
