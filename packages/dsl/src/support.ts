/** What the generator, generated code and reflection need of this package, and authors do not. */
export { publishDeclarations } from "./declarations";
export { entryField, HAS_MISSED, NO_ENTRIES, NodeStates, RESERVED_STATE_BITS } from "./node-states";
export { hashSource, hashText } from "./source-hash";
export { STAMP_FILE, verifyStamp } from "./stamp";
