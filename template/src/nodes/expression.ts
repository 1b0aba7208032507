import {
  Child,
  Children,
  type Context,
  ExplodeLoop,
  type Frame,
  type FrameLayout,
  Node,
  NodeChild,
  RootNode,
  TypeSystemReference,
} from "perigord";
import { Types, type Value } from "../values";

/** The base of Calc's nodes. The frame holds the arguments and locals of the running function. */
@TypeSystemReference(Types)
export abstract class Expression extends Node {
  abstract execute(frame: Frame<Value>): Value;
}

/** Each specialization of a subclass receives the values of both children. */
@NodeChild("left")
@NodeChild("right")
export abstract class Binary extends Expression {}

/** `first; second; last` */
export class SequenceNode extends Expression {
  @Children private readonly steps: Expression[];

  constructor(steps: Expression[]) {
    super();
    this.steps = steps;
  }

  /** The compiler unrolls the loop, and so knows which node each step is. */
  @ExplodeLoop
  execute(frame: Frame<Value>): Value {
    const last = this.steps.length - 1;
    for (let i = 0; i < last; i++) this.steps[i].execute(frame);
    return this.steps[last].execute(frame);
  }
}

/** The top of a tree. Its call target is what gets called, counted and compiled. */
export class CalcRoot extends RootNode<Value> {
  @Child private body: Expression;

  constructor(context: Context, name: string, layout: FrameLayout, body: Expression) {
    super(context, name, layout);
    this.body = body;
  }

  execute(frame: Frame<Value>): Value {
    return this.body.execute(frame);
  }
}
