export { allBuiltins } from "./builtins/table";
export { buildAddon, openCudaDriver } from "./device/cuda";
export type { DeviceFacts, Driver } from "./device/driver";
export { diagnose, type Finding } from "./diagnosis/diagnose";
export { builtinDeclarations, builtinReference } from "./diagnosis/reference";
export { createOffloader } from "./offloader";
