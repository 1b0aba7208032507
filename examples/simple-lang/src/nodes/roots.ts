/** A root is the top of a tree. Its call target is what gets called, counted and compiled. */
import {
  type CallTarget,
  Child,
  CompilationFinal,
  type Context,
  ExplodeLoop,
  type Frame,
  type FrameLayout,
  RootNode,
} from "perigord";
import type { Value } from "../runtime/values";
import type { Expression } from "./expression";
import { LiteralNode } from "./expressions/literal";
import { argumentAt } from "./expressions/variables";
import { RETURN, type Statement } from "./statement";

/** A function of the guest program. */
export class FunctionRoot extends RootNode<Value> {
  @Child private body: Statement;
  @CompilationFinal({ dimensions: 1 }) private readonly parameterSlots: readonly number[];

  constructor(
    context: Context,
    name: string,
    layout: FrameLayout,
    parameterSlots: readonly number[],
    readonly resultSlot: number,
    body: Statement,
  ) {
    super(context, name, layout);
    this.parameterSlots = parameterSlots;
    this.body = body;
  }

  @ExplodeLoop
  execute(frame: Frame<Value>): Value {
    for (let i = 0; i < this.parameterSlots.length; i++) {
      frame.set(this.parameterSlots[i], argumentAt(frame, i));
    }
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

export function constantFunction(context: Context, name: string, value: Value): CallTarget<Value> {
  return new BuiltinRoot(context, name, new LiteralNode(value)).getCallTarget();
}
