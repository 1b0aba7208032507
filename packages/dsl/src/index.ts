export {
  Child,
  Children,
  CompilationFinal,
  ExplodeLoop,
  Inline,
  NeverInline,
  Suspendable,
  UnsupportedSpecializationException,
} from "perigord/runtime";
export { type Declaration, DECLARATIONS_KEY, declarationsOf } from "./declarations";
export * from "./decorators";
export { introspect, type NodeInfo, type NodeState, type SpecializationInfo } from "./node-states";
export * from "./options";
// Code that version 0.1.0 has generated calls this first, and so is refused with a clear error.
export { verifyStamp } from "./stamp";
