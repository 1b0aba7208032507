/** The one table of builtins: the standard records, and then those that languages have added. */
import type { Instruction } from "perigord/compiler";
import {
  addedBuiltins,
  checkBuiltin,
  type Overload,
  type ScalarType,
} from "perigord/runtime/internal";
import { FUNCTIONS } from "./functions";
import { OPERATORS } from "./operators";
import { isWhole, isWithin, type Range, WHOLE_TYPE } from "./ranges";
import type { KernelBuiltin } from "./record";

/** A place in the table. Records are only ever appended, so it lasts. */
export type BuiltinId = number;

export const STANDARD_BUILTINS: readonly KernelBuiltin[] = [...OPERATORS, ...FUNCTIONS];
STANDARD_BUILTINS.forEach(checkBuiltin);

const table = [...STANDARD_BUILTINS];
const byName = new Map(table.map(({ name }, id) => [name, id]));
const byCallee = new Map<unknown, BuiltinId>(
  table.map(({ operator, host }, id) => [operator ?? host, id]),
);

export function allBuiltins(): readonly KernelBuiltin[] {
  for (const builtin of addedBuiltins()) {
    if (!byCallee.has(builtin.host)) byCallee.set(builtin.host, table.push(builtin) - 1);
  }
  return table;
}

export function builtinAt(id: BuiltinId): KernelBuiltin {
  return table[id];
}

export function standardId(name: string): BuiltinId {
  return byName.get(name)!;
}

/** The record for an `operator` or `builtin` instruction, if there is one. */
export function builtinOf({ operator, inputs: [callee] }: Instruction): BuiltinId | undefined {
  const key = operator ?? (callee.tag === "constant" ? callee.value : undefined);
  if (!byCallee.has(key)) allBuiltins();
  return byCallee.get(key);
}

/** What a call gives. Bounds beyond the safe integers are those of a result that may be rounded. */
export function rangeOfCall(builtin: KernelBuiltin, operands: readonly Range[]): Range {
  if (builtin.range && operands.every(isWhole)) return builtin.range(operands[0], operands[1]);
  return WHOLE_TYPE[chooseOverload(builtin, operands).result];
}

/** The first overload with room for the operands and the result. Failing that, the last. */
export function chooseOverload(
  { overloads }: KernelBuiltin,
  operands: readonly Range[],
  result?: Range,
): Overload {
  const holds = (type: ScalarType, range: Range | undefined): boolean =>
    range === undefined || isWithin(range, WHOLE_TYPE[type]);
  const fits = (overload: Overload): boolean =>
    holds(overload.result, result) &&
    overload.parameters.every((type, index) => holds(type, operands[index]));
  return overloads.find(fits) ?? overloads.at(-1)!;
}
