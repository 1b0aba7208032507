/** Finishing, in the evaluator, the methods that code of either tier had inlined when it exited. */
import {
  type CallStack,
  type Remainder,
  type RootNode,
  SUSPENDED,
} from "perigord/runtime/internal";
import { resumeAfter, resumeAt } from "./evaluator";
import { type IrFunction, NO_HANDLER } from "./instructions";

/** How an instruction or a method has ended. */
export interface Outcome {
  readonly threw: boolean;
  readonly value: unknown;
}

/** An activation of a guest function. */
export interface Level {
  readonly root: RootNode;
  readonly depth: number;
}

export interface PendingMethod {
  readonly ir: IrFunction;
  readonly registers: unknown[];
  readonly position: number;
  /** The methods of one activation share this object. */
  readonly level: Level;
}

export class PendingMethods implements Remainder {
  readonly catches = true;
  private next = 0;

  /**
   * `methods` start with the innermost. `previous` is the activation that they wait for, if any.
   * With `endsActivation`, the last of them is a root's.
   */
  constructor(
    private readonly stack: CallStack,
    private readonly methods: readonly PendingMethod[],
    private previous: Level | undefined,
    private readonly endsActivation: boolean,
  ) {}

  get depth(): number {
    return this.methods[Math.min(this.next, this.methods.length - 1)].level.depth;
  }

  resume(value: unknown, threw: boolean): unknown {
    return this.finish({ threw, value });
  }

  /** Given an `outcome`, the innermost method's instruction has run already. */
  finish(outcome: Outcome | undefined): unknown {
    const { stack, methods } = this;
    if (outcome?.value === SUSPENDED) this.noteSuspension();
    for (;;) {
      if (outcome?.value === SUSPENDED) return stack.driver!.capture(this);
      const method: PendingMethod | undefined = methods[this.next++];
      const hasLeft = method === undefined ? this.endsActivation : method.level !== this.previous;
      if (outcome?.threw && hasLeft) outcome = this.leavePrevious(outcome.value);
      if (method === undefined) break;
      this.previous = method.level;
      stack.depth = method.level.depth + 1;
      outcome = this.run(method, outcome);
    }
    if (outcome!.threw) throw outcome!.value;
    return outcome!.value;
  }

  private run({ ir, registers, position }: PendingMethod, outcome: Outcome | undefined): Outcome {
    // A throw takes microseconds, and after a stack overflow each level of the guest comes here.
    if (outcome?.threw && ir.code[position].handler === NO_HANDLER) return outcome;
    const { driver } = this.stack;
    try {
      const value =
        outcome === undefined
          ? resumeAt(ir, registers, position, driver)
          : resumeAfter(ir, registers, position, outcome.threw, outcome.value, driver);
      return { threw: false, value };
    } catch (value) {
      return { threw: true, value };
    }
  }

  /** Does to an exception what `CallTarget.enter` does as it leaves an activation. */
  private leavePrevious(error: unknown): Outcome {
    const { previous } = this;
    if (previous === undefined) return { threw: true, value: error };
    try {
      return {
        threw: true,
        value: this.stack.translateError(error, previous.depth, previous.root),
      };
    } catch (overflow) {
      return { threw: true, value: overflow }; // A caller has more of the host's stack left.
    }
  }

  private noteSuspension(): void {
    this.methods.forEach(({ level }, index) => {
      if (index >= this.next && level !== this.methods[index - 1]?.level)
        level.root.noteSuspension();
    });
  }
}
