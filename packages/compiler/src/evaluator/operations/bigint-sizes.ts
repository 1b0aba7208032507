/**
 * Bounds on the size of bigints. Arithmetic on bigints throws when a result outgrows the host, so it
 * may be dropped or moved only if its result is known to be small. Sizes start from constants, from
 * ints, and from the speculation that any other operand fits in a machine word:
 *
 *     v2 = v1 >= 0n;  v3 = v1 < 2n ** 64n;  or exit          v1 has 64 bits
 *     v4 = v1 * 31n                                           v4 has 69, and cannot throw
 */
import type { Operator } from "perigord/ir";
import { intToBigInt } from "perigord/runtime/internal";
import { Constant, type Operand } from "../../graph/graph";
import { BOOLEAN } from "../../graph/types";
import type { State } from "../state/state";
import { speculate } from "./branches";

export const WORD_BITS = 64;
export const INT_BITS = 53;
/** Far below the limit of any JavaScript engine. */
const MAX_BITS = 4096;
const MAX_CONSTANT = 1n << BigInt(MAX_BITS);
const ZERO = new Constant(0n);
const WORD_LIMIT = new Constant(1n << BigInt(WORD_BITS));

/** The safe integer that a bigint is known to equal. */
export function intOf(value: Operand): Operand | undefined {
  if (value.tag === "constant") {
    const number = Number(value.value);
    return Number.isSafeInteger(number) ? new Constant(number) : undefined;
  }
  const [callee, number] = value.definition?.operation === "builtin" ? value.definition.inputs : [];
  return callee?.tag === "constant" && callee.value === intToBigInt ? number : undefined;
}

/** A number of bits that the magnitude of a bigint fits in, if one is known without a test. */
export function knownSize(state: State, value: Operand): number | undefined {
  if (value.tag === "variable") {
    return intOf(value) ? INT_BITS : state.evaluation.facts.bigIntSizes.get(value);
  }
  const constant = value.value as bigint;
  const magnitude = constant < 0n ? -constant : constant;
  return magnitude < MAX_CONSTANT ? magnitude.toString(2).length : undefined;
}

export function recordSize(state: State, value: Operand, bits: number | undefined): Operand {
  if (value.tag === "variable" && bits !== undefined) {
    state.evaluation.facts.bigIntSizes.set(value, bits);
  }
  return value;
}

export function isNatural(state: State, value: Operand): Operand {
  return state.compute(">=", [value, ZERO], BOOLEAN);
}

/** The size of an operator's result, if the operator is sure not to throw. */
export function sizeOfResult(
  state: State,
  operator: Operator,
  [left, right = left]: readonly Operand[],
): number | undefined {
  const isShift = operator === "<<" || operator === ">>";
  const shift = right.tag === "constant" ? Number(right.value) : -1;
  if (operator === "**" || (isShift && shift < 0)) return undefined;
  const a = speculateOnSize(state, left);
  const b = a === undefined ? undefined : speculateOnSize(state, right);
  if (a === undefined || b === undefined) return undefined;
  let bits = Math.max(a, b) + 1;
  if (operator === "*") bits = a + b;
  else if (isShift) bits = operator === "<<" ? a + shift : a + 1;
  return bits <= MAX_BITS ? bits : undefined;
}

/** The size of a quotient or a remainder, if it is known. Neither is larger than the dividend. */
export function sizeOfDivision(
  state: State,
  operator: "/" | "%",
  dividend: Operand,
  divisor: Operand,
): number | undefined {
  const [a, b] = [knownSize(state, dividend), knownSize(state, divisor)];
  if (operator === "%") return b ?? a;
  const isDivisorKnown = divisor.tag === "constant" && b !== undefined;
  return a !== undefined && isDivisorKnown ? Math.max(0, a - b + 1) : a;
}

/** One failure ends this speculation for the whole unit, so that it costs one compilation. */
function speculateOnSize(state: State, value: Operand): number | undefined {
  const known = knownSize(state, value);
  if (known !== undefined || value.tag === "constant") return known;
  const holds = (condition: () => Operand): boolean =>
    speculate(state, state.evaluation.code.unit, "bigints fit in a word", condition);
  const fits =
    holds(() => isNatural(state, value)) &&
    holds(() => state.compute("<", [value, WORD_LIMIT], BOOLEAN));
  return fits ? WORD_BITS : undefined;
}
