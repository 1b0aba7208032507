import type { SourceSection } from "perigord/runtime/internal";

export interface GuestFunction {
  readonly name: string;
  readonly section: SourceSection;
}

/** A statement, or the start of a function. */
export interface Place {
  readonly owner: GuestFunction;
  readonly section: SourceSection;
}

/** A stack, as a node in the tree of all that were seen. The first is the empty one. */
export interface Stack {
  /** The index of the stack without its top, which is lower than this one's. */
  readonly parent: number;
  readonly mark: number;
}

export interface Samples {
  readonly stacks: readonly Stack[];
  /** Each sample's stack. */
  readonly samples: readonly number[];
  /** The time that each sample stands for, in microseconds. */
  readonly durations: readonly number[];
}

export interface Profile extends Samples {
  /** By mark. */
  readonly places: readonly (Place | undefined)[];
}
