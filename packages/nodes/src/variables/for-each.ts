/**
 * `for x in source` is a `while` loop over a cursor, which is kept in a slot that no name reaches:
 *
 *     cursor = start; while ((x = advance(cursor)) is present) body
 */
import { Child, type Frame, Node } from "perigord/runtime";
import type { Local } from "./locals";

/** The language's two nodes for a loop over items. A cursor `C` need be no value of the guest. */
export interface Traversal<V, C> {
  /** Evaluates the source, and gives a cursor before its first item. */
  readonly start: Node & { execute(frame: Frame<V>): C };
  /** Moves the cursor on, and gives the item there, or `undefined` after the last. */
  readonly advance: Node & { execute(cursor: C): V | undefined };
}

/** The loop's condition. It binds the variable anew, so closures do not share it. */
export class NextItemNode<V, C> extends Node {
  constructor(
    private readonly cursor: Local<C>,
    @Child private advance: Traversal<V, C>["advance"],
    private readonly item: Local<V>,
  ) {
    super();
  }

  execute(frame: Frame): boolean {
    const value = this.advance.execute(frame.get(this.cursor.slot) as C);
    if (value === undefined) return false;
    this.item.bind(frame, value);
    return true;
  }
}
