import {
  type CapturedVariable,
  Child,
  type Context,
  ExplodeLoop,
  type FrameLayout,
  NeverInline,
  RootNode,
  type SoleValue,
} from "perigord";
import { NORMAL, type Return } from "perigord/nodes";
import type { Closures } from "../runtime/closures";
import { Closure } from "../runtime/functions";
import type { LuaTable } from "../runtime/table";
import { type Arguments, first, NO_VALUES, type Result, type Value } from "../runtime/values";
import type { Variable } from "../syntax/tree";
import type { BuiltinNode } from "./builtin";
import type { LuaFrame } from "./lua-node";
import type { Statement } from "./statement";

/** One of the three hidden locals of a `for`, as `debug.getlocal` shows it. */
export type LoopState = { readonly name: string } & ({ slot: number } | { value: Value });

/** What the translator has found out about a function. */
export interface FunctionPlan {
  readonly name: string;
  readonly layout: FrameLayout;
  readonly closures: Closures;
  /** The parameters have the first slots. */
  readonly parameterCount: number;
  readonly makesTailCalls: boolean;
  readonly slots: ReadonlyMap<Variable, number>;
  /** The variables in a closure's `captures`. */
  readonly captures: readonly Variable[];
  /** The same, with the `f` of a `local function f` that needs no capture. */
  readonly upvalues: readonly Variable[];
  readonly isVararg: boolean;
  readonly usesVarargs: boolean;
  /** It has an implicit `arg` that it never names, and that has no slot. */
  readonly hasUnnamedArg: boolean;
  /** The offset of the body's first token. */
  readonly bodyStart: number;
  /** By the first variable of each `for`. */
  readonly loopStates: ReadonlyMap<Variable, readonly LoopState[]>;
  /** `undefined` for a variable that needs no cell. */
  sharedVariable(variable: Variable): CapturedVariable<Value> | undefined;
}

/** Large programs never call most of their functions, so a body waits for its first call. */
export interface BodyTranslator {
  body(): Statement;
}

/** A function's definition. Its first argument is the closure that was called. */
export class FunctionRoot extends RootNode {
  @Child private body: Statement | undefined = undefined;
  override readonly makesTailCalls: boolean;
  override readonly soleClosure: SoleValue<Closure>;
  private readonly parameterCount: number;

  constructor(
    context: Context,
    readonly plan: FunctionPlan,
    private translator: BodyTranslator | undefined,
  ) {
    super(context, plan.name, plan.layout);
    this.makesTailCalls = plan.makesTailCalls;
    this.soleClosure = plan.closures.instances;
    this.parameterCount = plan.parameterCount;
  }

  @NeverInline
  protected override buildTree(): void {
    this.body ??= this.translator!.body();
    this.translator = undefined; // It holds the syntax tree.
  }

  @ExplodeLoop
  execute(frame: LuaFrame): Result {
    for (let slot = 0; slot < this.parameterCount; slot++) frame.set(slot, frame.args[slot + 1]);
    const completion = this.body!.execute(frame);
    return completion === NORMAL ? NO_VALUES : (completion as Return<Result>).value;
  }

  newClosure(environment: LuaTable): Closure {
    return this.plan.closures.add(new Closure(this.getCallTarget(), environment, []));
  }
}

export function closuresOf({ target }: Closure): Closures {
  return (target.root as FunctionRoot).plan.closures;
}

export function setEnvironment(closure: Closure, environment: LuaTable): void {
  closuresOf(closure).environments.add(environment);
  closure.environment = environment;
}

/** Runs a builtin for callers that have no node of their own for it. */
export class BuiltinRoot extends RootNode {
  @Child private body: BuiltinNode;

  constructor(context: Context, name: string, body: BuiltinNode) {
    super(context, name);
    this.body = body;
  }

  execute(frame: LuaFrame): Result {
    return this.body.execute(frame.args as Arguments);
  }
}

/** Calls a main chunk with the words of the command line, and gives its first result. */
export class ProgramRoot extends RootNode<Value> {
  constructor(
    context: Context,
    private readonly main: Closure,
    private readonly args: readonly string[],
  ) {
    super(context, "the program");
  }

  execute(): Value {
    return first(this.main.target.call([this.main, ...this.args], this) as Result);
  }
}
