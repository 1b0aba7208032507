import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

function hasProgram(name: string) {
  return spawnSync(name, ["--version"]).status === 0;
}

/** Declares tests that are skipped, saying so, without `program`. CI must have it. */
export function describeWith(program: string, title: string, body: () => void) {
  if (hasProgram(program) || process.env.CI === "true") return describe(title, body);
  process.stderr.write(`Skipping "${title}": ${program} is not on the PATH.\n`);
  describe.skip(title, body);
}

/** A folder that is removed after the tests around this call. Ask for it inside a test or hook. */
export function useFolder() {
  let folder: string | undefined;
  afterAll(() => folder && rmSync(folder, { recursive: true }));
  return () => (folder ??= mkdtempSync(join(tmpdir(), "perigord ")));
}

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
