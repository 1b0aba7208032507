/** What the generator must agree on with the code that runs its output. */
export { entryField, RESERVED_STATE_BITS } from "./node-states";
export { hashText, STAMP_FILE } from "./stamp";
