import {
  type CallKind,
  type CallTarget,
  Child,
  Children,
  ExplodeLoop,
  filledArray,
} from "perigord";
import { createCallValueNode, createGetNode } from "../../generated/factories.gen";
import type { Closures } from "../../runtime/closures";
import { type Capture, Closure } from "../../runtime/functions";
import { first, type Result, type Value } from "../../runtime/values";
import type { CallValueNode } from "../dispatch/call-value";
import type { GetNode } from "../dispatch/get";
import { Expression } from "../expression";
import type { LuaFrame, Name } from "../lua-node";
import type { FunctionRoot } from "../roots";
import type { ListNode } from "./lists";
import type { EnvironmentNode } from "./variables";

/** `callee(args)` */
export class CallNode extends Expression {
  @Child protected callee: Expression;
  @Child protected args: ListNode;
  @Child protected dispatch: CallValueNode;

  constructor(callee: Expression, args: ListNode, kind: CallKind) {
    super();
    this.callee = callee;
    this.args = args;
    this.dispatch = createCallValueNode(kind);
  }

  execute(frame: LuaFrame): Value {
    return first(this.evaluateAll(frame));
  }

  override evaluateAll(frame: LuaFrame): Result {
    const callee = this.callee.execute(frame);
    const args = this.args.evaluate(frame, 1);
    args[0] = callee;
    return this.dispatch.execute(callee, args);
  }

  override nameCallee(): Name | undefined {
    return this.callee.nameValue();
  }
}

/** `receiver:name(args)`. The inherited `callee` is the receiver. */
export class MethodCallNode extends CallNode {
  @Child private get: GetNode = createGetNode(0);

  constructor(
    receiver: Expression,
    readonly name: string,
    nameStart: number,
    args: ListNode,
    kind: CallKind,
  ) {
    super(receiver, args, kind);
    this.get.blame = nameStart;
  }

  override evaluateAll(frame: LuaFrame): Result {
    const receiver = this.callee.execute(frame);
    const method = this.get.execute(receiver, this.name);
    const args = this.args.evaluate(frame, 2);
    args[0] = method;
    args[1] = receiver;
    return this.dispatch.execute(method, args);
  }

  override namesKey(): boolean {
    return true;
  }

  override nameReceiver(): Name | undefined {
    return this.callee.nameValue();
  }

  override nameCallee(): Name {
    return { kind: "method", text: this.name };
  }
}

export const NO_CAPTURES: readonly Capture[] = [];

/** `function … end`. Compiled code allocates the closure only if it escapes. */
export class FunctionNode extends Expression {
  /** What each capture is copied from: a value, or a cell. */
  @Children private readonly sources: Expression[];
  @Child private environment: EnvironmentNode;
  private readonly closures: Closures;
  private readonly target: CallTarget;

  constructor(definition: FunctionRoot, environment: EnvironmentNode, sources: Expression[]) {
    super();
    this.sources = sources;
    this.environment = environment;
    this.closures = definition.plan.closures;
    this.target = definition.getCallTarget();
  }

  @ExplodeLoop
  execute(frame: LuaFrame): Closure {
    const { sources } = this;
    const captures = filledArray<Capture>(sources.length, undefined);
    for (let index = 0; index < sources.length; index++)
      captures[index] = sources[index].execute(frame);
    const environment = this.environment.execute(frame);
    return this.closures.add(
      new Closure(this.target, environment, sources.length > 0 ? captures : NO_CAPTURES),
    );
  }
}
