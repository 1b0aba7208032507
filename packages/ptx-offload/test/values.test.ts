import { Device } from "../src/device/device";
import { emitKernel } from "../src/ptx/emit-kernel";
import { InterpretingDriver } from "./support/interpreting-driver";
import { assemble, describeWith, useFolder } from "./support/tools";
import { checkOperation, checkRandomBodies, OPERATION_NAMES } from "./support/value-cases";

describe("kernels compute what JavaScript does", () => {
  test.each(OPERATION_NAMES)("%s", (name) => {
    expect(checkOperation(name, new InterpretingDriver())).toHaveLength(3);
  });

  test("random loop bodies", () => {
    const driver = new InterpretingDriver();
    checkRandomBodies(driver, 600);
    expect(driver.allocations.size).toBe(0);
  });
});

test("a device keeps a bounded number of modules", () => {
  const driver = new InterpretingDriver();
  const device = new Device(() => driver);
  for (let version = 0; version < 100; version++) {
    const ptx = emitKernel({
      step: version,
      values: [{ kind: "counter", type: "number", inputs: [] }],
      blocks: [{ id: 0, body: [], end: { kind: "finish" } }],
      arrays: [],
    });
    device.run(ptx, { start: 0, count: 2, scalars: [], windows: [] });
  }
  expect([driver.launches, driver.modules.size]).toEqual([100, 64]);
});

describeWith("ptxas", "ptxas accepts", () => {
  const folder = useFolder();

  test.each(OPERATION_NAMES)("%s", (name) => {
    for (const ptx of checkOperation(name, new InterpretingDriver())) assemble(ptx, folder());
  });

  test("random loop bodies", () => {
    for (const ptx of checkRandomBodies(new InterpretingDriver(), 40)) {
      assemble(ptx, folder(), "sm_90");
    }
  });

  test("but not an illegal instruction", () => {
    const [ptx] = checkOperation("/", new InterpretingDriver());
    expect(() => assemble(ptx.replace("div.rn", "rem"), folder())).toThrow(/rem/);
  });
});
