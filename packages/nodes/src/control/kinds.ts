/**
 * The three kinds of child that the standard parts take. Any node with a fitting `execute` will do.
 *
 * A statement tells how it ended by returning a completion. Exceptions would do as well once compiled,
 * but make the interpreter's calls many times slower. The compilers turn completions into plain jumps.
 */
import { type Frame, type Node, ValueType } from "perigord/runtime";

export const NORMAL: unique symbol = Symbol("normal");
export const BREAK: unique symbol = Symbol("break");
export const CONTINUE: unique symbol = Symbol("continue");

/** Compiled code allocates no such box. */
@ValueType
export class Return<V> {
  constructor(readonly value: V) {}
}

export type Completion<V> = typeof NORMAL | typeof BREAK | typeof CONTINUE | Return<V>;

export interface Statement<V> extends Node {
  execute(frame: Frame<V>): Completion<V>;
}

export interface Expression<V> extends Node {
  execute(frame: Frame<V>): V;
}

/** The language's own node, which decides what counts as true. */
export interface Condition<V> extends Node {
  execute(frame: Frame<V>): boolean;
}
