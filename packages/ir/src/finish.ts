import { resumeAfter, resumeAt } from "./evaluator";
import { type IrFunction, NO_HANDLER } from "./instructions";

/** How an instruction or a method has ended. */
export interface Outcome {
  readonly threw: boolean;
  readonly value: unknown;
}

/**
 * Runs to its end a method that compiled code had inlined, and has left at `position`. Given an
 * `outcome`, such as that of the method inside this one, the instruction there has run already.
 */
export function finishMethod(
  ir: IrFunction,
  registers: unknown[],
  position: number,
  outcome: Outcome | undefined,
): Outcome {
  // A throw takes microseconds, and after a stack overflow each level of the guest comes here.
  if (outcome?.threw && ir.code[position].handler === NO_HANDLER) return outcome;
  try {
    const value =
      outcome === undefined
        ? resumeAt(ir, registers, position)
        : resumeAfter(ir, registers, position, outcome.threw, outcome.value);
    return { threw: false, value };
  } catch (value) {
    return { threw: true, value };
  }
}
