import {
  type Constant,
  type ControlFlow,
  type Loop,
  type Operand,
  Variable,
} from "perigord/compiler";
import { isInt } from "perigord/runtime";

/** Where values come from within one iteration. */
export class DataFlow {
  private readonly sources = new Map<Variable, Operand[]>();
  private readonly offsets = new Map<Variable, number | undefined>();

  constructor({ header, blocks }: Loop, flow: ControlFlow) {
    for (const block of blocks) {
      for (const { result, inputs } of block.instructions) this.sources.set(result, inputs);
      if (block === header) continue;
      block.parameters.forEach((parameter, index) => {
        const inputs = flow.predecessors(block).map((from) => from.terminator.inputs[index]);
        this.sources.set(parameter, inputs);
      });
    }
  }

  /** The variables among `roots`, and all that they are computed from. */
  slice(roots: readonly Operand[]): Set<Variable> {
    const slice = new Set(roots.filter((root) => root instanceof Variable));
    for (const variable of slice) {
      for (const source of this.sources.get(variable) ?? []) {
        if (source instanceof Variable) slice.add(source);
      }
    }
    return slice;
  }

  /** The constant, if on every path `value` is either that one constant or `parameter`. */
  resetValue(value: Operand, parameter: Variable): Constant | undefined {
    const choices = new Set([value]);
    const constants: Constant[] = [];
    for (const choice of choices) {
      if (choice === parameter) continue;
      if (choice.tag === "constant") constants.push(choice);
      else if (choice.definition !== undefined || !this.sources.has(choice)) return undefined;
      else this.sources.get(choice)!.forEach((source) => choices.add(source));
    }
    const [first] = constants;
    return constants.every((other) => Object.is(other.value, first.value)) ? first : undefined;
  }

  /** The constant `c`, if `value` is `counter + c` on every path. */
  offset(value: Operand, counter: Variable): number | undefined {
    if (value === counter) return 0;
    if (!(value instanceof Variable) || !this.sources.has(value)) return undefined;
    if (!this.offsets.has(value)) {
      this.offsets.set(value, undefined); // The answer for a cycle through an inner loop.
      this.offsets.set(value, this.computeOffset(value, counter));
    }
    return this.offsets.get(value);
  }

  private computeOffset(value: Variable, counter: Variable): number | undefined {
    const inputs = this.sources.get(value)!;
    if (value.definition === undefined) {
      const offsets = inputs.map((input) => this.offset(input, counter));
      return offsets.every((offset) => offset === offsets[0]) ? offsets[0] : undefined;
    }
    const { operator } = value.definition;
    if (operator !== "+" && operator !== "-") return undefined;
    const isSwapped = operator === "+" && inputs[0].tag === "constant";
    const [base, addend] = isSwapped ? [inputs[1], inputs[0]] : inputs;
    if (addend.tag !== "constant" || !isInt(addend.value)) return undefined;
    const offset = this.offset(base, counter);
    if (offset === undefined) return undefined;
    return operator === "+" ? offset + addend.value : offset - addend.value;
  }
}
