/** What is known of whole numbers, which takes overflow and bounds checks out of the code. */
import type { Operand, Variable } from "../../graph/graph";
import {
  INT32,
  isWithin,
  magnitude,
  orderingOf,
  type Range,
  rangeOfResult,
  SAFE,
  towardZero,
} from "../../graph/ranges";
import { hasOnly, intersection, Kind, ofRange } from "../../graph/types";
import type { Operator } from "perigord/ir";
import type { State } from "../state/state";
import { isSameValue, type Value } from "../state/values";

export function rangeOf(state: State, value: Value): Range | undefined {
  const type = state.typeOf(value);
  return hasOnly(type, Kind.Number) ? type.range : undefined;
}

export function narrowRange(state: State, value: Value, range: Range): void {
  if (value.tag === "variable")
    state.narrow(value, intersection(state.typeOf(value), ofRange(range)));
}

/** The outcome of a comparison, if the operands' ranges decide it. */
export function foldComparison(
  state: State,
  operator: Operator,
  left: Value,
  right: Value,
): boolean | undefined {
  const a = rangeOf(state, left);
  const b = rangeOf(state, right);
  if (a === undefined || b === undefined) return undefined;
  if (operator === "===") {
    if (a.max < b.min || b.max < a.min) return false;
    return isTruncationOf(left, right) && isWithin(b, INT32) ? true : undefined;
  }
  return [true, false].find((outcome) => {
    const ordering = orderingOf(operator, outcome);
    const [low, high] = ordering?.isSwapped ? [b, a] : [a, b];
    return (
      ordering !== undefined && (ordering.gap === 1 ? low.max < high.min : low.max <= high.min)
    );
  });
}

function isTruncationOf(value: Value, of: Value): boolean {
  const definition = value.tag === "variable" ? value.definition : undefined;
  const [operand, mask] = definition?.operator === "|" ? definition.inputs : [];
  return operand === of && mask?.tag === "constant" && mask.value === 0;
}

export function learnOrder(
  state: State,
  operator: Operator | undefined,
  inputs: Operand[],
  holds: boolean,
): void {
  const ordering = orderingOf(operator, holds);
  if (ordering === undefined) return;
  const [low, high] = ordering.isSwapped ? inputs.toReversed() : inputs;
  const a = rangeOf(state, low);
  const b = rangeOf(state, high);
  if (!isWithin(a, SAFE) || !isWithin(b, SAFE)) return;
  narrowRange(state, low, { min: a!.min, max: b!.max - ordering.gap });
  narrowRange(state, high, { min: a!.min + ordering.gap, max: b!.max });
}

/** Records what follows for the result of an operator on two numbers. */
export function learnResult(
  state: State,
  result: Variable,
  operator: Operator,
  left: Value,
  right: Value,
): void {
  const range = rangeOfResult(operator, rangeOf(state, left), rangeOf(state, right));
  if (range !== undefined) narrowRange(state, result, range);
  learnFromDivision(state, result, operator, left, right);
}

/**
 * Two laws of truncating division: `a / b * b` lies between 0 and `a`, and `a` less that multiple is
 * the remainder. Adding 0, which only turns -0 into 0, leaves a multiple a multiple.
 */
function learnFromDivision(
  state: State,
  result: Variable,
  operator: Operator,
  left: Value,
  right: Value,
): void {
  const { divisions } = state.evaluation.facts;
  const division = divisions.get(operator === "-" ? right : left);
  if (division === undefined) return;
  const { dividend, divisor, isMultiple } = division;
  const isAddingZero = operator === "+" && right.tag === "constant" && right.value === 0;
  if (isMultiple ? isAddingZero : operator === "*" && isSameValue(right, divisor)) {
    narrowRange(state, result, towardZero(rangeOf(state, dividend) ?? SAFE));
    divisions.set(result, { ...division, isMultiple: true });
  } else if (isMultiple && operator === "-" && isSameValue(left, dividend)) {
    learnRemainder(state, result, dividend, divisor);
  }
}

export function learnQuotient(
  state: State,
  quotient: Value,
  dividend: Value,
  divisor: Value,
): void {
  const a = rangeOf(state, dividend) ?? SAFE;
  const b = rangeOf(state, divisor) ?? SAFE;
  const limit = b.min > 0 ? Math.ceil(magnitude(a) / b.min) : magnitude(a);
  narrowRange(state, quotient, towardZero(b.min >= 0 ? a : SAFE, limit));
  if (quotient.tag === "variable")
    state.evaluation.facts.divisions.set(quotient, { dividend, divisor, isMultiple: false });
}

export function learnRemainder(
  state: State,
  remainder: Value,
  dividend: Value,
  divisor: Value,
): void {
  const limit = magnitude(rangeOf(state, divisor) ?? SAFE) - 1;
  narrowRange(state, remainder, towardZero(rangeOf(state, dividend) ?? SAFE, limit));
}
