import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Driver, openCudaDriver } from "perigord/ptx-offload";
import { useFolder } from "../../../test/support/folder";
import { describeWith } from "../../../test/support/programs";
import { Device } from "../src/device/device";
import { overloadChecks } from "../src/diagnosis/overload-checks";
import { buildStandInDriver } from "./support/tools";

const ADDON = join(__dirname, "../addon");
const folder = useFolder();

describeWith("c++", "the addon, on a stand-in driver", () => {
  let driver: Driver;
  const [{ run }] = overloadChecks();
  const fail = (name: string, code: number) => driver.loadModule(`fail ${name} ${code}`);

  beforeAll(() => void (driver = openCudaDriver(buildStandInDriver(folder()))));

  afterEach(() => void fail("nothing", 0));

  test("describes the device, and runs a kernel on it", () => {
    expect(driver.describe()).toEqual({
      name: "Stand-in",
      driverVersion: 12_040,
      architecture: 86,
      freeBytes: 6 * 2 ** 30,
      totalBytes: 8 * 2 ** 30,
      hasWatchdog: true,
    });
    const device = new Device(driver);
    expect([run(device), device.failure]).toEqual([undefined, undefined]);
  });

  test("copies views at their offsets", () => {
    const address = driver.allocate(4);
    const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6);
    driver.upload(address, bytes.subarray(2));
    driver.copy(address + 2n, address + 3n, 1);
    driver.download(address + 1n, bytes.subarray(1, 3));
    driver.free(address);
    expect([...bytes]).toEqual([1, 4, 6, 4, 5, 6]);
  });

  test("passes sizes in 64 bits, and errors with their name, code and log", () => {
    expect(() => driver.allocate(2 ** 32 + 8)).toThrow(
      expect.objectContaining({ code: 2, message: expect.stringMatching(/OUT_OF_MEMORY$/) }),
    );
    expect(() => driver.loadModule("nonsense")).toThrow("failed with error 218: no entry");
    const module = driver.loadModule(".entry one(");
    expect(() => driver.launch(module, "two", [1, 1, 1], [1, 1, 1], new BigInt64Array())).toThrow(
      "error 500",
    );
    driver.unloadModule(module);
  });

  test.each([
    "cuModuleLoadDataEx",
    "cuMemAlloc_v2",
    "cuMemcpyHtoD_v2",
    "cuLaunchKernel",
    "cuCtxSynchronize",
    "cuEventRecord",
    "cuEventElapsedTime",
  ])("a failure of %s ends the use of the device", (name) => {
    const device = new Device(driver);
    fail(name, 700);
    expect(() => run(device)).toThrow(`the GPU failed: ${name} failed with error 700`);
    fail("nothing", 0);
    expect(() => run(device)).toThrow("the GPU failed");
  });

  test("says why a library is no driver", () => {
    expect(() => openCudaDriver(join(folder(), "absent.so"))).toThrow(/absent\.so/);
    expect(() => openCudaDriver("libm.so.6")).toThrow("the driver lacks cuInit");
  });
});

test("installation succeeds without build tools", () => {
  const script = join(ADDON, "install.js");
  const { status, stderr } = spawnSync(process.execPath, [script], { env: { PATH: folder() } });
  expect(status).toBe(0);
  if (process.platform === "linux") expect(`${stderr}`).toContain("loops will run on the CPU");
});

const headers = join(process.env.CUDA_HOME ?? "/usr/local/cuda", "include");

(existsSync(join(headers, "cuda.h")) ? test : test.skip)(
  "the prototypes are those of cuda.h, if CUDA_HOME has it",
  () => {
    const input = `
    #include <cuda.h>
    #include <string_view>
    #include <type_traits>
    #include "cuda-api.h"
    #define CHECK(name, ...) \\
      static_assert(std::is_same_v<decltype(&name), CUresult (*)(__VA_ARGS__)>, #name); \\
      static_assert(sizeof #name == sizeof TEXT(name) || std::string_view(#name) == "cuEventElapsedTime", #name " is an old version");
    #define TEXT(name) #name
    CUDA_FUNCTIONS(CHECK)
    static_assert(CU_JIT_ERROR_LOG_BUFFER == 5 && CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES == 6);
    static_assert(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT == 17);
    static_assert(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR == 75);
    static_assert(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR == 76);
    static_assert(CUDA_ERROR_NO_BINARY_FOR_GPU == 209 && CUDA_ERROR_INVALID_PTX == 218);
    static_assert(CUDA_ERROR_UNSUPPORTED_PTX_VERSION == 222);
    static_assert(CUDA_ERROR_OUT_OF_MEMORY == 2 && sizeof(CUresult) == 4);
    static_assert(std::is_same_v<CUdeviceptr, unsigned long long> && std::is_same_v<CUdevice, int>);`;
    const options = ["-std=c++17", "-fsyntax-only", "-I", headers, "-I", ADDON, "-x", "c++", "-"];
    execFileSync("c++", options, { input });
  },
);
