/** The variables of the outermost loop: what a thread starts with, and what the launch leaves. */
import { Refusal, type Role } from "perigord/ptx-offload/loops";
import { isInt } from "perigord/runtime/internal";
import { MAX_SAFE } from "../builtins/ranges";
import { type Binding, constant, Deferred, type KernelBuilder, Uniform } from "./builder";
import type { OutputKind, ValueId } from "./kernel";

/** Gives a variable's value after some rows, from what the threads left in each output. */
export type Update = (rows: number, outputs: readonly (readonly number[])[]) => unknown;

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
      if (!isInt(initial)) throw new Refusal("it adds up something other than small integers");
      return constant(0);
    case "min":
    case "max": {
      const isAmbiguous = Number.isNaN(initial) || Object.is(initial, -0);
      if (isAmbiguous && role.picks.length > 0) throw new Refusal("a search starts from NaN or -0");
      const inputs = [builder.toValueOf("number", new Uniform(initial))];
      return builder.define({ kind: "accumulator", type: "number", inputs });
    }
    case "reset":
      if (Object.is(initial, role.value)) return new Uniform(initial);
      throw new Refusal("a variable carries a value to the next iteration");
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

  function last(binding: Binding): Update {
    if (binding instanceof Uniform) return () => binding.value;
    if (binding instanceof Deferred) {
      const inputs = binding.inputs.map(last);
      return (rows, outputs) => {
        const [type, ...args] = inputs.map((input) => input(rows, outputs));
        return Reflect.construct(type as new () => unknown, args);
      };
    }
    const index = output("last", binding);
    const convert = builder.typeOf(binding) === "boolean" ? Boolean : Number;
    return (_, outputs) => convert(outputs[index][0]);
  }

  switch (role.kind) {
    case "counter":
      return (rows) => (initial as number) + rows * role.step;
    case "sum": {
      const index = output("sum", next);
      return (_, outputs) => outputs[index].reduce((sum, part) => sum + part, initial as number);
    }
    case "min":
    case "max": {
      const index = output(role.kind, next, entered as ValueId);
      return (_, outputs) => Math[role.kind as "min" | "max"](initial as number, ...outputs[index]);
    }
    case "last":
      return last(next);
    default:
      return () => initial;
  }
}

/**
 * How far from zero a thread's part of a sum may ever be. If all stay within it, no partial sum
 * leaves the safe integers in any order, that of the guest's loop included.
 */
export function allowanceOf(initial: number, counts: readonly number[]): number {
  const threads = counts.reduce((product, count) => product * count);
  return Math.max(Math.floor((MAX_SAFE - Math.abs(initial)) / threads) - 1, 0);
}
