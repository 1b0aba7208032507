import { outcomesOf, type Result, type State } from "../state/state";
import { isChoice, type Value } from "../state/values";
import { split } from "./branches";

/**
 * Runs an operation that inspects its operands. If an operand is a choice, the path forks first, so
 * that the operand is the box on one side and the other value on the other.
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
