/**
 * Evaluates the invariant part of a loop on the host. The loop might never have reached a given
 * instruction, so nothing here runs code that could have an effect.
 */
import { contains, type Instruction, typeOfValue, withRange } from "perigord/compiler";
import { applyOperator } from "perigord/ir";
import { Refusal } from "perigord/ptx-offload/loops";
import { DynamicObject, isHostStackOverflow, NumericArray } from "perigord/runtime/internal";

/** Stands for an array's storage, which may be on a device. */
export class Elements {
  constructor(readonly array: NumericArray) {}
}

const OPERATORS_ON_OBJECTS = new Set<unknown>(["===", "!==", "!", "typeof", "instanceof"]);

/** Builtins that look at an object without converting it. */
const INSPECTORS = new Set<unknown>([
  Object.is,
  Array.isArray,
  Number.isSafeInteger,
  Number.isInteger,
  Number.isFinite,
  Number.isNaN,
]);

const UNSAFE = new Refusal("it would raise an error, or run code of the host");

export function evaluateOnHost(instruction: Instruction, inputs: unknown[]): unknown {
  try {
    return evaluate(instruction, inputs);
  } catch (error) {
    throw isHostStackOverflow(error) || error instanceof Refusal ? error : UNSAFE;
  }
}

/** Stands for an entry on which an instruction cannot be evaluated. */
export const MISSING = Symbol("missing");

/** Evaluates an instruction with each of the entries in turn as its input at `position`. */
export function evaluateForEach(
  instruction: Instruction,
  inputs: unknown[],
  position: number,
  entries: readonly unknown[],
): unknown[] {
  const { operation } = instruction;
  const key = inputs[1] as PropertyKey;
  const results = new Array<unknown>(entries.length);
  // What holds for one object of the framework holds for all of its class, so those go quickly.
  let knownClass: unknown = MISSING;
  let knownResult: unknown;
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index] as Record<PropertyKey, unknown>;
    const isData =
      entry instanceof DynamicObject || entry instanceof NumericArray || Array.isArray(entry);
    if (isData && entry.constructor === knownClass) {
      results[index] = operation === "test" ? knownResult : asStorageOf(entry, entry[key as never]);
    } else if (entry instanceof Elements && operation === "load" && key === "length") {
      results[index] = entry.array.length;
    } else {
      results[index] = evaluateOrMiss(instruction, inputs.with(position, entry));
      const isPlain = operation === "test" || (operation === "load" && position === 0);
      if (!isData || !isPlain || results[index] === MISSING) continue;
      [knownClass, knownResult] = [entry.constructor, results[index]];
    }
  }
  return results;
}

function evaluateOrMiss(instruction: Instruction, inputs: unknown[]): unknown {
  try {
    return inputs.includes(MISSING) ? MISSING : evaluateOnHost(instruction, inputs);
  } catch (error) {
    if (error instanceof Refusal) return MISSING;
    throw error;
  }
}

function evaluate({ operation, operator, tested }: Instruction, inputs: unknown[]): unknown {
  const [first, ...rest] = inputs;
  if (operation === "load" && isPrimitive(rest[0])) return loadData(first, rest[0] as PropertyKey);
  if (operation === "test") {
    const value = first instanceof Elements ? first.array.elements : first;
    return contains(withRange(tested!, undefined), typeOfValue(value));
  }
  if (inputs.some((input) => input instanceof Elements)) throw UNSAFE;
  if (
    operation === "operator" &&
    (OPERATORS_ON_OBJECTS.has(operator) || inputs.every(isPrimitive))
  ) {
    return applyOperator(operator!, first, rest[0]);
  }
  if (operation === "builtin" && (INSPECTORS.has(first) || rest.every(isPrimitive))) {
    return (first as (...args: unknown[]) => unknown)(...rest);
  }
  throw UNSAFE;
}

function isPrimitive(value: unknown): boolean {
  return Object(value) !== value;
}

function loadData(object: unknown, key: PropertyKey): unknown {
  if (object instanceof Elements && key === "length") return object.array.length;
  // Another view could share its memory with an array that the loop writes.
  if (
    object === null ||
    object === undefined ||
    object instanceof Elements ||
    ArrayBuffer.isView(object)
  )
    throw UNSAFE;
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (property === undefined) continue;
    if (!("value" in property)) throw UNSAFE;
    return asStorageOf(object, property.value);
  }
  return undefined;
}

function asStorageOf(owner: unknown, value: unknown): unknown {
  return owner instanceof NumericArray && value === owner.elements ? new Elements(owner) : value;
}
