import { Inline, NeverInline } from "../speculation/directives";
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
  private readonly threshold: number;
  /** Indexed by argument count, so that compiled code takes arguments as plain parameters. */
  private readonly units: (FunctionUnit | undefined)[] = [];

  /** Use `RootNode.getCallTarget()`. */
  constructor(readonly root: RootNode<V>) {
    this.stack = root.context.stack;
    this.threshold = root.context.threshold;
  }

  /** Calls the function. From a node, go through a `DirectCallNode` or an `IndirectCallNode`. */
  @Inline
  call(args: readonly V[], caller?: GuestCaller): V {
    const result = this.enter(args, caller);
    const isDeferred = this.root.makesTailCalls && result === DEFERRED;
    return isDeferred ? (this.stack.tailCalls.finish(caller) as V) : result;
  }

  /** For the engine: one activation, whose result may be a deferred tail call. */
  enter(args: readonly V[], caller: GuestCaller): V {
    const { root, stack } = this;
    const depth = stack.depth;
    stack.callers[depth] = caller;
    try {
      if (++root.heat >= this.threshold) {
        const unit = this.unitFor(Math.min(args.length, VARIADIC));
        if (unit.isCompiled || unit.compileIfDue()) return unit.code(depth, caller, ...args) as V;
      }
      this.calls++;
      const frame = new Frame(root, args);
      stack.entries[depth] = frame;
      stack.depth = depth + 1;
      return root.activate(frame);
    } catch (error) {
      // With too little stack left this overflows, and a caller tries instead.
      throw stack.translateError(error, depth, root);
    } finally {
      stack.entries[depth] = undefined;
      stack.depth = depth;
    }
  }

  /** For the compiler: the unit for a number of arguments up to `VARIADIC`. Small, so V8 inlines it. */
  unitFor(arity: number): FunctionUnit {
    return this.units[arity] ?? this.addUnit(arity);
  }

  private addUnit(arity: number): FunctionUnit {
    return (this.units[arity] = new FunctionUnit(this, arity));
  }
}
