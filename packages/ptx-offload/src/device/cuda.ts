import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { Driver } from "./driver";

interface Addon {
  readonly CudaDriver: new (library: string) => Driver;
}

function inAddonFolder(name: string): string {
  // An application's bundle may be an ES module, which has neither `require` nor `__filename`.
  const here = typeof __filename === "string" ? __filename : resolve(process.argv[1] ?? "main");
  const root = dirname(createRequire(here).resolve("perigord/package.json"));
  return join(root, "packages/ptx-offload/addon", name);
}

/** Does what the install script does, for when a package manager has blocked that. Throws on failure. */
export function buildAddon(): void {
  const path = inAddonFolder("build.js");
  createRequire(path)(path).buildAddon();
}

/** Throws, saying why, if it cannot be loaded. */
export function loadAddon(): Addon {
  const path = inAddonFolder("build/Release/cuda_driver.node");
  if (process.platform !== "linux") throw new Error("the addon needs Linux");
  if (!existsSync(path)) throw new Error("the addon is not built; run: npx perigord build-addon");
  return createRequire(path)(path);
}

/** Opens the first GPU through the addon. Throws, saying why, if that cannot be done. */
export function openCudaDriver(library: string = "libcuda.so.1"): Driver {
  return new (loadAddon().CudaDriver)(library);
}
