/** How the host makes the values of a loop's variables from what a launch has left. */
import { Refusal } from "perigord/ptx-offload/loops";
import { type Binding, Chosen, Deferred, Indirect, Optional, Uniform } from "./bindings";
import type { KernelBuilder } from "./builder";
import type { ValueId } from "./kernel";

export interface Results {
  readonly rows: number;
  /** For each output, the parts that threads left. */
  readonly outputs: readonly (readonly number[])[];
  /** The contents of an array of terms or records, and how many elements each owner has. */
  buffer(array: number): { readonly elements: Float64Array; readonly width: number };
}

/** Gives a variable's value after the launch. */
export type Update = (results: Results) => unknown;

/** Has the kernel `send` each number that a binding is made of, and puts those together again. */
export function transport<T>(
  builder: KernelBuilder,
  binding: Binding,
  send: (value: ValueId) => (from: T) => number,
): (from: T) => unknown {
  if (binding instanceof Uniform) return () => binding.value;
  if (binding instanceof Optional) {
    const [value, isNumber] = [send(binding.value), send(binding.isNumber)];
    return (from) => (isNumber(from) ? value(from) : binding.otherwise);
  }
  if (binding instanceof Chosen) {
    const { entries } = binding;
    const index = send(binding.index);
    return (from) => entries[Math.min(index(from), entries.length - 1)];
  }
  if (binding instanceof Deferred) {
    const inputs = binding.inputs.map((input) => transport(builder, input, send));
    return (from) => {
      const [type, ...args] = inputs.map((input) => input(from));
      return Reflect.construct(type as new () => unknown, args);
    };
  }
  if (binding instanceof Indirect) throw new Refusal("it keeps an object that an iteration makes");
  const number = send(binding);
  return builder.typeOf(binding) === "boolean" ? (from) => number(from) !== 0 : number;
}
