/**
 * A guest function as the host holds it. The way in is a root of its own, so the compiler makes one
 * unit of converting the arguments, the guest function and converting its result. V8 then inlines
 * that unit and the small wrapper around it into the host's code.
 */
import type { Frame } from "../calls/frame";
import { RootNode } from "../calls/root-node";
import { type Interop, NOT_PRIMITIVE } from "../context/interop";
import { ExplodeLoop, filledArray } from "../speculation/directives";
import { Child } from "../speculation/fields";
import { BranchProfile } from "../speculation/profiles";
import type { Code } from "../tiering/compiler-interface";
import { VARIADIC } from "../tiering/units";
import type { Bridge } from "./bridge";
import type { Callable } from "./host-function";

/** The compiled code for one number of arguments. */
interface Link {
  readonly arity: number;
  readonly code: Code | undefined;
}

const UNLINKED: Link = { arity: -1, code: undefined };

export function exportFunction<V>(bridge: Bridge<V>, callee: V): Callable {
  const { context } = bridge;
  const { stack } = context;
  const target = new HostCallRoot(bridge, callee).getCallTarget();
  // All wrappers share V8's feedback, so a field would not be inlined through. But what a constant
  // object inherits is a constant to V8, until the prototype changes.
  const link = Object.create(UNLINKED) as Link;

  const callUnlinked: Callable = (...args) => {
    const unit = target.unitFor(Math.min(args.length, VARIADIC));
    if (unit.hasCode && link.code === undefined) {
      Object.setPrototypeOf(link, { arity: args.length, code: unit.code });
      unit.onChange = () => Object.setPrototypeOf(link, UNLINKED);
    }
    return target.call(args);
  };

  return (...args) => {
    context.enter();
    const { depth } = stack;
    try {
      // Only `CallTarget.enter` marks this place as one that a suspension cannot pass.
      if (args.length !== link.arity || stack.driver !== undefined) return callUnlinked(...args);
      const result = link.code!(depth, undefined, ...args);
      if (stack.depth !== depth) stack.depth = depth;
      return result;
    } catch (error) {
      let translated: unknown;
      try {
        translated = stack.translateError(error, depth, target.root);
      } finally {
        stack.depth = depth;
      }
      throw bridge.toHostError(translated);
    }
  };
}

/** Its arguments and its result are the host's values. */
export class HostCallRoot<V> extends RootNode {
  @Child private interop: Interop<V>;
  private readonly otherArguments = new BranchProfile();
  private readonly otherResults = new BranchProfile();

  constructor(
    private readonly bridge: Bridge<V>,
    private readonly callee: V,
  ) {
    super(bridge.context, "the host");
    this.interop = bridge.createInterop();
  }

  /** Only the call of the guest function is a step. */
  override activate(frame: Frame): unknown {
    return this.execute(frame);
  }

  @ExplodeLoop
  execute({ args }: Frame): unknown {
    const values = filledArray<V | undefined>(args.length, undefined);
    for (let index = 0; index < args.length; index++) values[index] = this.toGuest(args[index]);
    return this.toHost(this.interop.call(this.callee, values as V[]));
  }

  private toGuest(value: unknown): V {
    if (typeof value === "number") return this.interop.fromPrimitive(value);
    this.otherArguments.enter();
    const isAsItIs = typeof value === "boolean" || (typeof value === "string" && this.isText());
    if (typeof value === "string") this.context.safepoints.noteSize(value.length);
    return isAsItIs ? this.interop.fromPrimitive(value) : this.bridge.toGuest(value);
  }

  private toHost(value: V): unknown {
    const primitive = this.interop.toPrimitive(value);
    const isAsItIs = typeof primitive === "string" ? this.isText() : primitive !== NOT_PRIMITIVE;
    if (isAsItIs) return primitive;
    this.otherResults.enter();
    return this.bridge.toHost(value);
  }

  private isText(): boolean {
    return this.context.encoding === "text";
  }
}
