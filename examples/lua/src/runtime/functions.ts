import { type CallTarget, type Cell, CompilationFinal, countObject } from "perigord";
import type { BuiltinNode } from "../nodes/builtin";
import type { LuaTable } from "./table";
import type { Arguments, Result, Value } from "./values";

export abstract class LuaFunction {
  /** Tells functions from other classes without members. */
  declare private readonly isFunction: true;
}

/** A variable that is never assigned is copied into its closures. Any other is shared in a cell. */
export type Capture = Value | Cell<Value>;

/** A function written in Lua. All closures of one definition share its call target. */
export class Closure extends LuaFunction {
  @CompilationFinal({ dimensions: 1 }) readonly captures: readonly Capture[];

  /** Change the environment through `setEnvironment`. */
  constructor(
    readonly target: CallTarget,
    public environment: LuaTable,
    captures: readonly Capture[],
  ) {
    super();
    this.captures = captures;
    countObject();
  }
}

export type BuiltinBody = (node: BuiltinNode, args: Arguments) => Result;
export type BuiltinDefinition = BuiltinBody | (new () => BuiltinNode);

/** A function written in TypeScript. Each site that calls it gets a node of its own. */
export class Builtin extends LuaFunction {
  /** `upvalue` is for the definition's own use, as the state of an iterator. */
  constructor(
    readonly name: string,
    readonly definition: BuiltinDefinition,
    readonly upvalue: unknown = undefined,
  ) {
    super();
  }
}
