/** The variables of the outermost loop: what a thread starts with, and what the launch leaves. */
import { Refusal, type Role } from "perigord/ptx-offload/loops";
import { isInt } from "perigord/runtime/internal";
import { type Binding, constant, Indirect, Uniform } from "./bindings";
import type { KernelBuilder } from "./builder";
import type { OutputKind, ValueId } from "./kernel";
import { type Results, transport, type Update } from "./results";

/** Stands for a companion's old value, which no iteration reads. */
export const UNREAD = new (class extends Indirect {})();

/** One iteration on the CPU usually ends this, by clearing what an inner loop had left in a local. */
export class Unsettled extends Refusal {}

/** A counter's value in the thread at `index`. */
export function counterAt(
  builder: KernelBuilder,
  start: Binding,
  step: number,
  index: ValueId,
): ValueId {
  if (!(start instanceof Uniform && isInt(start.value)))
    throw new Refusal("a counter is no integer");
  const distance =
    Math.abs(step) === 1 ? index : builder.call("*", index, constant(Math.abs(step)));
  return builder.call(step > 0 ? "+" : "-", start, distance);
}

export function checkCounter(start: unknown, step: number, count: number): void {
  const isSmall = (value: number): boolean => (value | 0) === value;
  if (
    !isInt(start) ||
    !isSmall(start) ||
    !isSmall(start + step * count) ||
    !isSmall(step * count)
  ) {
    throw new Refusal("a counter is not a 32-bit integer");
  }
}

export function enter(builder: KernelBuilder, role: Role, initial: unknown, row: ValueId): Binding {
  switch (role.kind) {
    case "counter":
      checkCounter(initial, role.step, builder.kernel.counts[0]);
      return counterAt(builder, new Uniform(initial), role.step, row);
    case "sum":
      return constant(0);
    case "companion":
      return UNREAD;
    case "min":
    case "max": {
      const isAmbiguous = Number.isNaN(initial) || Object.is(initial, -0);
      if (isAmbiguous && role.picks.length > 0) throw new Refusal("a search starts from NaN or -0");
      const inputs = [builder.toValueOf("number", new Uniform(initial))];
      return builder.define({ kind: "accumulator", type: "number", inputs });
    }
    case "reset":
      if (Object.is(initial, role.value)) return new Uniform(initial);
      throw new Unsettled("only some iterations set a variable", role.origin);
    default:
      return new Uniform(initial);
  }
}

/** `entered` is what `enter` gave, and `next` what the iteration ends with. */
export function leave(
  builder: KernelBuilder,
  role: Role,
  initial: unknown,
  entered: Binding,
  next: Binding,
): Update {
  const output = (kind: OutputKind, binding: Binding, accumulator?: ValueId): number =>
    builder.kernel.outputs.push({ kind, value: builder.toValue(binding), accumulator }) - 1;

  switch (role.kind) {
    case "counter":
      return ({ rows }) => (initial as number) + rows * role.step;
    case "min":
    case "max": {
      const index = output(role.kind, next, entered as ValueId);
      const choose = Math[role.kind];
      return ({ outputs }) => choose(initial as number, ...outputs[index]);
    }
    case "last":
      return transport<Results>(builder, next, (value) => {
        const index = output("last", value);
        return ({ outputs }) => Number(outputs[index][0]);
      });
    default:
      return () => initial;
  }
}
