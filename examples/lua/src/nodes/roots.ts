import {
  type CapturedVariable,
  Child,
  type Context,
  ExplodeLoop,
  type FrameLayout,
  RootNode,
  SoleValue,
} from "perigord";
import { type Capture, Closure } from "../runtime/functions";
import type { LuaTable } from "../runtime/table";
import { type Arguments, first, NO_VALUES, type Result, type Value } from "../runtime/values";
import type { Variable } from "../syntax/tree";
import type { BuiltinNode } from "./builtin";
import type { LuaFrame } from "./lua-node";
import { NORMAL, type Return, type Statement } from "./statement";

/** What the translator has found out about a function. */
export interface FunctionPlan {
  readonly name: string;
  readonly layout: FrameLayout;
  /** The parameters have the first slots. */
  readonly parameterCount: number;
  readonly makesTailCalls: boolean;
  readonly slots: ReadonlyMap<Variable, number>;
  /** The variables in a closure's `captures`. */
  readonly captures: readonly Variable[];
  readonly usesVarargs: boolean;
  /** `undefined` for a variable that needs no cell. */
  sharedVariable(variable: Variable): CapturedVariable<Value> | undefined;
}

/**
 * A function's definition. Most have one closure and one environment. While that is so, compiled
 * code knows both, and through them the upvalues and the globals.
 */
export class FunctionRoot extends RootNode {
  @Child private body: Statement;
  override readonly makesTailCalls: boolean;
  private readonly parameterCount: number;
  private readonly closures: SoleValue<Closure>;
  private readonly environments: SoleValue<LuaTable>;

  constructor(
    context: Context,
    readonly plan: FunctionPlan,
    body: Statement,
  ) {
    super(context, plan.name, plan.layout);
    this.body = body;
    this.makesTailCalls = plan.makesTailCalls;
    this.parameterCount = plan.parameterCount;
    this.closures = new SoleValue(`closure of ${plan.name}`);
    this.environments = new SoleValue(`environment of ${plan.name}`);
  }

  @ExplodeLoop
  execute(frame: LuaFrame): Result {
    for (let slot = 0; slot < this.parameterCount; slot++) frame.set(slot, frame.args[slot + 1]);
    const completion = this.body.execute(frame);
    return completion === NORMAL ? NO_VALUES : (completion as Return).result;
  }

  /** Every closure of this function must be passed here as it is made. */
  register(closure: Closure): Closure {
    this.closures.add(closure);
    this.environments.add(closure.environment);
    return closure;
  }

  newClosure(environment: LuaTable, captures: readonly Capture[] = []): Closure {
    return this.register(new Closure(this.getCallTarget(), environment, captures));
  }

  setEnvironment(closure: Closure, environment: LuaTable): void {
    this.environments.add(environment);
    closure.environment = environment;
  }

  soleClosure(): Closure | undefined {
    return this.closures.get();
  }

  closureIn(frame: LuaFrame): Closure {
    return this.closures.resolve(frame.args[0] as Closure);
  }

  environmentIn(frame: LuaFrame): LuaTable {
    return this.environments.resolve(this.closureIn(frame).environment);
  }
}

/** The definition of the function that a frame belongs to. A constant of compiled code. */
export function rootOf(frame: LuaFrame): FunctionRoot {
  return frame.root as FunctionRoot;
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
  ) {
    super(context, "the program");
  }

  execute(): Value {
    const args = this.context.commandLine?.args ?? [];
    return first(this.main.target.call([this.main, ...args], this) as Result);
  }
}
