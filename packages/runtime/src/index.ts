/** What a language author uses. The package's entry point exports all of it. */
export { type CallKind, CallSiteNode, DirectCallNode, IndirectCallNode } from "./calls/call-nodes";
export { CapturedVariable, Cell } from "./calls/captured-variable";
export { type Activation, CallStack } from "./calls/call-stack";
export { Continuation } from "./calls/continuation";
export type { AsyncOptions } from "./context/task";
export { CallTarget } from "./calls/call-target";
export { Frame, FrameLayout } from "./calls/frame";
export { Context } from "./context/context";
export type { CompilationNote, EngineEvent } from "./context/events";
export {
  Language,
  type LanguageClass,
  ProgramExit,
  type ScriptFlag,
  type ScriptFlags,
} from "./context/language";
export {
  type CommandLine,
  type ContextOptions,
  type Limits,
  type Mode,
  MODES,
  type OffloadMode,
} from "./context/options";
export type { Modules, ModuleSources } from "./context/modules";
export { type FileBackup, type GuestIo, Streams } from "./context/streams";
export { GuestHandle } from "./embedding/bridge";
export {
  createContext,
  type EmbeddedContext,
  type EmbeddingOptions,
} from "./embedding/embedded-context";
export { HostFunction } from "./embedding/host-function";
export { type HostKey, HostObject, writable, type Writable } from "./embedding/host-object";
export { exposed, type Exposed } from "./embedding/members";
export { Interop, NOT_PRIMITIVE, type Primitive } from "./context/interop";
export { type Description, InteropLibrary } from "./context/interop-library";
export { GuestError, type GuestStackEntry, type SourcePosition } from "./errors/guest-error";
export { LimitError } from "./errors/limit-error";
export { ControlFlowException, GuestException } from "./errors/guest-exception";
export { ResourceExhaustedException } from "./errors/resource-exhausted";
export { reserveStack } from "./errors/stack-reserve";
export { StaleCodeError } from "./errors/stale-code-error";
export { UnsupportedSpecializationException } from "./errors/unsupported-specialization";
export type { Heap } from "./heap/heap";
export type { References } from "./heap/walk";
export { Inspector, type Scope, type Snippet, type Variable } from "./instrumentation/inspector";
export type { Instrumentation, ProbeFactory } from "./instrumentation/instrumentation";
export {
  CountingProbe,
  type Executable,
  ListeningProbe,
  Probe,
  type ProbeListener,
} from "./instrumentation/probe";
export { ExportLibrary, Library, LibraryNode } from "./nodes/library";
export { LoopBody, LoopNode, REPEAT } from "./nodes/loop-node";
export { Node, type Tag } from "./nodes/node";
export { RootNode } from "./calls/root-node";
export {
  addExact,
  ArithmeticException,
  asInt,
  divideExact,
  type int,
  isInt,
  isPlainInt,
  multiplyExact,
  negateExact,
  normalizeInteger,
  remainderExact,
  subtractExact,
} from "./numbers/exact";
export { type Integer, IntegerArithmetic } from "./numbers/integer-arithmetic";
export { type Builtin, defineBuiltin, type ScalarType, signature } from "./numbers/builtins";
export { exp, log, pow } from "./numbers/exponential";
export { cos, sin } from "./numbers/trigonometric";
export { DynamicObject } from "./objects/dynamic-object";
export {
  Float32NumericArray,
  Float64NumericArray,
  Int32NumericArray,
  NumericArray,
  type NumericStorage,
} from "./objects/numeric-array";
export { NamedProperty } from "./objects/named-property";
export { ObjectLayout } from "./objects/object-layout";
export { ReadPropertyNode } from "./objects/read-property-node";
export { WritePropertyNode } from "./objects/write-property-node";
export { NO_POSITION, TraversalNode } from "./objects/traversal-node";
export { NAMED_KEYS, Shape } from "./objects/shape";
export { decodeText, encodeText, type Encoding } from "./text/encoding";
export { type Position, Source, type SourceOptions, SourceSection } from "./source/source";
export { detach, flatten } from "./text/strings";
export { countEntry } from "./allocation/counter";
export { countObject } from "./speculation/allocation";
export { Assumption, readStable } from "./speculation/assumption";
export {
  ExplodeLoop,
  filledArray,
  inInterpreter,
  Inline,
  isCompilationConstant,
  Leaf,
  type Marker,
  NeverInline,
  Suspendable,
  transferToInterpreter,
  transferToInterpreterAndInvalidate,
  ValueType,
} from "./speculation/directives";
export { Child, Children, CompilationFinal } from "./speculation/fields";
export {
  BranchProfile,
  ConditionProfile,
  LengthProfile,
  SoleValue,
  ValueProfile,
} from "./speculation/profiles";
export { BailoutError, NoGpuError } from "./tiering/compiler-interface";
