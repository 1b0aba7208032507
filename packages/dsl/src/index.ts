export {
  Child,
  Children,
  CompilationFinal,
  ExplodeLoop,
  Inline,
  NeverInline,
  UnsupportedSpecializationException,
} from "perigord/runtime";
export * from "./decorators";
export {
  introspect,
  type NodeInfo,
  type NodeState,
  NodeStates,
  type SpecializationInfo,
} from "./node-states";
export * from "./options";
