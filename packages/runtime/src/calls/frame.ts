import { filledArray, inInterpreter } from "../speculation/directives";
import { CompilationFinal } from "../speculation/fields";
import type { RootNode } from "./root-node";

/** The local variables of one guest function. Add every slot before the function first runs. */
export class FrameLayout {
  /** Each slot's name; `undefined` for one that the guest cannot see. */
  readonly names: (string | undefined)[] = [];
  @CompilationFinal size = 0;

  addSlot(name?: string): number {
    this.size = this.names.push(name);
    return this.size - 1;
  }
}

/**
 * The arguments and locals of one activation. Compiled code keeps them in JavaScript variables,
 * and allocates the frame only if it escapes.
 */
export class Frame<V = unknown> {
  /** For the engine. Nodes use `get` and `set`. */
  readonly slots: (V | undefined)[];

  constructor(
    readonly root: RootNode<V>,
    readonly args: readonly V[],
  ) {
    this.slots = filledArray<V | undefined>(root.layout.size, undefined);
  }

  /** The value of a slot; `undefined` if it has not been written. */
  get(slot: number): V | undefined {
    return this.slots[slot];
  }

  set(slot: number, value: V | undefined): void {
    this.slots[slot] = value;
  }

  /**
   * Promises that the slot is written again before it is next read, so that compiled code need not
   * keep its value alive. Once locals are exposed to stack walks, the value is kept.
   */
  release(slot: number): void {
    if (!inInterpreter() && this.root.context.stack.localsArePrivate.isValid()) {
      this.slots[slot] = undefined;
    }
  }
}
