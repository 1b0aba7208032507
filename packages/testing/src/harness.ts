/** The tree around a node under test. These are nodes like any others, so they compile away. */
import { Child, type Context, type Frame, type FrameLayout, Node, RootNode } from "perigord";

/** A frame that is passed untyped counts as kept, which would slow the loops of every language. */
type TakesFrame = (frame: Frame, ...args: unknown[]) => unknown;

/** Stands in for a child. Its value is not `readonly`, so compiled code knows nothing about it. */
export class OperandNode extends Node {
  value: unknown = undefined;

  execute(): unknown {
    return this.value;
  }
}

export type Executable = Record<string, (...args: unknown[]) => unknown>;

/** Passes its arguments on to an `execute` method of its child. */
export class HarnessRoot extends RootNode {
  @Child subject: Node;

  constructor(
    context: Context,
    layout: FrameLayout | undefined,
    subject: Node,
    readonly method: string,
    /** How many parameters the method has. One more than there are arguments is for the frame. */
    readonly parameterCount: number,
  ) {
    super(context, subject.getNodeName(), layout);
    this.subject = subject;
  }

  execute(frame: Frame): unknown {
    const subject = this.subject as unknown as Executable;
    return frame.args.length < this.parameterCount
      ? (subject as unknown as Record<string, TakesFrame>)[this.method](frame, ...frame.args)
      : subject[this.method](...frame.args);
  }
}
