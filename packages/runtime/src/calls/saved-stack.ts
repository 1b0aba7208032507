import { filledArray } from "../speculation/directives";
import type { GuestCaller, SuspendedCode } from "./call-stack";
import type { Frame } from "./frame";

/** Most continuations stay shallow, and there may be very many. */
const FIRST_CAPACITY = 3;

/** A guest stack that is not the running one. `CallStack` has the same fields, and explains them. */
export class SavedStack {
  depth = 0;
  entries = filledArray<Frame | SuspendedCode | undefined>(FIRST_CAPACITY, undefined);
  callers = filledArray<GuestCaller>(FIRST_CAPACITY, undefined);
  callees = filledArray<unknown>(FIRST_CAPACITY, undefined);
  spills: unknown[][] | undefined = undefined;
  unwound: Map<number, number> | undefined = undefined;
  /** What each of `CallStack.addState`'s functions last gave. */
  readonly states = filledArray<unknown>(1, undefined);
}
