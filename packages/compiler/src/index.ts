export * from "./graph/control-flow";
export * from "./graph/graph";
export * from "./graph/types";
export { applyOperator, type Operator } from "./ir/operators";
export type { Offloader } from "./offloader";
export { PartialEvaluatingCompiler } from "./compiler";
export { addLiteral } from "./graph/literals";
