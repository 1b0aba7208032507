/** What a variable of the loop stands for while a kernel is built. */
import type { ValueId } from "./kernel";

/** A value that all threads share. */
export class Uniform {
  /** Its place in the kernel, once that needs it. */
  id: ValueId | undefined = undefined;

  constructor(
    readonly value: unknown,
    readonly isConstant: boolean = false,
  ) {}
}

/** A number in some threads, and in the others one value of another type, such as `null`. */
export class Optional {
  constructor(
    readonly value: ValueId,
    readonly isNumber: ValueId,
    readonly otherwise: unknown,
  ) {}
}

/** Something that only the host has. A kernel cannot hold it in a register. */
export abstract class Indirect {
  readonly isIndirect = true;
}

/** An object such as a box. The host makes it, if the last iteration leaves it in a variable. */
export class Deferred extends Indirect {
  constructor(readonly inputs: readonly Binding[]) {
    super();
  }
}

/** The entry at each thread's own index in a list of the host's. The last entry repeats without end. */
export class Chosen extends Indirect {
  constructor(
    readonly entries: readonly unknown[],
    readonly index: ValueId,
  ) {
    super();
  }
}

export type Binding = Uniform | Optional | Indirect | ValueId;

export function constant(value: number): Uniform {
  return new Uniform(value, true);
}

/** Thrown when the specializer has learned or changed something, and so must start again. */
export class Restart {}
