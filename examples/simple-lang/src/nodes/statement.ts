/**
 * A statement tells how it ended by returning a token. Exceptions would do as well once compiled,
 * but make the interpreter's calls many times slower. Each path returns a constant token, so the
 * compiler turns all of this into plain jumps.
 */
import { type Frame, Node } from "perigord";
import type { Value } from "../runtime/values";

export const NORMAL: unique symbol = Symbol("normal");
export const BREAK: unique symbol = Symbol("break");
export const CONTINUE: unique symbol = Symbol("continue");
/** The returned value is in the function's result slot. */
export const RETURN: unique symbol = Symbol("return");

export type Completion = typeof NORMAL | typeof BREAK | typeof CONTINUE | typeof RETURN;

export abstract class Statement extends Node {
  abstract execute(frame: Frame<Value>): Completion;
}
