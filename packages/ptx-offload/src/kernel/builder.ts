/** Translates single instructions: on the host if all threads agree on them, or else into a kernel. */
import { type Instruction, Kind } from "perigord/compiler";
import { Refusal } from "perigord/ptx-offload/loops";
import { isInt, type NumericArray } from "perigord/runtime/internal";
import { builtinAt, type BuiltinId, builtinOf, standardId } from "../builtins/table";
import { Elements, evaluateOnHost } from "./host-values";
import type { ElementType, Kernel, Value, ValueId, ValueType } from "./kernel";

/** A value that all threads share. */
export class Uniform {
  /** Its place in the kernel, once that needs it. */
  id: ValueId | undefined = undefined;

  constructor(
    readonly value: unknown,
    readonly isConstant: boolean = false,
  ) {}
}

/** An object such as a box. The host makes it, if the last iteration leaves it in a variable. */
export class Deferred {
  constructor(readonly inputs: readonly Binding[]) {}
}

export type Binding = Uniform | Deferred | ValueId;

const WRAPPING = new Set(["~", "&", "|", "^", "<<", ">>", ">>>", "imul"].map(standardId));
const ELEMENT_TYPES: Record<string, ElementType | undefined> = {
  Float64Array: "f64",
  Float32Array: "f32",
  Int32Array: "s32",
};

export function constant(value: number): Uniform {
  return new Uniform(value, true);
}

export class KernelBuilder {
  readonly kernel: Kernel = { counts: [], values: [], blocks: [], arrays: [], outputs: [] };
  readonly scalars: number[] = [];
  readonly arrays: NumericArray[] = [];
  /** That of the block being built. */
  body: ValueId[] = [];
  private readonly literals = new Map<string, ValueId>();

  /** Throws a `Refusal` if no thread can get past the instruction. */
  translate(instruction: Instruction, inputs: Binding[]): Binding {
    const { operation, tested } = instruction;
    const [first, second] = inputs;
    if (operation === "new") return new Deferred(inputs);
    if (inputs.some((input) => input instanceof Deferred)) throw new Refusal("it allocates");
    const isUniform = inputs.every((input) => input instanceof Uniform);
    if (operation === "store") return this.access("store", inputs);
    if (operation === "load") {
      const isStorage = first instanceof Uniform && first.value instanceof Elements;
      if (!isUniform || (isStorage && this.typeOf(second) === "number")) {
        return this.access("load", inputs);
      }
    }
    if (operation === "array" || operation === "object") throw new Refusal("it allocates");
    if (isUniform)
      return new Uniform(
        evaluateOnHost(
          instruction,
          inputs.map(({ value }) => value),
        ),
      );
    if (operation === "test") {
      return new Uniform(
        (tested!.kinds & (this.typeOf(first) === "number" ? Kind.Number : Kind.Boolean)) !== 0,
      );
    }
    if (operation === "operator") return this.operator(instruction, inputs);
    const callee = (first as Uniform).value as { name: string };
    if (callee === Number && inputs.length === 2) return this.toValueOf("number", second);
    return this.apply(builtinOf(instruction), callee.name, inputs.slice(1));
  }

  call(name: string, ...inputs: Binding[]): ValueId {
    return this.apply(standardId(name), name, inputs);
  }

  check(condition: ValueId, expected: boolean = true, mayWait?: boolean): void {
    this.schedule({ kind: "check", type: "boolean", inputs: [condition], expected, mayWait });
  }

  truthOf(binding: Binding): ValueId {
    return this.typeOf(binding) === "boolean"
      ? this.toValue(binding)
      : this.call("isTruthy", binding);
  }

  define(value: Value): ValueId {
    return this.kernel.values.push(value) - 1;
  }

  typeOf(binding: Binding): string {
    if (binding instanceof Deferred) return "object";
    return binding instanceof Uniform ? typeof binding.value : this.kernel.values[binding].type;
  }

  toValueOf(type: ValueType, binding: Binding): ValueId {
    if (this.typeOf(binding) !== type) throw new Refusal("it mixes numbers with other values");
    return this.toValue(binding);
  }

  toValue(binding: Binding): ValueId {
    if (typeof binding === "number") return binding;
    const type = this.typeOf(binding);
    if (binding instanceof Deferred || (type !== "number" && type !== "boolean")) {
      throw new Refusal("it chooses among values that are no numbers");
    }
    return (binding.id ??= this.defineUniform(binding, type));
  }

