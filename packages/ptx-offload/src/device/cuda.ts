import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Driver } from "./driver";

/** Opens the first GPU through the addon. Throws, saying why, if that cannot be done. */
export function openCudaDriver(library: string = "libcuda.so.1"): Driver {
  const root = dirname(require.resolve("perigord/package.json"));
  const path = join(root, "packages/ptx-offload/addon/build/Release/cuda_driver.node");
  if (!existsSync(path)) {
    throw new Error("the addon was not built at installation; it needs Linux and a C++ compiler");
  }
  const addon: { CudaDriver: new (library: string) => Driver } = createRequire(path)(path);
  return new addon.CudaDriver(library);
}
