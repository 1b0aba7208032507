/** Moves work off the fast path and into the exits. */
import { ControlFlow } from "../graph/control-flow";
import type { Block, Graph, Operand, Variable } from "../graph/graph";
import { BIGINT } from "../graph/types";

/**
 * Gives each path into a shared exit its own copy. As a merge the exit would need a label around
 * all the code up to its last use, and the labels of a long function would nest without end.
 */
export function unshareExits(flow: ControlFlow): void {
  for (const block of flow.order.toReversed()) {
    const { terminator } = block;
    if (terminator.kind !== "jump") continue;
    const { instructions, parameters, terminator: exit } = terminator.target;
    if (exit.kind !== "exit" || instructions.length > 0) continue;
    const passed = (input: Operand): Operand =>
      terminator.inputs[parameters.indexOf(input as Variable)] ?? input;
    block.terminator = { ...exit, inputs: exit.inputs.map(passed) };
  }
}

/**
 * Moves into the exits each bigint and each builtin's result that only exits need. V8 would compute
 * these on the fast path.
 */
export function sinkCostlyValues(graph: Graph, flow: ControlFlow): void {
  const movable = new Set<Operand>();
  for (const { instructions } of flow.order) {
    for (const { result, effect, operation } of instructions) {
      if (effect === "none" && (result.type === BIGINT || operation === "builtin"))
        movable.add(result);
    }
  }
  if (movable.size === 0) return;

  pinLongChains(flow, movable);
  // Going backwards meets each use before its definition, so a value that must stay also keeps its
  // inputs in place.
  const pin = (operand: Operand): boolean => movable.delete(operand);
  for (const { instructions, terminator } of flow.order.toReversed()) {
    if (terminator.kind !== "exit") terminator.inputs.forEach(pin);
    for (const { result, inputs } of instructions.toReversed())
      if (!movable.has(result)) inputs.forEach(pin);
  }

  const copyInto = (block: Block, operand: Operand): Operand => {
    if (!movable.has(operand)) return operand;
    const { operation, inputs, operator } = (operand as Variable).definition!;
    return graph.append(
      block,
      operation,
      inputs.map((input) => copyInto(block, input)),
      operand.type,
      "none",
      operator,
    );
  };
  for (const block of flow.order) {
    const { terminator } = block;
    if (terminator.kind === "exit")
      terminator.inputs = terminator.inputs.map((input) => copyInto(block, input));
  }
}

const MAX_COPIED_OPERATIONS = 12;

function pinLongChains(flow: ControlFlow, movable: Set<Operand>): void {
  const costs = new Map<Operand, number>();
  for (const { instructions } of flow.order) {
    for (const { result, inputs } of instructions) {
      if (!movable.has(result)) continue;
      const cost = inputs.reduce((sum, input) => sum + (costs.get(input) ?? 0), 1);
      if (cost > MAX_COPIED_OPERATIONS) movable.delete(result);
      else costs.set(result, cost);
    }
  }
}
