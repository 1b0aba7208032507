/**
 * Turns a graph's control flow into nested loops, labelled blocks and `if`s, as its layout directs.
 * A subclass writes the statements: those of a unit, or those of a kernel for worker threads.
 */
import type { ControlFlow } from "../graph/control-flow";
import type { Block } from "../graph/graph";
import { Layout } from "./layout";

/** Writes some statements, and gives the block to be written next at the same level, if any. */
export type Writer = () => Block | undefined;

/** A `continue` leads to a loop's header, and a `break` to the block after a labelled one. */
export type JumpKind = "break" | "continue";

export abstract class Structurer<Statement> {
  /** The list that is being written. */
  protected body: Statement[] = [];
  private readonly layout: Layout;

  constructor(protected readonly flow: ControlFlow) {
    this.layout = new Layout(flow);
  }

  protected abstract writeInstructions(block: Block): void;
  protected abstract writeTerminator(block: Block): Block | undefined;
  protected abstract jump(kind: JumpKind, target: Block): Statement;
  /** The loop or the block that such a jump names. */
  protected abstract labelled(kind: JumpKind, target: Block, body: Statement[]): Statement;

  /** Blocks that follow one another are written by this loop, so long chains need no recursion. */
  collect(write: Writer): Statement[] {
    const outer = this.body;
    const body: Statement[] = (this.body = []);
    for (let block = write(); block !== undefined;) {
      block =
        this.flow.loopOf(block)?.header === block ? this.writeLoop(block) : this.writeBlock(block);
    }
    this.body = outer;
    return body;
  }

  /** Follows an edge. Gives the target back if it is to be written in place. */
  protected goTo(from: Block, target: Block): Block | undefined {
    const isBackEdge = this.flow.isBackEdge(from, target);
    if (!isBackEdge && !this.layout.hasLabel(target)) return target;
    return void this.body.push(this.jump(isBackEdge ? "continue" : "break", target));
  }

  /** The arms of a branch: the lighter one, which goes inside the `if`, and the one after it. */
  protected orderArms(then: Block, otherwise: Block): [nested: Block, following: Block] {
    const { layout } = this;
    const weight = (arm: Block): number =>
      layout.hasLabel(arm) ? 0 : arm.terminator.kind === "exit" ? -1 : layout.weightOf(arm);
    return weight(then) <= weight(otherwise) ? [then, otherwise] : [otherwise, then];
  }

  private writeLoop(header: Block): Block | undefined {
    return this.followedBy(this.layout.followersOfLoop(header), () =>
      this.writeLabelled("continue", header, () => this.writeBlock(header)),
    );
  }

  private writeBlock(block: Block): Block | undefined {
    this.writeInstructions(block);
    return this.followedBy(this.layout.followersOf(block), () => this.writeTerminator(block));
  }

  private followedBy(followers: readonly Block[], write: Writer): Block | undefined {
    const last = followers.at(-1);
    if (last === undefined) return write();
    this.writeLabelled("break", last, () => this.followedBy(followers.slice(0, -1), write));
    return last;
  }

  private writeLabelled(kind: JumpKind, target: Block, write: Writer): undefined {
    const body = this.collect(write);
    this.body.push(this.labelled(kind, target, body));
  }
}
