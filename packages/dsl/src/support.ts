/** For the generator, which must agree with the code that runs its output, and for reflection. */
export { publishDeclarations } from "./declarations";
export { entryField, RESERVED_STATE_BITS } from "./node-states";
export { hashText, STAMP_FILE } from "./stamp";
