import { type Driver, openCudaDriver } from "perigord/ptx-offload";
import { Offloaded, ramp, saxpy } from "./support/graphs";
import { checkOperation, checkRandomBodies, OPERATION_NAMES } from "./support/value-cases";

let driver: Driver | undefined;
let title = "on a real GPU";
try {
  driver = openCudaDriver();
} catch (error) {
  title += ` (skipped: ${(error as Error).message})`;
}

(driver === undefined ? describe.skip : describe)(title, () => {
  test("saxpy over many blocks", () => {
    const n = 100_001;
    const run = new Offloaded(saxpy, driver).check(() => [n, 0.1, ramp(n), ramp(n)]);
    expect(run.outcomes).toEqual(["gpu"]);
  });

  test("a bad index voids the launch, and the device stays usable", () => {
    const run = new Offloaded(saxpy, driver).check(() => [1000, 0.1, ramp(999), ramp(1000)]);
    run.check(() => [1000, 0.1, ramp(1000), ramp(1000)]);
    expect(run.outcomes).toEqual([expect.stringContaining("discarded"), "gpu"]);
  });

  test.each(OPERATION_NAMES)("%s", (name) => void checkOperation(name, driver!));

  test("random loop bodies", () => void checkRandomBodies(driver!, 200));
});
