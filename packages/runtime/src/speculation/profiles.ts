/**
 * Profiles remember what the interpreter has seen, so that compiled code can leave out the rest.
 * Keep one in a `readonly` field of a node. Each only ever grows more general, so it settles.
 */
import { Assumption, readStable } from "./assumption";
import {
  ExplodeLoop,
  inInterpreter,
  NeverInline,
  isCompilationConstant,
  transferToInterpreterAndInvalidate,
} from "./directives";
import { CompilationFinal, Monotonic } from "./fields";

const MAX_PROFILED_LENGTH = 8;

/** Keeps a path out of compiled code until it has run. */
export class BranchProfile {
  @Monotonic private visited = false;

  enter(): void {
    if (!this.visited) {
      transferToInterpreterAndInvalidate();
      this.visited = true;
    }
  }
}

/** Keeps each outcome of a condition out of compiled code until it has occurred. */
export class ConditionProfile {
  @Monotonic private wasTrue = false;
  @Monotonic private wasFalse = false;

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

  /** For the engine. */
  isVarying(): boolean {
    return this.state === "varying";
  }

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

/**
 * Knows a value for as long as there has been only one, such as the one closure of most functions.
 * Unlike a `ValueProfile` it is told where values are made, so using it costs no test.
 */
export class SoleValue<T extends object> {
  /** For the compiler. */
  readonly isSole: Assumption;
  /** For the compiler. */
  @CompilationFinal value: T | undefined = undefined;

  constructor(name: string) {
    this.isSole = new Assumption(`there is one ${name}`);
  }

  add(value: T): void {
    if (!this.isSole.isValidNow() || value === this.value) return;
    transferToInterpreterAndInvalidate();
    this.addOther(value);
  }

  @NeverInline
  private addOther(value: T): void {
    const isFirst = this.value === undefined;
    if (!isFirst) this.isSole.invalidate();
    this.value = isFirst ? value : undefined;
  }

  /** The value, if there has been exactly one. */
  get(): T | undefined {
    return this.isSole.isValid()
      ? readStable(this as SoleValue<T>, "value", this.isSole)
      : undefined;
  }

  /** Gives back a value that has been added, as a constant if it can. */
  resolve(value: T): T {
    return inInterpreter() ? value : (this.get() ?? value);
  }
}

/** Lets compiled code take an array apart for as long as it always has the same small length. */
export class LengthProfile {
  private readonly lengths = new ValueProfile<number>();

  /** Appends the elements of `source` to `target`, which thus stays virtual if it is. */
  @ExplodeLoop
  append<T>(target: T[], source: readonly T[]): void {
    const { length } = source;
    const count = isCompilationConstant(length)
      ? length
      : this.lengths.profile(Math.min(length, MAX_PROFILED_LENGTH + 1));
    if (
      isCompilationConstant(count) &&
      (count <= MAX_PROFILED_LENGTH || isCompilationConstant(length))
    ) {
      for (let index = 0; index < count; index++) target.push(source[index]);
    } else {
      appendAll(target, source);
    }
  }
}

/** @NeverInline */
export function appendAll<T>(target: T[], source: readonly T[]): void {
  for (let index = 0; index < source.length; index++) target.push(source[index]);
}
