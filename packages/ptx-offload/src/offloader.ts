import { type Offloader, Refusal } from "perigord/ptx-offload/loops";
import { NoGpuError } from "perigord/runtime/internal";
import { openCudaDriver } from "./device/cuda";
import type { Driver } from "./device/driver";
import { LoopLauncher } from "./launch/loop-launcher";
import { Tiers } from "./launch/tiers";

/** `openDriver` is called when a loop first needs the GPU, and throws if there is none. */
export function createOffloader(openDriver: () => Driver = openCudaDriver): Offloader {
  const tiers = new Tiers(openDriver);
  return {
    get holdsArrays() {
      return tiers.holdsArrays;
    },
    requireGpu() {
      const device = tiers.device();
      if (device instanceof Refusal) throw new NoGpuError(device.message);
    },
    prepare: (loop) => new LoopLauncher(loop, tiers),
  };
}
