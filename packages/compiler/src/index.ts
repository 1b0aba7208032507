export { PartialEvaluatingCompiler } from "./compiler";

// What an offload pass and its back ends need.
export * from "./graph/control-flow";
export * from "./graph/effects";
export * from "./graph/graph";
export * from "./graph/offload";
export * as intervals from "./graph/ranges";
export { isStep } from "./graph/steps";
export * from "./graph/types";
export { type JumpKind, Structurer } from "./javascript/structurer";
