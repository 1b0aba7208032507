/**
 * The part of offloading that runs at compilation, and times loops on the CPU. It is an entry of its
 * own, so that the kernels and the driver are loaded only once a loop is worth a launch.
 */
export { copyBlocks } from "./copy-blocks";
export { type CountedLoop, countIterations, findCountedLoop, type Role } from "./counted-loop";
export { isAppend, makesNumericArray } from "./loop-body";
export { createOffloadPass } from "./offload-loops";
export * from "./offloader";
export type { Companion, Pick, Reduction } from "./reductions";
export type { Reporter } from "./reporter";
export { SHORTEST_RUN } from "./site";
