import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { buildStandInDriver } from "../../../packages/ptx-offload/test/support/tools";
import { useFolder } from "../../../test/support/folder";
import { describeWith } from "../../../test/support/programs";
import { HOME, slArguments } from "./support/executable";

const folder = useFolder();

function node(args, environment = {}) {
  const env = {
    ...process.env,
    LD_LIBRARY_PATH: folder(),
    STAND_IN_HAS_NO_DEVICE: "1",
    ...environment,
  };
  return spawnSync(process.execPath, args, { env, encoding: "utf8" });
}

function sl(text, flags, environment = {}) {
  writeFileSync(join(folder(), "test.sl"), text);
  return node(slArguments("default", ...flags, join(folder(), "test.sl")), environment);
}

/** Each row takes `steps` dependent operations, and the sum shows any that was lost or repeated. */
const rows = (count, steps) => `function main() {
  y = intArray(${count}); sum = 0; i = 0;
  while (i < ${count}) {
    v = i; k = 0;
    while (k < ${steps}) { v = (v * 75 + 74) % 65537; k = k + 1; }
    y[i] = y[i] + v; sum = sum + v; i = i + 1;
  }
  return sum + y[${count - 1}];
}`;

describeWith("c++", "the executable, beside a stand-in driver", () => {
  const WITH_DEVICE = { STAND_IN_HAS_NO_DEVICE: undefined };
  const small = rows(2000, 3);

  beforeAll(() => void buildStandInDriver(folder()));

  test("launches through the addon", () => {
    const { stdout, stderr } = sl(small, ["--offload=gpu", "--trace=offload"], WITH_DEVICE);
    expect(stdout).toBe(sl(small, ["--no-compile"]).stdout);
    expect(stderr).toMatch(
      /^offload main:3 ran on gpu: \d+ iterations.*\(s32\[2000\] written.* 8000 bytes in/m,
    );
  });

  test("fails if told to use a GPU that is not there", () => {
    expect(sl(small, ["--offload=gpu"])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: "sl: no GPU: cuInit failed with CUDA_ERROR_NO_DEVICE\n",
    });
    expect(sl(small, ["--offload=tpu"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("auto, off"),
    });
  });

  test("keeps a small loop on the CPU, and still dumps its kernel", () => {
    const dump = join(folder(), "dump");
    const { stderr } = sl(small, ["--eager", "--trace=offload", `--dump=${dump}`]);
    expect(stderr).toMatch(/main:3 stayed on the cpu: .*too little work/);
    expect(new Set(stderr.match(/(?<=^offload \S+ )\w+/gm))).toEqual(new Set(["stayed"]));
    const [file] = readdirSync(dump).filter((name) => name.endsWith(".ptx"));
    expect(readFileSync(join(dump, file), "utf8")).toContain("red.global.add.u64");
  });

  test("moves a long loop to worker threads by itself", () => {
    const text = rows(4000, 80_000);
    const { stdout, stderr } = sl(text, [
      "--trace=offload",
      ...(availableParallelism() > 1 ? [] : ["--offload=threads"]),
    ]);
    expect(stdout).toBe(sl(text, ["--offload=off"]).stdout);
    expect(stderr).toMatch(/main:3 ran on threads: \d+ iterations, \d+ threads/);
  });

  test("the GPU benchmarks run from a packed folder", () => {
    const packed = join(folder(), "packed");
    const main = join(HOME, "dist/scripts/gpu/main.js");
    expect(node([main, `--pack=${packed}`], { PATH: "" }).status).toBe(0);
    const args = [join(packed, "gpu.js"), "--quick", "--only=benchmarks", "nbody"];
    const { status, stdout } = node(args, { ...WITH_DEVICE, PATH: "" });
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^\| nbody +\| +0\.500 /m),
    });
    expect(node(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("No GPU") });
  });

  test("perigord doctor reports the addon, the driver and the device", () => {
    const doctor = [join(HOME, "../../dist/cli/main.js"), "doctor"];
    expect(node(doctor, WITH_DEVICE).stdout).toMatch(
      /addon +ok.*\ndriver +ok +CUDA 12\.4\ndevice +ok +Stand-in, sm_86/,
    );
    expect(node(doctor)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/driver +no .*NO_DEVICE/),
    });
    expect(node([...doctor, "--kernels"]).status).toBe(1);
  });
});

test("a program whose hot array loops are small never loads the offloader", () => {
  const script = `
    const { run } = require(${JSON.stringify(join(HOME, "dist/test/support/run.js"))});
    for (const offload of ["auto", "threads"]) {
      run("test.sl", ${JSON.stringify(rows(2000, 3))}, { offload, eager: true });
      console.log(["compiler", "ptx-offload"].map((name) => Object.keys(require.cache).some((file) => file.includes(name))).join());
    }`;
  expect(node(["-e", script]).stdout).toBe("true,false\ntrue,true\n");
});
