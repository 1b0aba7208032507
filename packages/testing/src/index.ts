/** Helpers for testing a language. They return plain data or throw, so any test runner will do. */
import "./generated";

export { CheckFailure } from "./failure";
export { type Activity, type Difference, firstDifference, ModeComparison } from "./mode-comparison";
export type { NodeFactory, NodeOptions } from "./mounted-node";
export { type ConsistencyOptions, type Inputs, NodeTester, testNode } from "./node-tester";
export { compareOffloaded, type OffloadedRun } from "./offloading";
export type { OptimizedOptions } from "./optimized";
export { type ProgramOptions, ProgramTester, testProgram } from "./program-tester";
export { Random } from "./random";
export { shrink } from "./shrink";
