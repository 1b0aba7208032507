import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { Driver } from "./driver";

interface Addon {
  readonly CudaDriver: new (library: string) => Driver;
}

/** Throws, saying why, if it cannot be loaded. */
export function loadAddon(): Addon {
  // An application's bundle may be an ES module, which has neither `require` nor `__filename`.
  const here = typeof __filename === "string" ? __filename : resolve(process.argv[1] ?? "main");
  const root = dirname(createRequire(here).resolve("perigord/package.json"));
  const path = join(root, "packages/ptx-offload/addon/build/Release/cuda_driver.node");
  if (!existsSync(path)) {
    throw new Error("the addon was not built at installation; it needs Linux and a C++ compiler");
  }
  return createRequire(path)(path);
}

/** Opens the first GPU through the addon. Throws, saying why, if that cannot be done. */
export function openCudaDriver(library: string = "libcuda.so.1"): Driver {
  return new (loadAddon().CudaDriver)(library);
}
