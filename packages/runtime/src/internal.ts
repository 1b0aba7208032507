/**
 * All that the other packages and generated code know of the runtime. A change to anything that is
 * listed here may need a change to the compiler. Languages do not import this entry.
 */

// Names that language authors use too.
export {
  type Activation,
  Assumption,
  BailoutError,
  type Builtin,
  CallSiteNode,
  CallTarget,
  type CompilationNote,
  Context,
  type ContextOptions,
  cos,
  CountingProbe,
  countObject,
  decodeText,
  DirectCallNode,
  DynamicObject,
  encodeText,
  type Encoding,
  type EngineEvent,
  exp,
  type FileBackup,
  filledArray,
  Float64NumericArray,
  Frame,
  GuestException,
  type GuestIo,
  inInterpreter,
  Inspector,
  isCompilationConstant,
  isInt,
  isPlainInt,
  type LanguageClass,
  type ScriptFlag,
  LimitError,
  ListeningProbe,
  log,
  LoopNode,
  MODES,
  Node,
  NoGpuError,
  NumericArray,
  type NumericStorage,
  pow,
  Probe,
  ProgramExit,
  readStable,
  RootNode,
  type ScalarType,
  Shape,
  signature,
  sin,
  type Snippet,
  Source,
  SourceSection,
  StaleCodeError,
  Streams,
  transferToInterpreter,
  transferToInterpreterAndInvalidate,
  type Variable,
} from "./index";

// Names that only the framework uses.
export { callIndirectly } from "./calls/call-nodes";
export type { GuestCaller, SuspendedCode } from "./calls/call-stack";
export { HIDDEN_ARGUMENTS } from "./calls/call-stack";
export { type HostHeap, installHostHeap } from "./allocation/host-heap";
export type { CallStack } from "./calls/call-stack";
export {
  callSuspendably,
  canUnwind,
  type Driver,
  installEvaluator,
  type Remainder,
  STILL_WAITING,
  SUSPENDED,
} from "./suspension/driver";
export { depthOf } from "./calls/tail-calls";
export type { InvalidationCause } from "./context/events";
export { Meter } from "./context/meter";
export { OFFLOAD_MODES } from "./context/options";
export { exhaustedResource, isHostStackOverflow } from "./errors/resource-exhausted";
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
export { intToBigInt } from "./numbers/integer-arithmetic";
export {
  asBoundsCheck,
  asStorage,
  isNumericArrayClass,
  type RemoteElements,
} from "./objects/numeric-array";
export { isKnownToLack, knownEntry, noteManyShapes } from "./objects/property-node";
export { FIRST_INDICES, isIndex, MIN_NUMBERS } from "./objects/elements";
export { storePastValues } from "./objects/write-property-node";
export { Field, isFieldName } from "./objects/field";
export { countIteration } from "./nodes/loop-node";
export type { Dependent } from "./speculation/assumption";
export { prepareToStore } from "./speculation/directives";
export { decoratedFields, type FieldInfo, nameChildParameters } from "./speculation/fields";
export { ValueProfile } from "./speculation/profiles";
export { CodeRegistry } from "./tiering/code-registry";
export {
  type Baseline,
  type Code,
  type Compiler,
  installBaseline,
  installCompiler,
} from "./tiering/compiler-interface";
export { InstalledCode } from "./tiering/installed-code";
export { registeredIr, registerIr } from "./tiering/ir-registry";
export { EVALUATED_HEAT } from "./tiering/thresholds";
export { Stress } from "./tiering/stress";
export { FunctionUnit, LoopUnit, MAX_COMPILATIONS, Unit, VARIADIC } from "./tiering/units";
export { VERSION } from "./version";
