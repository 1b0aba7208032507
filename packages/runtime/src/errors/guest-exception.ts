import type { Activation } from "../calls/call-stack";
import type { Node } from "../nodes/node";
import type { SourceSection } from "../source/source";

/** A guest stack trace keeps this many of the innermost activations. */
export const GUEST_STACK_LIMIT = 200;

/** An `Error` that captures no host stack, which would cost microseconds to show the interpreter. */
const StacklessError = function () {} as unknown as new () => Error;
StacklessError.prototype = Error.prototype;

/** An error of the guest program, as opposed to a bug in its interpreter. */
export class GuestException extends StacklessError {
  readonly sourceSection: SourceSection | undefined;
  /** The guest functions that were running, innermost first. */
  guestStack: readonly Activation[] = [];

  /** `location` is the node that failed or, for a syntax error, the text at fault. */
  constructor(message: string, location?: Node | SourceSection) {
    super();
    this.message = message;
    this.name = new.target.name;
    if (location === undefined || !("getRoot" in location)) {
      this.sourceSection = location;
      return;
    }
    this.sourceSection = location.getSourceSection();
    const root = location.getRoot();
    const stack = root?.context.stack.activations(GUEST_STACK_LIMIT) ?? [];
    if (root !== undefined && stack[0]?.root === root) stack[0] = { ...stack[0], location };
    this.guestStack = stack;
  }
}

// As on any other error, hosts find a trace here, and may replace it.
Object.defineProperty(GuestException.prototype, "stack", {
  get(this: GuestException): string {
    const lines = this.guestStack.map(({ root, location }) => {
      const section = (location ?? root).getSourceSection();
      return `    at ${root.name}${section === undefined ? "" : ` (${section})`}`;
    });
    return [`${this.name}: ${this.message}`, ...lines].join("\n");
  },
  set(this: GuestException, value: string) {
    Object.defineProperty(this, "stack", { value, writable: true, configurable: true });
  },
});

/**
 * A base for exceptions that carry guest control flow, such as `return` or `break`. It is no
 * `Error`, so making one captures no stack, and in compiled code throwing one is a jump.
 */
export class ControlFlowException {}
