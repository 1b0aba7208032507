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
import { ConstantNode } from "perigord/nodes";
import type { Value } from "../runtime/values";
import type { Expression } from "./expression";
import { argumentAt } from "./expressions/variables";
import { resultOf, type Statement } from "./statements";

/** A function of the guest program. */
export class FunctionRoot extends RootNode<Value> {
  @CompilationFinal({ dimensions: 1 }) private readonly parameterSlots: readonly number[];

  constructor(
    context: Context,
    name: string,
    layout: FrameLayout,
    parameterSlots: readonly number[],
    @Child private body: Statement,
  ) {
    super(context, name, layout);
    this.parameterSlots = parameterSlots;
  }

  @ExplodeLoop
  execute(frame: Frame<Value>): Value {
    for (let i = 0; i < this.parameterSlots.length; i++) {
      frame.set(this.parameterSlots[i], argumentAt(frame, i));
    }
    return resultOf(this.body.execute(frame));
  }
}

/** A builtin is a function like any other, so calls cache it, inline it and can redefine it. */
export class BuiltinRoot extends RootNode<Value> {
  constructor(
    context: Context,
    name: string,
    @Child private body: Expression,
  ) {
    super(context, name);
  }

  execute(frame: Frame<Value>): Value {
    return this.body.execute(frame);
  }
}

export function constantFunction(context: Context, name: string, value: Value): CallTarget<Value> {
  return new BuiltinRoot(context, name, new ConstantNode(value)).getCallTarget();
}
