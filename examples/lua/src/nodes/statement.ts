import { ValueType } from "perigord";
import type { Result } from "../runtime/values";
import { type LuaFrame, LuaNode } from "./lua-node";

export const NORMAL: unique symbol = Symbol("normal");
export const BREAK: unique symbol = Symbol("break");

/** Compiled code allocates no such box. */
@ValueType
export class Return {
  constructor(readonly result: Result) {}
}

/** How a statement ended. The compiler turns these into plain jumps. */
export type Completion = typeof NORMAL | typeof BREAK | Return;

export abstract class Statement extends LuaNode {
  abstract execute(frame: LuaFrame): Completion;
}
