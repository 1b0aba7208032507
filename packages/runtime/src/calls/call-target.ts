import { Inline, NeverInline, Suspendable } from "../speculation/directives";
import { canUnwind, type Driver, type Remainder, SUSPENDED } from "../suspension/driver";
import type { Code } from "../tiering/compiler-interface";
import { EVALUATED_HEAT } from "../tiering/thresholds";
import { FunctionUnit, VARIADIC } from "../tiering/units";
import type { CallStack, GuestCaller } from "./call-stack";
import { Frame } from "./frame";
import type { RootNode } from "./root-node";
import { DEFERRED } from "./tail-calls";

/** A callable guest function. It runs in the interpreter until it is hot, then as compiled code. */
@NeverInline
export class CallTarget<V = unknown> {
  /** Calls that the interpreter has run. */
  calls = 0;
  private readonly stack: CallStack;
  /** The heat from which a call may do more than interpret. The first call prepares the tree. */
  private threshold = 0;
  /** Indexed by argument count, so that compiled code takes arguments as plain parameters. */
  private readonly units: (FunctionUnit | undefined)[] = [];

  /** Use `RootNode.getCallTarget()`. */
  constructor(readonly root: RootNode<V>) {
    this.stack = root.context.stack;
  }

  /** Calls the function. From a node, go through a `DirectCallNode` or an `IndirectCallNode`. */
  @Inline
  call(args: readonly V[], caller?: GuestCaller): V {
    const result = this.enter(args, caller);
    const isDeferred = this.root.makesTailCalls && result === DEFERRED;
    return isDeferred ? (this.stack.tailCalls.finish(caller) as V) : result;
  }

  /** For the engine: one activation, whose result may be a deferred tail call. */
  @Suspendable
  enter(args: readonly V[], caller: GuestCaller): V {
    const { root, stack } = this;
    const depth = stack.depth;
    const isEvaluated = canUnwind();
    if (!isEvaluated && depth >= stack.interpreterLimit) return stack.divert(this, args, caller);
    stack.callers[depth] = caller;
    let result: unknown;
    try {
      if (isEvaluated && depth >= stack.codeLimit) stack.makeRoom();
      root.heat += isEvaluated ? EVALUATED_HEAT : 1;
      const unit = root.heat >= this.threshold ? this.unitWithCode(args.length) : undefined;
      if (unit !== undefined) {
        result = enterCode(unit.code, depth, caller, args);
      } else {
        this.calls++;
        const frame = new Frame(root, args);
        stack.entries[depth] = frame;
        stack.depth = depth + 1;
        result = root.activate(frame);
      }
    } catch (error) {
      // A `finally` would throw a second time, and each throw takes microseconds.
      let translated = error;
      try {
        translated = stack.translateError(error, depth, root);
      } catch {
        // Too little stack is left, so a caller translates the error instead.
      }
      stack.entries[depth] = undefined;
      stack.depth = depth;
      throw translated;
    }
    stack.entries[depth] = undefined;
    stack.depth = depth;
    return result as V;
  }

  /** For the engine: whether `enterUnder` can make a call with so many arguments now. */
  canEnterUnder(argumentCount: number): boolean {
    const { stack } = this;
    const unit = this.units[Math.min(argumentCount, VARIADIC)];
    return unit !== undefined && unit.hasCode && stack.depth < stack.codeLimit;
  }

  /** For the engine: `enter` under a driver, where running its IR would cost a microsecond. */
  enterUnder(driver: Driver, args: readonly V[], caller: GuestCaller): unknown {
    const { stack } = this;
    const { depth } = stack;
    const { code } = this.unitFor(Math.min(args.length, VARIADIC));
    stack.callers[depth] = caller;
    this.root.heat++;
    let result: unknown;
    try {
      result = enterCode(code, depth, caller, args);
    } catch (error) {
      return leave(this.root, depth, error, true);
    }
    if (result === SUSPENDED) return driver.capture(new WaitingEntry(this.root, depth));
    return leave(this.root, depth, result, false);
  }

  /** For the compiler: the unit for a number of arguments up to `VARIADIC`. Small, so V8 inlines it. */
  unitFor(arity: number): FunctionUnit {
    return this.units[arity] ?? this.addUnit(arity);
  }

  private unitWithCode(argumentCount: number): FunctionUnit | undefined {
    const { root } = this;
    if (this.threshold === 0) {
      root.prepareTree();
      this.threshold = Math.min(root.context.thresholds.baseline, root.context.thresholds.optimize);
      if (root.heat < this.threshold) return undefined;
    }
    const unit = this.unitFor(Math.min(argumentCount, VARIADIC));
    return unit.hasCode || unit.compileIfDue() ? unit : undefined;
  }

  private addUnit(arity: number): FunctionUnit {
    return (this.units[arity] = new FunctionUnit(this, arity));
  }
}

/** What is left to do of `enterUnder`. */
@NeverInline
class WaitingEntry implements Remainder {
  readonly catches = true;

  constructor(
    private readonly root: RootNode,
    private readonly base: number,
  ) {}

  resume(value: unknown, threw: boolean): unknown {
    return leave(this.root, this.base, value, threw);
  }
}

/** Ends an activation as `enter` does. */
function leave(root: RootNode, depth: number, value: unknown, threw: boolean): unknown {
  const { stack } = root.context;
  try {
    if (threw) value = stack.translateError(value, depth, root);
  } catch {
    // Too little stack is left, so a caller translates the error instead.
  }
  stack.entries[depth] = undefined;
  stack.depth = depth;
  if (threw) throw value;
  return value;
}

/** Spreading costs V8 more than the rest of a call. */
function enterCode(
  code: Code,
  depth: number,
  caller: GuestCaller,
  args: readonly unknown[],
): unknown {
  switch (args.length) {
    case 1:
      return code(depth, caller, args[0]);
    case 2:
      return code(depth, caller, args[0], args[1]);
    case 3:
      return code(depth, caller, args[0], args[1], args[2]);
    case 4:
      return code(depth, caller, args[0], args[1], args[2], args[3]);
    default:
      return code(depth, caller, ...args);
  }
}
