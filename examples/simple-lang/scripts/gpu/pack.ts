/** Copies all that the GPU tests and benchmarks need into a folder that runs with Node alone. */
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { refuse } from "perigord/bench";
import { HOME } from "../../test/support/executable";
import { buildReference, PACKED_REFERENCE } from "./on-gpu";
import { LUA_HOME, succeeds } from "./programs";

export const PERIGORD = dirname(require.resolve("perigord/package.json"));

const ADDON = "packages/ptx-offload/addon/build/Release/cuda_driver.node";
const LANGUAGE = "node_modules/simple-lang";

export function pack(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length > 0) refuse(`${folder} is not empty.`);
  if (!existsSync(join(PERIGORD, ADDON)))
    refuse("The addon is not built. Run: npx perigord build-addon");
  mkdirSync(folder, { recursive: true });
  const copy = (from: string, to: string, paths: string[]): void => {
    const filter = (path: string): boolean => !/\.(d\.ts|tsbuildinfo)$/.test(path);
    for (const path of paths)
      cpSync(join(from, path), join(folder, to, path), { recursive: true, filter });
  };
  copy(PERIGORD, "node_modules/perigord", ["package.json", "dist", ADDON]);
  copy(HOME, LANGUAGE, ["package.json", "bin", "dist", "gpu"]);
  copy(LUA_HOME, "node_modules/perigord-lua", ["package.json", "dist", "gpu"]);
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  writeFileSync(join(folder, "gpu.js"), 'require("simple-lang/dist/scripts/gpu/main.js");\n');
  if (succeeds("nvcc", "--version")) {
    buildReference(join(folder, LANGUAGE, relative(HOME, PACKED_REFERENCE)), "all-major");
  }
  console.log(`Copy ${folder} to the other machine, and there run: node gpu.js`);
}
