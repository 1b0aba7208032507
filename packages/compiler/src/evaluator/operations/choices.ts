import { outcomesOf, type Result, type State } from "../state/state";
import { isChoice, type Value } from "../state/values";
import { split } from "./branches";

/**
 * Runs an operation that looks at its operands. For one that may or may not be a box, the path
 * forks first, and on each side the operand is one or the other.
 */
export function onEachChoice(
  state: State,
  given: readonly Value[],
  operation: (state: State, operands: readonly Value[]) => Result,
): Result {
  const operands = given.map((operand) => state.simplify(operand));
  const flag = operands.find(isChoice)?.fields[1];
  if (flag?.tag !== "variable") return operation(state, operands);
  return [state, split(state, flag)].flatMap((side) =>
    outcomesOf(side, onEachChoice(side, operands, operation)),
  );
}
