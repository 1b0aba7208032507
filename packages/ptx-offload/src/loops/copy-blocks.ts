import type { Block, Graph, Operand, Variable } from "perigord/compiler";

/** How a copy connects to its surroundings. */
export interface Surroundings {
  /** Whether an instruction or a block's parameter is copied. */
  keeps(variable: Variable): boolean;
  /** What stands for a parameter of the first block, or a variable from outside. */
  value(variable: Variable): Operand;
  /** Ends `from`, which would have gone outside or back to the first block with these inputs. */
  leave(from: Block, target: Block | undefined, inputs: () => Operand[]): void;
}

/**
 * Copies `blocks`, which are in reverse post-order, into `graph`: the first of them into `first`.
 * A return leaves with no target, a handler is left out, and any other end becomes a throw. Gives the
 * map to the copied values.
 */
export function copyBlocks(
  blocks: readonly Block[],
  graph: Graph,
  first: Block,
  surroundings: Surroundings,
): (operand: Operand) => Operand {
  const { keeps, leave } = surroundings;
  const copies = new Map(blocks.slice(1).map((block) => [block, graph.newBlock()]));
  const values = new Map<Variable, Operand>();

  function rename(operand: Operand): Operand {
    if (operand.tag === "constant") return operand;
    if (!values.has(operand)) values.set(operand, surroundings.value(operand));
    return values.get(operand)!;
  }

  function branchTarget(block: Block): Block {
    if (copies.has(block)) return copies.get(block)!;
    const edge = graph.newBlock();
    leave(edge, block, () => []);
    return edge;
  }

  for (const [block, copy] of copies) {
    for (const parameter of block.parameters.filter(keeps)) {
      copy.parameters.push(graph.newVariable(parameter.type));
      values.set(parameter, copy.parameters.at(-1)!);
    }
  }
  for (const block of blocks) {
    const copy = copies.get(block) ?? first;
    for (const { result, operation, inputs, effect, operator, tested } of block.instructions) {
      if (!keeps(result)) continue;
      const renamed = inputs.map(rename);
      const copied = graph.append(copy, operation, renamed, result.type, effect, operator, tested);
      copied.hint = result.hint;
      copied.origin = result.origin;
      values.set(result, copied);
    }
    const { terminator } = block;
    const inputs = (): Operand[] => terminator.inputs.map(rename);
    if (terminator.kind === "branch") {
      const [then, otherwise] = [terminator.then, terminator.otherwise].map(branchTarget);
      copy.terminator = { kind: "branch", inputs: inputs(), then, otherwise };
    } else if (terminator.kind === "try") {
      copy.terminator = { kind: "jump", inputs: [], target: branchTarget(terminator.then) };
    } else if (terminator.kind === "jump" && copies.has(terminator.target)) {
      const { target } = terminator;
      const passed = terminator.inputs.filter((_, index) => keeps(target.parameters[index]));
      copy.terminator = { kind: "jump", inputs: passed.map(rename), target: copies.get(target)! };
    } else if (terminator.kind === "jump" || terminator.kind === "return") {
      leave(copy, terminator.kind === "jump" ? terminator.target : undefined, inputs);
    } else {
      copy.terminator = { kind: "throw", inputs: [] };
    }
  }
  return rename;
}
