/** Gives a program's blocks the shape of JavaScript, with the compiler's structurer. */
import { type Block, ControlFlow, Graph, type JumpKind, Structurer } from "perigord/compiler";
import type { End, ProgramBlock, Register, Step } from "../program/program";

/** The JavaScript for all that is not control flow. */
export interface Spelling {
  step(step: Step): string;
  term(register: Register): string;
  /** What an end does before it jumps, or all of it if it leaves the iteration. */
  end(end: End): string[];
}

export function structure(blocks: readonly ProgramBlock[], spelling: Spelling): string[] {
  // The graph has only the edges. Each block's steps stay in the program.
  const graph = new Graph();
  const byId = new Map(blocks.map(({ id }) => [id, graph.newBlock()]));
  const blockAt = (id: number): Block => byId.get(id)!;
  graph.entry.terminator = { kind: "jump", inputs: [], target: blockAt(blocks[0].id) };
  for (const { id, end } of blocks) blockAt(id).terminator = terminatorOf(end, blockAt);
  const sources = new Map(blocks.map((block) => [blockAt(block.id), block]));
  const structurer = new ProgramStructurer(new ControlFlow(graph), sources, spelling);
  return structurer.collect(() => blockAt(blocks[0].id));
}

function terminatorOf(end: End, blockAt: (id: number) => Block): Block["terminator"] {
  if ("target" in end) return { kind: "jump", inputs: [], target: blockAt(end.target) };
  if (end.kind !== "branch") return { kind: "return", inputs: [] };
  return { kind: "branch", inputs: [], then: blockAt(end.then), otherwise: blockAt(end.otherwise) };
}

class ProgramStructurer extends Structurer<string> {
  constructor(
    flow: ControlFlow,
    private readonly sources: ReadonlyMap<Block, ProgramBlock>,
    private readonly spelling: Spelling,
  ) {
    super(flow);
  }

  protected writeInstructions(block: Block): void {
    for (const step of this.sources.get(block)!.steps) this.body.push(this.spelling.step(step));
  }

  protected writeTerminator(block: Block): Block | undefined {
    const { terminator } = block;
    const { end } = this.sources.get(block)!;
    this.body.push(...this.spelling.end(end));
    if (terminator.kind === "jump") return this.goTo(block, terminator.target);
    if (terminator.kind !== "branch" || end.kind !== "branch") return undefined;
    const [nested, following] = this.orderArms(terminator.then, terminator.otherwise);
    const condition = (nested === terminator.then ? "" : "!") + this.spelling.term(end.condition);
    const body = this.collect(() => this.goTo(block, nested));
    this.body.push(braced(`if (${condition})`, body));
    return this.goTo(block, following);
  }

  protected jump(kind: JumpKind, target: Block): string {
    return `${kind} ${labelOf(kind, target)};`;
  }

  protected labelled(kind: JumpKind, target: Block, body: string[]): string {
    return braced(`${labelOf(kind, target)}:${kind === "continue" ? " for (;;)" : ""}`, body);
  }
}

function labelOf(kind: JumpKind, { id }: Block): string {
  return kind === "continue" ? `loop${id}` : `block${id}`;
}

function braced(head: string, body: readonly string[]): string {
  return [`${head} {`, ...body, "}"].join("\n");
}
