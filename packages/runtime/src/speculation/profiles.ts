/**
 * Profiles remember what the interpreter has seen, so that compiled code can leave out the rest.
 * Keep one in a `readonly` field of a node. Each only ever grows more general, so it settles.
 */
import { transferToInterpreterAndInvalidate } from "./directives";
import { CompilationFinal } from "./fields";

/** Keeps a path out of compiled code until it has run. */
export class BranchProfile {
  @CompilationFinal private visited = false;

  enter(): void {
    if (!this.visited) {
      transferToInterpreterAndInvalidate();
      this.visited = true;
    }
  }
}

/** Keeps each outcome of a condition out of compiled code until it has occurred. */
export class ConditionProfile {
  @CompilationFinal private wasTrue = false;
  @CompilationFinal private wasFalse = false;

  profile(condition: boolean): boolean {
    if (condition) {
      if (!this.wasTrue) {
        transferToInterpreterAndInvalidate();
        this.wasTrue = true;
      }
      return true;
    }
    if (!this.wasFalse) {
      transferToInterpreterAndInvalidate();
      this.wasFalse = true;
    }
    return false;
  }
}

/** Makes a value a constant of compiled code for as long as it is always the same one. */
export class ValueProfile<T> {
  @CompilationFinal private state: "empty" | "constant" | "varying" = "empty";
  @CompilationFinal private value: T | undefined = undefined;

  profile(value: T): T {
    if (this.state === "varying") return value;
    if (this.state === "constant" && Object.is(value, this.value)) return this.value as T;
    transferToInterpreterAndInvalidate();
    const isFirst = this.state === "empty";
    this.state = isFirst ? "constant" : "varying";
    this.value = isFirst ? value : undefined;
    return value;
  }
}
