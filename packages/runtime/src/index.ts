export * from "./authoring";

// For the other packages of the framework.
export { callIndirectly } from "./calls/call-nodes";
export type { GuestCaller, SuspendedCode } from "./calls/call-stack";
export { depthOf } from "./calls/tail-calls";
export { Meter } from "./context/meter";
export { OFFLOAD_MODES } from "./context/options";
export { isHostStackOverflow } from "./errors/resource-exhausted";
export { RootBody } from "./instrumentation/probe";
export { Trail, TrailCallProbe, TrailStepProbe } from "./instrumentation/trail";
export {
  addedBuiltins,
  checkBuiltin,
  type Overload,
  ptxOf,
  resultOfBuiltin,
} from "./numbers/builtins";
export { highWord, powerOfTwo } from "./numbers/float-bits";
export { asQuotient, asRemainder } from "./numbers/exact";
export { intToBigInt, wasBigInt } from "./numbers/integer-arithmetic";
export { asBoundsCheck } from "./objects/numeric-array";
export { isKnownToLack, noteManyShapes } from "./objects/property-node";
export type { Field } from "./objects/shape";
export type { Dependent } from "./speculation/assumption";
export { prepareToStore } from "./speculation/directives";
export { decoratedFields, type FieldInfo } from "./speculation/fields";
export { type Code, type Compiler, installCompiler } from "./tiering/compiler-interface";
export { registeredIr } from "./tiering/ir-registry";
export { FunctionUnit, LoopUnit, MAX_COMPILATIONS, Unit, VARIADIC } from "./tiering/units";
export { VERSION } from "./version";
