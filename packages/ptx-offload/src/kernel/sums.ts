/**
 * The two ways in which a kernel adds. Integers add up alike in any order, so each thread keeps a
 * part. Floats do not, so threads only compute the terms, and the host adds those in the guest's order.
 */
import type { Instruction } from "perigord/compiler";
import { MAX_SAFE } from "../builtins/ranges";
import { type Binding, constant, Uniform } from "./bindings";
import type { KernelBuilder } from "./builder";
import type { ValueId } from "./kernel";
import type { Update } from "./results";

/** An iteration's value for the sum starts as 0. */
export interface Sum {
  /** Translates a `+` or a `-`, whose input at `side` is the iteration's value so far. */
  add(instruction: Instruction, inputs: Binding[], side: number): Binding;
  finish(value: Binding): Update;
}

export class WholeSum implements Sum {
  constructor(
    private readonly builder: KernelBuilder,
    private readonly initial: number,
  ) {}

  add(instruction: Instruction, inputs: Binding[], side: number): Binding {
    const { builder } = this;
    const part = builder.translate(instruction, inputs);
    const allowance = this.allowance();
    // The part would not show a fraction that has been rounded away.
    builder.check(builder.call("isInteger", inputs[1 - side]));
    builder.check(builder.call("isSafeInteger", part));
    builder.check(builder.call("<=", part, new Uniform(allowance)), true, true);
    builder.check(builder.call(">=", part, new Uniform(0 - allowance)), true, true);
    return part;
  }

  finish(part: Binding): Update {
    const { builder } = this;
    const value = builder.toValue(part);
    const index = builder.kernel.outputs.push({ kind: "sum", value, accumulator: undefined }) - 1;
    return ({ outputs }) => outputs[index].reduce((sum, each) => sum + each, this.initial);
  }

  /**
   * How far from zero an iteration's part may ever be. If all stay within it, no partial sum leaves
   * the safe integers in any order, that of the guest's loop included.
   */
  private allowance(): number {
    const threads = this.builder.kernel.counts.reduce((product, count) => product * count);
    return Math.max(Math.floor((MAX_SAFE - Math.abs(this.initial)) / threads) - 1, 0);
  }
}

/** An iteration's value is the number of terms that it has stored. */
export class OrderedSum implements Sum {
  private readonly terms: number;

  constructor(
    private readonly builder: KernelBuilder,
    private readonly initial: number,
  ) {
    this.terms = this.declare();
  }

  add({ operator }: Instruction, inputs: Binding[], side: number): Binding {
    const { builder } = this;
    const [count, term] = [inputs[side], inputs[1 - side]];
    builder.element(this.terms, count, operator === "-" ? builder.call("negate", term) : term);
    if (count instanceof Uniform) return constant((count.value as number) + 1);
    return builder.call("toInt32", builder.call("+", count, constant(1)));
  }

  finish(count: Binding): Update {
    const { builder, terms, initial } = this;
    const counts = count instanceof Uniform ? undefined : this.declare();
    if (counts !== undefined) builder.element(counts, constant(0), count as ValueId);
    const fixed = count instanceof Uniform ? (count.value as number) : 0;
    const threadsPerRow = builder.kernel.counts.slice(1).reduce((all, each) => all * each, 1);
    return (results) => {
      const { elements, width } = results.buffer(terms);
      const lengths = counts === undefined ? undefined : results.buffer(counts).elements;
      return addInOrder(initial, elements, width, results.rows * threadsPerRow, lengths, fixed);
    };
  }

  private declare(): number {
    return this.builder.declare({ kind: "terms", element: "f64", length: 0 });
  }
}

function addInOrder(
  initial: number,
  terms: Float64Array,
  width: number,
  iterations: number,
  lengths: Float64Array | undefined,
  fixedLength: number,
): number {
  let sum = initial;
  for (let iteration = 0; iteration < iterations; iteration++) {
    const start = iteration * width;
    const end = start + (lengths === undefined ? fixedLength : lengths[iteration]);
    for (let index = start; index < end; index++) sum += terms[index];
  }
  return sum;
}
