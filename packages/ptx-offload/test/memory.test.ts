import fc from "fast-check";
import { Float64NumericArray } from "perigord/runtime";
import { Device } from "../src/device/device";
import { overloadChecks } from "../src/diagnosis/overload-checks";
import { SharedPool } from "../src/threads/shared-pool";
import { InterpretingDriver } from "./support/interpreting-driver";
import { RecordingDriver } from "./support/recording-driver";

const { program } = overloadChecks().find(({ title }) => title === "+: (f64, f64) -> f64")!;
const client = { onReturn() {}, onFailure() {} };

function arrayOf(...values) {
  const array = new Float64NumericArray(values.length);
  array.elements.set(values);
  return array;
}

function add(device, arrays, variant = program) {
  const plan = { kernel: { counts: [2] }, program: variant, arrays, scalars: [] };
  device.run(plan, 2, client);
}

test("an array on the device keeps its length, and comes back for any access", () => {
  const device = new Device(new InterpretingDriver());
  const arrays = [arrayOf(1, 2), arrayOf(10, 20), arrayOf(0, 0)];
  const sum = arrays[2];
  add(device, arrays);
  expect([sum.length, sum.elements.length]).toEqual([2, 0]);
  expect([sum.has(2), sum.has(1), sum.get(1)]).toEqual([false, true, 22]);
  add(device, arrays);
  sum.resize(3);
  expect([...sum.elements, sum.length]).toEqual([11, 22, 0, 3]);
});

test("the host reads and writes a large array where it is, and a failure loses none of that", () => {
  const length = 200_000;
  const place = fc.oneof(fc.nat(40), fc.constant(length - 1));
  const action = fc.tuple(fc.constantFrom("launch", "get", "set", "set", "fail"), fc.nat(2), place);
  const method = fc.constantFrom("upload", "download", "launch");
  const property = fc.property(fc.array(action, { size: "medium" }), method, (actions, failing) => {
    const driver = new InterpretingDriver();
    const device = new Device(driver);
    const arrays = [0, 1, 2].map(() => new Float64NumericArray(length));
    const model = arrays.map(() => new Float64Array(length));
    add(device, arrays);
    actions.forEach(([kind, which, index], step) => {
      const order = [1, 2, 0].map((offset) => (which + offset) % 3);
      if (kind === "get") expect(arrays[which].get(index)).toBe(model[which][index]);
      if (kind === "set") arrays[which].set(index, (model[which][index] = step + 1));
      if (kind === "fail" && index < 5) driver.failure ??= [failing, index, 700];
      if (kind !== "launch") return;
      try {
        add(
          device,
          order.map((each) => arrays[each]),
        );
      } catch (error) {
        return expect(error).toBe(device.failure);
      }
      for (const row of [0, 1]) model[which][row] = model[order[0]][row] + model[order[1]][row];
    });
    const ends = (storage) => [...storage.subarray(0, 48), storage.at(-1)];
    expect(arrays.map((array) => ends(array.storage()))).toEqual(model.map(ends));
  });
  fc.assert(property, { numRuns: 60, seed: 1 });
});

test("an array comes home once the host has used much of it", () => {
  const driver = new RecordingDriver();
  const arrays = [0, 1, 2].map(() => new Float64NumericArray(1_000_000));
  add(new Device(driver), arrays);
  for (let index = 0; index < 1_000_000; index++) arrays[2].get(index);
  expect(arrays.map(({ elements }) => elements.length)).toEqual([0, 0, 1_000_000]);
  expect(driver.take().down).toBeLessThan(10_000_000);
});

test("an array of more than 2^32 bytes crosses whole", () => {
  const driver = new RecordingDriver();
  const device = new Device(driver);
  const large = new Float64NumericArray(600_000_000);
  add(device, [arrayOf(1, 2), arrayOf(1, 2), large]);
  expect([large.storage().length, device.failure]).toEqual([600_000_000, undefined]);
  expect(driver.take()).toMatchObject({ up: 4_800_000_032, down: 4_800_000_000 });
});

test("a journal that has been started afresh still restores all", () => {
  const driver = new InterpretingDriver();
  // One thread for each element keeps ten thousand launches quick.
  const launch = driver.launch.bind(driver);
  driver.launch = (module, entry, grid, _block, words) =>
    launch(module, entry, grid, [2, 1, 1], words);
  const device = new Device(driver);
  const [one, a, b] = [arrayOf(1, 2), arrayOf(0, 0), arrayOf(0, 0)];
  for (let step = 0; step < 5000; step++) {
    add(device, [one, a, b]);
    add(device, [one, b, a]);
  }
  driver.failure = ["download", 0, 700];
  expect([...a.storage(), ...b.storage()]).toEqual([10_000, 20_000, 9999, 19_998]);
  expect(device.failure?.message).toBe("the GPU failed: error 700");
});

test("a device keeps a bounded number of modules", () => {
  const driver = new InterpretingDriver();
  const device = new Device(driver);
  const arrays = [arrayOf(1, 2), arrayOf(1, 2), arrayOf(1, 2)];
  for (let version = 0; version < 100; version++) {
    const literals = [{ register: program.types.length, text: String(version) }];
    add(device, arrays, { ...program, types: [...program.types, "i32"], literals });
  }
  expect([driver.launches, driver.modules.size]).toEqual([100, 64]);
});

test("shared memory is reused, and arrays keep their elements when they lose it", () => {
  const pool = new SharedPool();
  const buffers = new Set();
  const arrays = Array.from({ length: 1000 }, (_, index) => arrayOf(index, 1));
  for (const array of arrays) {
    expect([pool.share([array]), pool.share([array])]).toEqual([16, 0]);
    buffers.add(array.elements.buffer);
    array.set(1, -array.get(0));
  }
  expect(buffers.size).toBeLessThan(300);
  expect(arrays.every((array, index) => array.get(0) === index && array.get(1) === -index)).toBe(
    true,
  );
});
