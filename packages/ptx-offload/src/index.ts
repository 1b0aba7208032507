export { openCudaDriver } from "./device/cuda";
export type { Driver } from "./device/driver";
export { createOffloader, type OffloaderOptions } from "./offloader";
