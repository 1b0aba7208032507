/** Translates single instructions: on the host if all threads agree on them, or else into a kernel. */
import { type GuestOrigin, type Instruction, Kind } from "perigord/compiler";
import { Refusal } from "perigord/ptx-offload/loops";
import { isInt, type NumericArray } from "perigord/runtime/internal";
import { builtinAt, type BuiltinId, builtinOf, standardId } from "../builtins/table";
import { type Binding, constant, Deferred, Indirect, Optional, Uniform } from "./bindings";
import { Elements, evaluateOnHost } from "./host-values";
import type { ElementType, Kernel, KernelArray, Value, ValueId, ValueType } from "./kernel";
import { placeOf } from "./matrix";

const WRAPPING = new Set(["~", "&", "|", "^", "<<", ">>", ">>>", "imul"].map(standardId));
const ELEMENT_TYPES: Record<string, ElementType> = {
  Float64Array: "f64",
  Float32Array: "f32",
  Int32Array: "s32",
};

export function elementTypeOf({ elements }: NumericArray): ElementType {
  return ELEMENT_TYPES[elements[Symbol.toStringTag]];
}

export class KernelBuilder {
  readonly kernel: Kernel = { counts: [], values: [], blocks: [], arrays: [], outputs: [] };
  readonly scalars: number[] = [];
  readonly arrays: NumericArray[] = [];
  /** For each value, the guest's code that it is for. */
  readonly origins: (GuestOrigin | undefined)[] = [];
  /** The body of the block that is being built. */
  body: ValueId[] = [];
  /** The origin of the instruction that is being translated. */
  origin: GuestOrigin | undefined = undefined;
  /** Where in `kernel.arrays` each of the guest's arrays is. */
  private readonly places = new Map<NumericArray, number>();
  private readonly literals = new Map<string, ValueId>();

  /** Throws a `Refusal` if no thread can get past the instruction. */
  translate(instruction: Instruction, operands: Binding[]): Binding {
    const { operation, tested } = instruction;
    if (operation === "new") return new Deferred(operands);
    if (operands.some((input) => input instanceof Indirect)) throw new Refusal("it allocates");
    const question = this.askOptional(instruction, operands);
    if (question !== undefined) return question;
    const inputs = operands.map((each) => (each instanceof Optional ? this.toValue(each) : each));
    const [first, second] = inputs;
    if (operation === "call") throw new Refusal("every iteration adds to a list");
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
    const callee = (first as Uniform).value;
    if (callee === Number && inputs.length === 2) return this.toValueOf("number", second);
    return this.apply(builtinOf(instruction), inputs.slice(1));
  }

  call(name: string, ...inputs: Binding[]): ValueId {
    return this.apply(standardId(name), inputs);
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
    this.origins.push(this.origin);
    return this.kernel.values.push(value) - 1;
  }

  /** Gives the array's place in the kernel. */
  declare(array: KernelArray): number {
    return this.kernel.arrays.push(array) - 1;
  }

  /** Gives the place in the kernel of an array that all threads share. */
  share(array: NumericArray): number {
    const { length } = array;
    if (length >= 2 ** 31) throw new Refusal("an array is too large");
    if (!this.places.has(array)) {
      this.arrays.push(array);
      this.places.set(
        array,
        this.declare({ kind: "guest", element: elementTypeOf(array), length }),
      );
    }
    return this.places.get(array)!;
  }

  /** Memory stays safe whether or not the language checked. If it did, these fold away. */
  checkIndex(index: Binding, length: Binding): void {
    this.check(this.call(">=", index, constant(0)));
    this.check(this.call("<", index, length));
  }

  /** Loads an element or, given a value, stores it. The index must be known to be in bounds. */
  element(array: number, index: Binding, value?: Binding): ValueId {
    const inputs = [this.toValueOf("number", index)];
    if (value === undefined) return this.schedule({ kind: "load", type: "number", inputs, array });
    const wraps = this.kernel.arrays[array].element === "s32";
    inputs.push(wraps ? this.call("toInt32", value) : this.toValueOf("number", value));
    return this.schedule({ kind: "store", type: "number", inputs, array });
  }

