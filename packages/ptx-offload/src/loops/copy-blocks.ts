import type { Block, Graph, Operand, Variable } from "perigord/compiler";
import type { CountedLoop } from "./counted-loop";

/** How a copy connects to its surroundings. */
export interface Surroundings {
  /** What stands for the counter, or for a variable from before the loop. */
  value(variable: Variable): Operand;
  /** Where an edge goes that leaves the copied blocks, or returns to the header. */
  target(block: Block): Block;
}

/**
 * Copies `blocks`, which begin with the loop's header, into `graph`, the header into `first`. Only
 * what the loop's branches and stores need is kept. Returns the map from operands to their copies.
 */
export function copyBlocks(
  { needed }: CountedLoop,
  blocks: readonly Block[],
  graph: Graph,
  first: Block,
  surroundings: Surroundings,
): (operand: Operand) => Operand {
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
    edge.terminator = { kind: "jump", inputs: [], target: surroundings.target(block) };
    return edge;
  }

  for (const [block, copy] of copies) {
    for (const parameter of block.parameters.filter((value) => needed.has(value))) {
      const renamed = graph.newVariable(parameter.type);
      copy.parameters.push(renamed);
      values.set(parameter, renamed);
    }
  }
  for (const block of blocks) {
    const copy = copies.get(block) ?? first;
    for (const { result, operation, inputs, effect, operator, tested } of block.instructions) {
      if (!needed.has(result)) continue;
      const renamed = inputs.map(rename);
      values.set(
        result,
        graph.append(copy, operation, renamed, result.type, effect, operator, tested),
      );
    }
    const { terminator } = block;
    if (terminator.kind === "branch") {
      copy.terminator = {
        kind: "branch",
        inputs: terminator.inputs.map(rename),
        then: branchTarget(terminator.then),
        otherwise: branchTarget(terminator.otherwise),
      };
    } else if (terminator.kind === "jump") {
      const { target, inputs } = terminator;
      const passed = inputs.filter((_, index) => needed.has(target.parameters[index]));
      copy.terminator = copies.has(target)
        ? { kind: "jump", inputs: passed.map(rename), target: copies.get(target)! }
        : { kind: "jump", inputs: [], target: surroundings.target(target) };
    }
  }
  return rename;
}
