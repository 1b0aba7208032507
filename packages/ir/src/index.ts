export { makeClosure, resumeAfter, resumeAt } from "./evaluator";
export * from "./instructions";
export * from "./library";
export { liveRegisters } from "./liveness";
export * from "./module";
export * from "./operators";
export type { CursorMember, SupportName } from "./support";
export * from "./text";
export { verifyIr } from "./verifier";
