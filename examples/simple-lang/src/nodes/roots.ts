/** A root is the top of a tree. Its call target is what gets called, counted and compiled. */
import { Child, type Context, type Frame, type FrameLayout, RootNode } from "perigord";
import type { Value } from "../runtime/values";
import type { Expression } from "./expression";
import { RETURN, type Statement } from "./statement";

/** A function of the guest program. Its body starts by copying the arguments to their locals. */
export class FunctionRoot extends RootNode<Value> {
  @Child private body: Statement;

  constructor(
    context: Context,
    name: string,
    layout: FrameLayout,
    readonly resultSlot: number,
    body: Statement,
  ) {
    super(context, name, layout);
    this.body = body;
  }

  execute(frame: Frame<Value>): Value {
    return this.body.execute(frame) === RETURN ? (frame.get(this.resultSlot) as Value) : null;
  }
}

/** A builtin is a function like any other, so calls cache it, inline it and can redefine it. */
export class BuiltinRoot extends RootNode<Value> {
  @Child private body: Expression;

  constructor(context: Context, name: string, body: Expression) {
    super(context, name);
    this.body = body;
  }

  execute(frame: Frame<Value>): Value {
    return this.body.execute(frame);
  }
}
