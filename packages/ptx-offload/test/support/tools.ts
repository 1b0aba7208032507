import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** Throws, with the assembler's message, unless NVIDIA's assembler accepts the PTX. */
export function assemble(ptx: string, folder: string, architecture = "sm_75") {
  writeFileSync(join(folder, "kernel.ptx"), ptx);
  const options = [
    `--gpu-name=${architecture}`,
    "--warning-as-error",
    "--output-file=kernel.cubin",
  ];
  execFileSync("ptxas", [...options, "kernel.ptx"], { cwd: folder, stdio: "pipe" });
}

/** Builds the stand-in driver in `folder`, under the real one's name, and returns its path. */
export function buildStandInDriver(folder: string) {
  const library = join(folder, "libcuda.so.1");
  const source = join(__dirname, "stand-in-driver.cc");
  const [runner, file] = [join(folder, "run-launch.js"), join(folder, "launch")];
  const entry = join(__dirname, "run-launch.ts");
  execFileSync(
    require.resolve("esbuild/bin/esbuild"),
    [entry, "--bundle", "--platform=node", `--outfile=${runner}`],
    { stdio: "pipe" },
  );
  const command = [process.execPath, runner, file].map((path) => `'${path}'`).join(" ");
  const macros = [`-DLAUNCH_FILE="${file}"`, `-DRUN_LAUNCH="${command}"`];
  execFileSync("c++", ["-std=c++17", "-shared", "-fPIC", ...macros, "-o", library, source]);
  return library;
}
