/**
 * Keeps the small arrays that an iteration makes for itself in its thread's own memory. Those are
 * numeric arrays, and objects that are used as lists of numbers:
 *
 *     t = new List                   slots = [NaN, NaN, ...]; length = 0
 *     append t 1 v                   slots[1] = v; length = 2
 *     load (load t "values") k       slots[min(k, length)], where NaN is a hole
 *
 * The host makes one real object of each kind, which answers all that the kernel does not change.
 */
import type { Instruction } from "perigord/compiler";
import { isAppend, makesNumericArray, Refusal } from "perigord/ptx-offload/loops";
import {
  DynamicObject,
  FIRST_INDICES,
  isInt,
  MIN_NUMBERS,
  type NumericArray,
} from "perigord/runtime/internal";
import { type Binding, constant, Indirect, Uniform } from "./bindings";
import { elementTypeOf, type KernelBuilder } from "./builder";
import { Elements, evaluateOnHost } from "./host-values";
import type { ValueId } from "./kernel";

const MAX_LENGTH = 256;

abstract class Local extends Indirect {
  constructor(readonly specimen: object) {
    super();
  }
}

class LocalObject extends Local {
  readonly fields = new Map<unknown, Binding>();

  constructor(
    specimen: object,
    /** Its fields may be set only in this stretch of straight code, so each has one value after it. */
    readonly stretch: number,
  ) {
    super(specimen);
  }
}

class LocalStorage extends Local {
  constructor(
    specimen: Elements,
    readonly slots: number,
    readonly length: Uniform,
  ) {
    super(specimen);
  }
}

/** The slot after its last element always holds a hole. */
class LocalList extends Local {
  constructor(
    readonly slots: number,
    /** An array of one element. */
    readonly length: number,
  ) {
    super([]);
  }
}

export class Scratch {
  private stretch = 0;

  constructor(private readonly builder: KernelBuilder) {}

  /** The specializer calls this at each branch and loop that the kernel keeps. */
  endStretch(): void {
    this.stretch++;
  }

  /** Gives nothing for an instruction that neither makes nor uses such an array. */
  translate(instruction: Instruction, inputs: Binding[]): Binding | undefined {
    const { operation } = instruction;
    if (operation === "array") return this.newList(inputs);
    if (operation === "new") return this.construct(instruction, inputs);
    const [object, key, value] = inputs;
    if (!inputs.some((input) => input instanceof Local)) return undefined;
    if (isAppend(instruction)) return this.append(inputs.slice(2));
    const name = key instanceof Uniform && typeof key.value === "string" ? key.value : undefined;
    if (object instanceof Local && operation === "test")
      return new Uniform(evaluateOnHost(instruction, [object.specimen]));
    if (/^[=!]==$/.test(instruction.operator ?? "") && inputs.some(isOlder))
      return new Uniform(instruction.operator === "!==");
    if (operation === "load" || operation === "store") {
      if (object instanceof LocalObject && name !== undefined)
        return this.field(instruction, object, name, value);
      const isLength = name === "length" && value === undefined;
      if (object instanceof LocalStorage)
        return isLength ? object.length : this.number(object, key, value);
      if (object instanceof LocalList)
        return isLength ? this.lengthOf(object) : this.item(object, key, value);
    }
    throw new Refusal("an array that an iteration makes is used for more than its numbers");
  }

  private construct(instruction: Instruction, inputs: Binding[]): Binding | undefined {
    const { builder } = this;
    const isNumeric = makesNumericArray(instruction);
    if (!inputs.every((input) => input instanceof Uniform)) {
      if (isNumeric) throw new Refusal("its iterations make arrays of different lengths");
      return undefined;
    }
    const [type, ...args] = inputs.map(({ value }) => value) as [new () => object, ...unknown[]];
    if (!isNumeric && !(type.prototype instanceof DynamicObject)) return undefined;
    if (isNumeric && !(isInt(args[0]) && args[0] >= 0 && args[0] <= MAX_LENGTH))
      throw new Refusal(`an iteration makes an array of more than ${MAX_LENGTH} elements`);
    const object = new LocalObject(Reflect.construct(type, args), this.stretch);
    if (isNumeric) {
      const array = object.specimen as NumericArray;
      const { length } = array;
      const slots = builder.declare({ kind: "scratch", element: elementTypeOf(array), length });
      for (let index = 0; index < length; index++)
        builder.element(slots, constant(index), constant(0));
      object.fields.set("elements", new LocalStorage(new Elements(array), slots, constant(length)));
    } else {
      const { values } = object.specimen as DynamicObject<unknown>;
      object.fields.set("values", this.newList(values.map((each) => new Uniform(each))));
    }
    return object;
  }

