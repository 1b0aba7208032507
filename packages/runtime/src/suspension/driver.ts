/**
 * Suspension: taking a guest off the host's stack, and putting it back.
 *
 * Ordinary JavaScript cannot be suspended. So under a driver the interpreter's methods run in the IR
 * evaluator, or as printed code. To suspend, the innermost call returns `SUSPENDED`. Each caller that
 * gets this value hands the rest of its work to the driver as a remainder, and returns the value too:
 *
 *     host's stack   driver ▶ f ▶ g ▶ suspend          remainders   (none)
 *     unwound        driver                            remainders   f, g
 *     resumed        driver ▶ g                        remainders   f
 *
 * Only the innermost remainder runs at a time, so suspending again costs nothing for the others. A
 * deep recursion is unwound in the same way, only to make room, and resumed at once.
 */
import type { CallStack } from "../calls/call-stack";
import { NeverInline } from "../speculation/directives";

export const SUSPENDED: unique symbol = Symbol("suspended");

/** From a remainder: it is suspended again, and still stands for the rest of its call. */
export const STILL_WAITING: unique symbol = Symbol("still waiting");

/** True where the caller can deal with `SUSPENDED`, if there is a driver. False in ordinary code. */
export function canUnwind(): boolean {
  return false;
}

/** What is left to do of a call that is waiting for another. */
export interface Remainder {
  /** Whether an exception of that other call need be shown to it. */
  readonly catches: boolean;
  /** Its depth on the guest stack, if the stack's own may be out of date. */
  readonly depth?: number;
  resume(value: unknown, threw: boolean, driver: Driver): unknown;
}

/** Calls a function through the IR evaluator. */
export type CallUnder = (
  driver: Driver,
  callee: unknown,
  receiver: unknown,
  args: unknown[],
) => unknown;

/** The job `method.apply(receiver, args)`. A closure would hide the arguments from the walk of the heap. */
class FirstCall implements Remainder {
  readonly catches = false;

  constructor(
    private readonly method: unknown,
    private readonly receiver: unknown,
    private readonly args: unknown[],
  ) {}

  resume(_value: unknown, _threw: boolean, driver: Driver): unknown {
    return driver.call(this.method, this.receiver, this.args);
  }
}

let loadEvaluator: (() => CallUnder) | undefined;
let evaluator: CallUnder | undefined;

/** `load` is called when the first driver runs. */
export function installEvaluator(load: () => CallUnder): void {
  [loadEvaluator, evaluator] = [load, undefined];
}

/** Shared by the drivers of one context, of which only one unwinds at a time. */
export class Unwinding {
  /** Innermost first. */
  readonly captured: Remainder[] = [];
  /** The driver that is to return. There is none if the aim is only to make room. */
  target: Driver | undefined = undefined;
  /** The depth of the guest stack, which unwinding code may disturb. */
  depth = 0;
}

@NeverInline
export class Driver {
  /** How many activations of the evaluator are on the host's stack above this driver. */
  nesting = 0;
  /** While it runs: the driver below it, if only code that can unwind lies between them. */
  protected parent: Driver | undefined = undefined;
  /** Outermost first. */
  private readonly remainders: Remainder[];

  /** The driver's job is the call `method.apply(receiver, args)`. */
  constructor(
    protected readonly stack: CallStack,
    method: unknown,
    receiver: unknown,
    args: unknown[],
  ) {
    stack.hasNoDrivers.invalidate();
    this.remainders = [new FirstCall(method, receiver, args)];
  }

  call(callee: unknown, receiver: unknown, args: unknown[]): unknown {
    evaluator ??= loadEvaluator?.();
    if (evaluator === undefined)
      throw new Error('Only "perigord" itself can suspend a guest: import it.');
    return evaluator(this, callee, receiver, args);
  }

  capture(remainder: Remainder): typeof SUSPENDED {
    this.stack.unwinding.captured.push(remainder);
    return SUSPENDED;
  }

  makeRoom(): typeof SUSPENDED {
    return this.unwindTo(undefined);
  }

  /** Runs the remainders until none is left, or one is suspended. It then gives `SUSPENDED`. */
  drive(value: unknown, threw: boolean): unknown {
    const { stack, remainders } = this;
    const { driver, isDriven, interpreterLimit, codeLimit, codeBase, unwinding } = stack;
    stack.driver = this;
    stack.isDriven = true;
    stack.interpreterLimit = 0;
    try {
      while (remainders.length > 0) {
        const remainder = remainders[remainders.length - 1];
        if (!threw || remainder.catches) {
          this.nesting = 0;
          stack.allowCodeAbove(remainder.depth ?? stack.depth);
          try {
            value = remainder.resume(value, threw, this);
            threw = false;
          } catch (error) {
            value = error;
            threw = true;
          }
        }
        if (value === STILL_WAITING) value = SUSPENDED;
        else remainders.pop();
        if (value !== SUSPENDED) continue;
        while (unwinding.captured.length > 0) remainders.push(unwinding.captured.pop()!);
        stack.depth = unwinding.depth;
        if (unwinding.target !== undefined) break;
        value = undefined;
      }
    } finally {
      stack.driver = driver;
      stack.isDriven = isDriven;
      stack.interpreterLimit = interpreterLimit;
      stack.codeLimit = codeLimit;
      stack.codeBase = codeBase;
    }
    if (threw) throw value;
    return value;
  }

  /** Whether this driver is `innermost`, or lies below it with no ordinary code in between. */
  protected isReachedFrom(innermost: Driver | undefined): boolean {
    let driver = innermost;
    while (driver !== undefined && driver !== this) driver = driver.parent;
    return driver === this;
  }

  protected unwindTo(target: Driver | undefined): typeof SUSPENDED {
    const { unwinding, depth } = this.stack;
    // A stack overflow may have cut the last unwinding short.
    while (unwinding.captured.length > 0) unwinding.captured.pop();
    unwinding.target = target;
    unwinding.depth = depth;
    return SUSPENDED;
  }
}

export function canSuspend(): boolean {
  return loadEvaluator !== undefined;
}

/** For printed code: a residual call that may lead to a guest call. */
export function callSuspendably(
  { driver }: CallStack,
  callee: (...args: unknown[]) => unknown,
  receiver: unknown,
  ...args: unknown[]
): unknown {
  return driver === undefined ? callee.apply(receiver, args) : driver.call(callee, receiver, args);
}
