export * from "./graph/control-flow";
export * from "./graph/graph";
export * from "./graph/types";
export { applyOperator, type Operator } from "perigord/ir";
export { copyBlocks } from "./offload/copy-blocks";
export {
  type CountedLoop,
  countIterations,
  findCountedLoop,
  type Role,
} from "./offload/counted-loop";
export * from "./offload/offloader";
export type { Reduction } from "./offload/reductions";
export type { Reporter } from "./offload/reporter";
export { SHORTEST_RUN } from "./offload/site";
export { PartialEvaluatingCompiler } from "./compiler";