  private newList(items: readonly Binding[]): LocalList {
    const { builder } = this;
    if (items.length > MAX_LENGTH)
      throw new Refusal(`an iteration makes an array of more than ${MAX_LENGTH} elements`);
    const capacity = Math.max(items.length, MIN_NUMBERS) + 1;
    const list = new LocalList(
      builder.declare({ kind: "scratch", element: "f64", length: capacity }),
      builder.declare({ kind: "scratch", element: "s32", length: 1 }),
    );
    // The first indices can be stored to in any order, so they start as holes.
    for (let index = 0; index <= Math.max(items.length, FIRST_INDICES); index++) {
      const item = items[index] ?? new Uniform(undefined);
      builder.element(list.slots, constant(index), this.toSlot(item));
    }
    builder.element(list.length, constant(0), constant(items.length));
    return list;
  }

  private field(
    instruction: Instruction,
    object: LocalObject,
    name: string,
    value?: Binding,
  ): Binding {
    if (value === undefined)
      return (
        object.fields.get(name) ?? new Uniform(evaluateOnHost(instruction, [object.specimen, name]))
      );
    if (object.stretch !== this.stretch)
      throw new Refusal("it changes a field of an object that the iteration has made");
    object.fields.set(name, value);
    return value;
  }

  private number({ slots, length }: LocalStorage, index: Binding, value?: Binding): ValueId {
    this.builder.checkIndex(index, length);
    return this.builder.element(slots, index, value);
  }

  private lengthOf(list: LocalList): ValueId {
    return this.builder.element(list.length, constant(0));
  }

  private item(list: LocalList, index: Binding, value?: Binding): Binding {
    const { builder } = this;
    if (value !== undefined) {
      builder.checkIndex(index, this.lengthOf(list));
      return builder.element(list.slots, index, this.toSlot(value));
    }
    builder.check(builder.call(">=", index, constant(0)));
    const slot = builder.call("min", index, this.lengthOf(list));
    return builder.unlessHole(builder.element(list.slots, slot));
  }

  /** The runtime would put a number at any other index in a dictionary, or unbox the list. */
  private append([object, , otherStorage, index, value]: Binding[]): Binding {
    const { builder } = this;
    const list = object instanceof LocalObject && object.fields.get("values");
    const isPlain = otherStorage instanceof Uniform && otherStorage.value === undefined;
    if (!(list instanceof LocalList) || !isPlain)
      throw new Refusal("every iteration adds to a list");
    const length = this.lengthOf(list);
    builder.checkIndex(index, constant(MIN_NUMBERS));
    builder.check(builder.call("<=", index, builder.call("max", length, constant(FIRST_INDICES))));
    builder.element(list.slots, index, this.toSlot(builder.toValueOf("number", value)));
    const newLength = builder.call("max", length, builder.call("+", index, constant(1)));
    builder.element(list.slots, newLength, constant(NaN));
    builder.element(list.length, constant(0), newLength);
    return new Uniform(false);
  }

  private toSlot(item: Binding): Binding {
    const { builder } = this;
    if (item instanceof Uniform && item.value === undefined) return constant(NaN);
    if (builder.typeOf(item) !== "number")
      throw new Refusal("an iteration makes a list of something other than numbers");
    builder.check(builder.call("isNaN", item), false);
    return item;
  }
}

/** Whether a value comes from outside the iteration. A new object may start with a shared list. */
function isOlder(binding: Binding): boolean {
  return binding instanceof Uniform && !Array.isArray(binding.value);
}
