/**
 * A step of a guest under limits is one instruction, `call Meter.step`, with a branch to an exit.
 * The offloader reads it in that form, and `lowerSteps` then makes it arithmetic.
 */
import { Meter } from "perigord/runtime/internal";
import type { Instruction } from "./graph";

export function isStep({ operation, inputs: [callee] }: Instruction): boolean {
  return operation === "call" && callee.tag === "constant" && callee.value === Meter.prototype.step;
}
