/** Tidies the graph that partial evaluation leaves, so that both back ends see only what matters. */
import { ControlFlow } from "../graph/control-flow";
import { isRemovable } from "../graph/effects";
import {
  type Block,
  type Graph,
  type Operand,
  type Terminator,
  type Variable,
} from "../graph/graph";
import { sinkCostlyValues, unshareExits } from "./exits";

type Jump = Extract<Terminator, { kind: "jump" }>;

export function simplify(graph: Graph): void {
  let flow = new ControlFlow(graph);
  removeRedundantParameters(flow);
  removeDeadCode(flow);
  sinkCostlyValues(graph, flow);
  removeDeadCode(flow);
  unshareExits(flow);
  do {
    flow = new ControlFlow(graph);
    removeRedundantParameters(flow);
    removeDeadCode(flow);
    joinStraightLines(flow);
  } while (removeEmptyBranches(flow));
}

/** The jumps that pass values to a block's parameters. The entry and handlers have none. */
function jumpsTo(block: Block, flow: ControlFlow): Jump[] {
  return flow
    .predecessors(block)
    .map(({ terminator }) => terminator)
    .filter((terminator) => terminator.kind === "jump");
}

function keepParameters(block: Block, jumps: Jump[], keep: (parameter: Variable) => boolean): void {
  if (jumps.length === 0 || block.parameters.every(keep)) return;
  for (const jump of jumps)
    jump.inputs = jump.inputs.filter((_, index) => keep(block.parameters[index]));
  block.parameters = block.parameters.filter(keep);
}

function isSame(a: Operand, b: Operand): boolean {
  return a === b || (a.tag === "constant" && b.tag === "constant" && Object.is(a.value, b.value));
}

/** A parameter that only ever receives one value, or itself, is that value. */
function removeRedundantParameters(flow: ControlFlow): void {
  const replacements = new Map<Operand, Operand>();
  const resolve = (operand: Operand): Operand => {
    while (replacements.has(operand)) operand = replacements.get(operand)!;
    return operand;
  };
  const merges = flow.order.filter((block) => block.parameters.length > 0);
  for (let count = -1; count < replacements.size;) {
    count = replacements.size;
    for (const block of merges) {
      const jumps = jumpsTo(block, flow);
      block.parameters.forEach((parameter, index) => {
        const inputs = jumps
          .map((jump) => resolve(jump.inputs[index]))
          .filter((input) => input !== parameter);
        if (inputs.length > 0 && inputs.every((input) => isSame(input, inputs[0]))) {
          replacements.set(parameter, inputs[0]);
        }
      });
      keepParameters(block, jumps, (parameter) => !replacements.has(parameter));
    }
  }
  if (replacements.size === 0) return;
  for (const block of flow.order) {
    for (const user of [...block.instructions, block.terminator])
      user.inputs = user.inputs.map(resolve);
  }
}

function removeDeadCode(flow: ControlFlow): void {
  const live = new Set<Operand>();
  const use = (operand: Operand): unknown => operand.tag === "variable" && live.add(operand);
  const sources = new Map<Operand, Operand[]>();
  for (const block of flow.order) {
    for (const { effect, result } of block.instructions) if (!isRemovable(effect)) live.add(result);
    if (block.terminator.kind !== "jump") block.terminator.inputs.forEach(use);
    block.parameters.forEach((parameter, index) => {
      sources.set(
        parameter,
        jumpsTo(block, flow).map((jump) => jump.inputs[index]),
      );
    });
  }
  for (const variable of live as Set<Variable>)
    (variable.definition?.inputs ?? sources.get(variable)!).forEach(use);
  for (const block of flow.order) {
    block.instructions = block.instructions.filter(({ result }) => live.has(result));
    if (block.parameters.length > 0)
      keepParameters(block, jumpsTo(block, flow), (parameter) => live.has(parameter));
  }
}

function joinStraightLines(flow: ControlFlow): void {
  const absorbed = new Set<Block>();
  for (const block of flow.order) {
    if (absorbed.has(block)) continue;
    while (
      block.terminator.kind === "jump" &&
      flow.predecessors(block.terminator.target).length === 1
    ) {
      const next: Block = block.terminator.target;
      for (const instruction of next.instructions) block.instructions.push(instruction);
      block.terminator = next.terminator;
      absorbed.add(next);
    }
  }
}

/** Turns a branch whose two arms do nothing but make the same jump into that jump. */
function removeEmptyBranches(flow: ControlFlow): boolean {
  const jumpOf = ({ instructions, terminator }: Block): Jump | undefined =>
    instructions.length === 0 && terminator.kind === "jump" ? terminator : undefined;
  let hasChanged = false;
  for (const block of flow.order.toReversed()) {
    if (block.terminator.kind !== "branch") continue;
    const a = jumpOf(block.terminator.then);
    const b = jumpOf(block.terminator.otherwise);
    if (a === undefined || b === undefined || a.target !== b.target) continue;
    if (!a.inputs.every((input, index) => isSame(input, b.inputs[index]))) continue;
    block.terminator = a;
    hasChanged = true;
  }
  return hasChanged;
}
