import { countObject } from "../speculation/allocation";
import { Assumption, readStable } from "../speculation/assumption";
import { transferToInterpreterAndInvalidate } from "../speculation/directives";

/** Holds a variable that closures share. Compiled code allocates it only if a closure escapes. */
export class Cell<V> {
  /** Nodes go through `CapturedVariable`. */
  constructor(public value: V | undefined) {
    countObject();
  }
}

/**
 * One declaration of a variable that lives in cells. Many such are given a value once, after their
 * declaration. While that is so, the value of a constant cell is a constant.
 */
export class CapturedVariable<V> {
  private readonly neverReplaced: Assumption;

  constructor(name: string) {
    this.neverReplaced = new Assumption(`${name} is set once`);
  }

  read(cell: Cell<V>): V | undefined {
    return readStable(cell, "value", this.neverReplaced);
  }

  write(cell: Cell<V>, value: V | undefined): void {
    if (this.neverReplaced.isValidNow() && cell.value !== undefined) {
      transferToInterpreterAndInvalidate();
      this.neverReplaced.invalidate();
    }
    cell.value = value;
  }
}
