/**
 * Checks what every pass and both back ends rely on: that the graph is reducible and in SSA form,
 * that jumps fit their targets, and that effects are declared where JavaScript has them.
 */
import { ControlFlow } from "./control-flow";
import { isRemovable, mayThrow, mayWrite } from "./effects";
import {
  type Block,
  type Graph,
  type Instruction,
  type Operand,
  type Operation,
  successors,
  type Variable,
} from "./graph";
import { isStep } from "./steps";
import { STRING } from "./types";

/** The least and the most inputs of each operation. */
const ARITIES: Readonly<Record<Operation, readonly [number, number]>> = {
  operator: [1, 2],
  test: [1, 1],
  builtin: [1, Infinity],
  load: [2, 2],
  store: [3, 3],
  call: [2, Infinity],
  new: [1, Infinity],
  array: [0, Infinity],
  object: [0, Infinity],
};

/** Gives a line for each rule that the graph breaks. */
export function verifyGraph(graph: Graph): string[] {
  const reachable = new Set([graph.entry]);
  for (const block of reachable) {
    if (block.terminator === undefined) return [`b${block.id}: the block has no terminator`];
    for (const next of successors(block)) reachable.add(next);
  }
  return new Verifier(graph).problems;
}

class Verifier {
  readonly problems: string[] = [];
  private readonly flow: ControlFlow;
  /** The block that defines each variable that has been met so far. */
  private readonly homes = new Map<Variable, Block>();
  /** The span of each block in a preorder of the dominator tree, which makes `dominates` quick. */
  private readonly spans = new Map<Block, { start: number; size: number; used: number }>();
  private block: Block;

  constructor(graph: Graph) {
    this.flow = new ControlFlow(graph);
    this.block = graph.entry;
    this.numberDominatorTree();
    for (const block of this.flow.order) {
      this.block = block;
      block.parameters.forEach((parameter) => this.define(parameter, undefined));
      block.instructions.forEach((instruction) => this.checkInstruction(instruction));
      block.terminator.inputs.forEach((input) => this.use(input));
      this.checkTerminator();
    }
  }

  private numberDominatorTree(): void {
    const { flow, spans } = this;
    const [entry, ...others] = flow.order;
    const above = (block: Block): Block => flow.immediateDominator(block)!;
    for (const block of [entry, ...others]) spans.set(block, { start: 0, size: 1, used: 1 });
    for (const block of others.toReversed())
      spans.get(above(block))!.size += spans.get(block)!.size;
    for (const block of others) {
      const [outer, inner] = [spans.get(above(block))!, spans.get(block)!];
      inner.start = outer.start + outer.used;
      outer.used += inner.size;
    }
  }

  private dominatesBlock(dominator: Block): boolean {
    const outer = this.spans.get(dominator)!;
    const { start } = this.spans.get(this.block)!;
    return outer.start <= start && start < outer.start + outer.size;
  }

  private require(holds: boolean, problem: string, subject?: { id: number }): void {
    if (holds) return;
    this.problems.push(`b${this.block.id}: ${subject ? `v${subject.id} ` : ""}${problem}`);
  }

  private define(variable: Variable, definition: Instruction | undefined): void {
    this.require(!this.homes.has(variable), "is defined twice", variable);
    this.require(variable.definition === definition, "names another definition", variable);
    this.homes.set(variable, this.block);
  }

  private use(operand: Operand): void {
    if (operand.tag === "constant") return;
    const home = this.homes.get(operand);
    const isInScope = home !== undefined && this.dominatesBlock(home);
    this.require(isInScope, "is used where its definition does not dominate", operand);
  }

  private checkInstruction(instruction: Instruction): void {
    const { operation, inputs, result, effect, operator, tested } = instruction;
    const require = (holds: boolean, problem: string): void => this.require(holds, problem, result);
    inputs.forEach((input) => this.use(input));
    this.define(result, instruction);
    const [least, most] = ARITIES[operation];
    require(inputs.length >= least && inputs.length <= most, "has the wrong number of inputs");
    require((operation === "operator") === (operator !== undefined), "misuses `operator`");
    require((operation === "test") === (tested !== undefined), "misuses `tested`");
    if (operation === "store") require(mayWrite(effect), "is a store that does not write");
    if (operation === "load") require(effect !== "none", "is a load that does not read");
    if (isStep(instruction)) {
      const { instructions, terminator } = this.block;
      const decides = terminator.kind === "branch" && terminator.inputs[0] === result;
      require(decides && instruction === instructions.at(-1), "is a step without its branch");
    }
    if (operator === "+" && result.type === STRING && isRemovable(effect)) {
      const addsNothing = inputs.some((input) => input.tag === "constant" && input.value === "");
      require(addsNothing, "joins strings, which may throw");
    }
  }

  private checkTerminator(): void {
    const { block, flow } = this;
    const { terminator } = block;
    const { kind, inputs } = terminator;
    for (const next of successors(block)) {
      const takes = kind === "try" && next === terminator.caught ? 1 : 0;
      const passed = kind === "jump" ? inputs.length : takes;
      this.require(next.parameters.length === passed, `the ${kind} does not fit b${next.id}`);
      const isMerge = flow.predecessors(next).length > 1;
      this.require(!isMerge || kind === "jump", `the ${kind} leads to the merge b${next.id}`);
      const isReducible = !flow.isBackEdge(block, next) || this.dominatesBlock(next);
      this.require(isReducible, `the loop at b${next.id} has a second entrance`);
    }
    if (kind === "try") {
      const effect = block.instructions.at(-1)?.effect ?? "none";
      this.require(mayThrow(effect), "the try does not follow an instruction that may throw");
    } else if (kind !== "jump" && kind !== "exit") {
      this.require(inputs.length === 1, `the ${kind} does not have one input`);
    }
  }
}
