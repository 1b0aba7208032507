/**
 * Evaluates the invariant part of a loop on the host. The loop might never have reached a given
 * instruction, so nothing here runs code that could have an effect.
 */
import { contains, type Instruction, typeOfValue, withRange } from "perigord/compiler";
import { applyOperator } from "perigord/ir";
import { Refusal } from "perigord/ptx-offload/loops";
import { isHostStackOverflow, NumericArray } from "perigord/runtime/internal";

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

const UNSAFE = new Refusal("it would throw, or call a getter or a conversion");

export function evaluateOnHost(instruction: Instruction, inputs: unknown[]): unknown {
  try {
    return evaluate(instruction, inputs);
  } catch (error) {
    throw isHostStackOverflow(error) || error instanceof Refusal ? error : UNSAFE;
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
  if (object === null || object instanceof Elements || ArrayBuffer.isView(object)) throw UNSAFE;
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (property === undefined) continue;
    if (!("value" in property)) throw UNSAFE;
    const isStorage = object instanceof NumericArray && property.value === object.elements;
    return isStorage ? new Elements(object) : property.value;
  }
  return undefined;
}
