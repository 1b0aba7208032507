/**
 * Chooses the numbers that a kernel keeps in integer registers. All others are doubles, which is
 * always right. Integer arithmetic fails its thread on leaving the safe range, so it is used only
 * where the program treats the result as an integer: as a subscript, an operand of a bitwise
 * operator or of `Number.isSafeInteger`, or on the way to one of these.
 */
import { isInt } from "perigord/runtime";
import type { Kernel, Value, ValueId } from "./kernel";
import { OPERATIONS } from "./operations";

export function findIntegers(kernel: Kernel): Set<ValueId> {
  const { values, arrays } = kernel;
  const wanted = findWanted(kernel);
  const signed = findSignedZeros(kernel);
  const integers = new Set(values.keys());

  function canBeInteger(value: Value, id: ValueId): boolean {
    if (value.type !== "number") return false;
    const follows = wanted.has(id) && value.inputs.every((input) => integers.has(input));
    switch (value.kind) {
      case "counter":
        return true;
      case "literal":
        return isInt(value.value);
      case "scalar":
        return wanted.has(id) && value.range !== "float";
      case "phi":
        return follows;
      case "operation": {
        const { domain, makesNegativeZero } = OPERATIONS[value.name];
        if (domain !== "either") return domain === "int32";
        return follows && !(makesNegativeZero && signed.has(id));
      }
      default:
        return arrays[value.array].element === "s32";
    }
  }

  // Optimistic, so that the counter of an inner loop can justify itself.
  for (let size = Infinity; integers.size < size;) {
    size = integers.size;
    for (const id of integers) if (!canBeInteger(values[id], id)) integers.delete(id);
  }
  return integers;
}

function findWanted({ values, arrays }: Kernel): Set<ValueId> {
  const wanted = new Set(
    values.flatMap((value) => {
      if (value.kind === "load" || value.kind === "store") {
        return arrays[value.array].element === "s32" ? value.inputs : value.inputs[0];
      }
      if (value.kind !== "operation") return [];
      const needsIntegers =
        value.name === "isSafeInteger" || OPERATIONS[value.name].domain === "int32";
      return needsIntegers ? value.inputs : [];
    }),
  );
  for (const id of wanted) {
    const value = values[id];
    const passesOn =
      value.kind === "operation"
        ? OPERATIONS[value.name].domain === "either"
        : value.kind === "phi";
    if (passesOn) value.inputs.forEach((input) => wanted.add(input));
  }
  // Limits and lengths: scalars that are compared with integers.
  for (const { type, inputs } of values) {
    if (type !== "boolean" || !inputs.some((input) => wanted.has(input))) continue;
    for (const input of inputs) if (values[input].kind === "scalar") wanted.add(input);
  }
  return wanted;
}

/** The values with a use that can tell -0 from 0. */
function findSignedZeros({ values }: Kernel): Set<ValueId> {
  function ignoresSign(user: Value): boolean {
    if (user.kind !== "operation") return user.kind === "load";
    const { domain, result } = OPERATIONS[user.name];
    if (domain === "int32" || (domain === "either" && result === "boolean")) return true;
    const addend = values[user.inputs[1]];
    return user.name === "+" && addend.kind === "literal" && isInt(addend.value);
  }
  return new Set(values.flatMap((user) => (ignoresSign(user) ? [] : user.inputs)));
}
