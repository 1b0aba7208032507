import type { Node } from "../nodes/node";
import { Assumption } from "../speculation/assumption";
import { NeverInline } from "../speculation/directives";

export type SafepointAction = (location: Node) => void;

/**
 * Every guest call and loop iteration passes a safepoint, in every tier. Until an action is added
 * they cost compiled code nothing. An action may look at the guest stack, or throw.
 */
export class Safepoints {
  private readonly unused = new Assumption("safepoints are unused");
  private readonly actions = new Set<SafepointAction>();

  /** Returns a function that removes the action again. */
  @NeverInline
  add(action: SafepointAction): () => void {
    this.actions.add(action);
    this.unused.invalidate();
    return () => void this.actions.delete(action);
  }

  poll(location: Node): void {
    if (!this.unused.isValid()) this.runActions(location);
  }

  @NeverInline
  private runActions(location: Node): void {
    for (const action of this.actions) action(location);
  }
}