  private defineUniform({ value, isConstant }: Uniform, type: ValueType): ValueId {
    if (isConstant || type === "boolean") {
      const text = Object.is(value, -0) ? "-0" : String(Number(value));
      const id =
        this.literals.get(type + text) ?? this.define({ kind: "literal", type, inputs: [], text });
      this.literals.set(type + text, id);
      return id;
    }
    const index = this.scalars.push(value as number) - 1;
    return this.define({
      kind: "scalar",
      type,
      inputs: [],
      index,
      whole: isInt(value) ? value : undefined,
    });
  }

  private operator(instruction: Instruction, inputs: Binding[]): Binding {
    const { operator } = instruction;
    const [first, second] = inputs;
    const [left, right] = inputs.map((input) => this.typeOf(input));
    if (operator === "typeof") return new Uniform(left);
    if (operator === "instanceof") return new Uniform(false);
    if (operator === "toNumber") return this.toValueOf("number", first);
    if (operator === "!") return this.call("!", this.truthOf(first));
    if (operator === "|" && second instanceof Uniform && second.isConstant && second.value === 0) {
      return this.call("toInt32", first);
    }
    if (operator === "===" || operator === "!==") {
      if (left !== right) return new Uniform(operator === "!==");
      if (left === "boolean") {
        const differs = this.call("differs", first, second);
        return operator === "!==" ? differs : this.call("!", differs);
      }
    }
    return this.apply(builtinOf(instruction), operator!, inputs);
  }

  private apply(builtin: BuiltinId | undefined, label: string, operands: Binding[]): ValueId {
    const overload = builtin === undefined ? undefined : builtinAt(builtin).overloads[0];
    if (builtin === undefined || overload?.parameters.length !== operands.length) {
      throw new Refusal(`kernels have no "${label}"`);
    }
    let inputs = operands.map((operand, index) =>
      this.toValueOf(overload.parameters[index] === "bool" ? "boolean" : "number", operand),
    );
    if (WRAPPING.has(builtin)) inputs = inputs.map((input) => this.call("toInt32", input));
    // A division whose fraction is dropped can be one of integers.
    const division = this.operandsOf("/", inputs[0]);
    if (division && builtin === standardId("trunc")) return this.call("quotient", ...division);
    if (division && builtin === standardId("toInt32"))
      inputs = [this.call("quotient", ...division)];
    const [times, divisor] = (builtin === standardId("-") && this.operandsOf("*", inputs[1])) || [];
    const quotient = this.operandsOf("quotient", times);
    if (quotient?.[0] === inputs[0] && quotient[1] === divisor)
      return this.call("leftover", ...quotient);
    const type = overload.result === "bool" ? "boolean" : "number";
    return this.schedule({ kind: "call", type, inputs, builtin });
  }

  private operandsOf(name: string, id: ValueId | undefined): ValueId[] | undefined {
    const value = id === undefined ? undefined : this.kernel.values[id];
    return value?.kind === "call" && value.builtin === standardId(name) ? value.inputs : undefined;
  }

  private access(kind: "load" | "store", [object, ...operands]: Binding[]): ValueId {
    const storage = object instanceof Uniform ? object.value : undefined;
    if (!(storage instanceof Elements)) {
      throw new Refusal("it indexes something other than a numeric array");
    }
    const { length, elements } = storage.array;
    const element = ELEMENT_TYPES[elements[Symbol.toStringTag]];
    if (element === undefined || length >= 2 ** 31) throw new Refusal("an array is too large");
    const inputs = operands.map((operand) => this.toValueOf("number", operand));
    if (!this.arrays.includes(storage.array)) {
      this.arrays.push(storage.array);
      this.kernel.arrays.push({ kind: "guest", element, length });
    }
    // Memory stays safe whether or not the language checked. If it did, these fold away.
    this.check(this.call(">=", inputs[0], constant(0)));
    this.check(this.call("<", inputs[0], new Uniform(length)));
    if (kind === "store" && element === "s32") inputs[1] = this.call("toInt32", inputs[1]);
    return this.schedule({
      kind,
      type: "number",
      inputs,
      array: this.arrays.indexOf(storage.array),
    });
  }

  private schedule(value: Value): ValueId {
    this.body.push(this.define(value));
    return this.body.at(-1)!;
  }
}
