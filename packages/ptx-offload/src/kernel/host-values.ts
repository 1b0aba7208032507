/**
 * Evaluates the invariant part of a loop on the host. The loop might never have reached a given
 * instruction, so nothing here throws, or runs code that could have an effect.
 */
import { applyOperator, contains, type Instruction, typeOfValue } from "perigord/compiler";
import { isHostStackOverflow } from "perigord/runtime";
import type { ElementType } from "./kernel";

/** The instruction would throw, or call a getter or a conversion method. */
export const UNSAFE = Symbol("unsafe");

const OPERATORS_ON_OBJECTS = new Set<unknown>(["===", "!==", "!", "typeof", "instanceof"]);

export function elementTypeOf(value: unknown): ElementType | undefined {
  if (value instanceof Float64Array) return "f64";
  if (value instanceof Float32Array) return "f32";
  return value instanceof Int32Array ? "s32" : undefined;
}

export function evaluateOnHost(instruction: Instruction, inputs: unknown[]): unknown {
  try {
    return evaluate(instruction, inputs);
  } catch (error) {
    if (isHostStackOverflow(error)) throw error;
    return UNSAFE;
  }
}

function evaluate({ operation, operator, tested }: Instruction, inputs: unknown[]): unknown {
  const [first, ...rest] = inputs;
  switch (operation) {
    case "test":
      return contains(tested!, typeOfValue(first));
    case "load":
      return isPrimitive(rest[0]) ? loadData(first, rest[0] as PropertyKey) : UNSAFE;
    case "operator":
      if (!OPERATORS_ON_OBJECTS.has(operator) && !inputs.every(isPrimitive)) return UNSAFE;
      return applyOperator(operator!, first, rest[0]);
    case "builtin":
      if (!rest.every(isPrimitive) && !INSPECTORS.has(first)) return UNSAFE;
      return (first as (...args: unknown[]) => unknown)(...rest);
    default:
      return UNSAFE;
  }
}

/** Builtins that look at an object without converting it. */
const INSPECTORS = new Set<unknown>([
  Object.is,
  Array.isArray,
  Number.isSafeInteger,
  Number.isInteger,
  Number.isFinite,
  Number.isNaN,
]);

function isPrimitive(value: unknown): boolean {
  return Object(value) !== value;
}

function loadData(object: unknown, key: PropertyKey): unknown {
  if (key === "length" && elementTypeOf(object)) return (object as Float64Array).length;
  if (object === null) return UNSAFE;
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (property !== undefined) return "value" in property ? property.value : UNSAFE;
  }
  return undefined;
}
