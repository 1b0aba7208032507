import type { Activation } from "../calls/call-stack";
import type { Node } from "../nodes/node";
import type { SourceSection } from "../source/source";

/** A guest stack trace keeps this many of the innermost activations. */
export const GUEST_STACK_LIMIT = 200;

/** An error of the guest program, as opposed to a bug in its interpreter. */
export class GuestException extends Error {
  readonly sourceSection: SourceSection | undefined;
  /** The guest functions that were running, innermost first. */
  guestStack: readonly Activation[] = [];

  /** `location` is the node that failed or, for a syntax error, the text at fault. */
  constructor(message: string, location?: Node | SourceSection) {
    super(message);
    this.name = new.target.name;
    if (location === undefined || !("getRoot" in location)) {
      this.sourceSection = location;
      return;
    }
    this.sourceSection = location.getSourceSection();
    const root = location.getRoot();
    const stack = root?.context.stack.activations(GUEST_STACK_LIMIT) ?? [];
    if (root !== undefined && stack[0]?.root === root) stack[0] = { root, location };
    this.guestStack = stack;
  }
}

/**
 * A base for exceptions that carry guest control flow, such as `return` or `break`. It is no
 * `Error`, so making one captures no stack, and in compiled code throwing one is a jump.
 */
export class ControlFlowException {}
