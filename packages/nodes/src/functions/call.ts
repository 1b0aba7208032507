import { Child, Children, ExplodeLoop, filledArray, type Frame } from "perigord/runtime";
import type { Expression } from "../control/kinds";
import { languageOf } from "../support/language-of";
import { CallCache } from "./call-cache";
import { CALLEE, FIRST_ARGUMENT, RECEIVER } from "./closure";

/** A call whose arguments are its children. */
export abstract class CallWithArguments<V> extends CallCache<V> {
  constructor(@Children private readonly args: Expression<V>[]) {
    super();
  }

  /** Leaves the callee's place to be filled. Compiled code passes the values without their array. */
  @ExplodeLoop
  protected evaluateArguments(frame: Frame<V>, receiver: V): V[] {
    const { args } = this;
    const all = filledArray<V>(FIRST_ARGUMENT + args.length, undefined as V);
    all[RECEIVER] = receiver;
    for (let index = 0; index < args.length; index++) {
      all[FIRST_ARGUMENT + index] = args[index].execute(frame);
    }
    return all;
  }
}

/** `callee(args)` */
export class CallNode<V> extends CallWithArguments<V> {
  constructor(
    @Child private callee: Expression<V>,
    args: Expression<V>[],
  ) {
    super(args);
  }

  execute(frame: Frame<V>): V {
    const callee = this.callee.execute(frame);
    const all = this.evaluateArguments(frame, languageOf<V>(this).nothing);
    all[CALLEE] = callee;
    return this.dispatch(callee, all);
  }
}