  /** Reads a number in which NaN stands for `undefined`. */
  unlessHole(value: ValueId): Optional {
    return new Optional(value, this.call("!", this.call("isNaN", value)), undefined);
  }

  /** Gives the kernel, with the guest's arrays before all others. */
  finish(): { kernel: Kernel; renumber: (array: number) => number } {
    const { arrays, values } = this.kernel;
    const order = [...new Set([...this.places.values(), ...arrays.keys()])];
    const renumber = (array: number): number => order.indexOf(array);
    const kernel = {
      ...this.kernel,
      arrays: order.map((array) => arrays[array]),
      values: values.map((each) =>
        "array" in each ? { ...each, array: renumber(each.array) } : each,
      ),
    };
    return { kernel, renumber };
  }

  typeOf(binding: Binding): string {
    if (binding instanceof Indirect) return "object";
    if (binding instanceof Optional) return "number";
    return binding instanceof Uniform ? typeof binding.value : this.kernel.values[binding].type;
  }

  toValueOf(type: ValueType, binding: Binding): ValueId {
    if (this.typeOf(binding) !== type) throw new Refusal("it mixes numbers with other values");
    return this.toValue(binding);
  }

  toValue(binding: Binding): ValueId {
    if (typeof binding === "number") return binding;
    if (binding instanceof Optional) {
      this.check(binding.isNumber);
      return binding.value;
    }
    const type = this.typeOf(binding);
    if (binding instanceof Indirect || (type !== "number" && type !== "boolean")) {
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

  /** Answers a test that tells an optional number from what it may be instead. */
  private askOptional(instruction: Instruction, inputs: Binding[]): Binding | undefined {
    const subject = inputs.find((input) => input instanceof Optional);
    const isNoNumber = (input: Binding): boolean =>
      input === subject || (input instanceof Uniform && typeof input.value !== "number");
    const asks = instruction.operation === "test" || /^[=!]==$/.test(instruction.operator ?? "");
    const isAlone = inputs.filter((input) => input === subject).length === 1;
    if (subject === undefined || !asks || !isAlone || !inputs.every(isNoNumber)) return undefined;
    const [ifNumber, ifNot] = [0, subject.otherwise].map((sample) =>
      evaluateOnHost(
        instruction,
        inputs.map((input) => (input instanceof Uniform ? input.value : sample)),
      ),
    );
    if (ifNumber === ifNot) return new Uniform(ifNumber);
    return ifNumber ? subject.isNumber : this.call("!", subject.isNumber);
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
    return this.apply(builtinOf(instruction), inputs);
  }

  private apply(builtin: BuiltinId | undefined, operands: Binding[]): ValueId {
    const overload = builtin === undefined ? undefined : builtinAt(builtin).overloads[0];
    if (builtin === undefined || overload?.parameters.length !== operands.length) {
      throw new Refusal("it uses an operation that kernels lack");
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

  private access(kind: "load" | "store", [object, index, value]: Binding[]): ValueId {
    const storage = object instanceof Uniform ? object.value : undefined;
    if (!(storage instanceof Elements)) {
      const verb = kind === "load" ? "indexes" : "writes to";
      throw new Refusal(`it ${verb} something other than a numeric array`);
    }
    const { array, offset } = placeOf(storage.array);
    this.checkIndex(index, new Uniform(storage.array.length));
    if (array === storage.array) return this.element(this.share(array), index, value);
    this.check(this.call("isInteger", index));
    return this.element(this.share(array), this.call("+", index, new Uniform(offset)), value);
  }

  private schedule(value: Value): ValueId {
    this.body.push(this.define(value));
    return this.body.at(-1)!;
  }
}
