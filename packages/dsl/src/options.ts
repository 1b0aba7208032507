/** The `order` of a specialization that has none: it is tried where it is declared. */
export const DEFAULT_ORDER = -1;

/** The most cache entries of a specialization that gives no `limit`. */
export const DEFAULT_LIMIT = 3;

/** A method's name, with an optional `!`, or a function of a leading part of the parameters. */
export type Guard<This, Args extends unknown[]> =
  string | ((this: This, ...args: Required<Args>) => boolean);

export interface SpecializationOptions<This = never, Args extends unknown[] = never> {
  /** Pure conditions that must all hold, tested left to right. */
  readonly guards?: NoInfer<readonly Guard<This, Args>[]>;
  /** Exceptions that, thrown by the body, exclude this specialization from the node for good. */
  readonly rewriteOn?: readonly (abstract new (...args: never[]) => unknown)[];
  /** Earlier specializations that this one drops from the node for good. */
  readonly replaces?: readonly string[];
  /** Names from `@NodeAssumptions`, or of cached parameters that hold assumptions. */
  readonly assumptions?: readonly string[];
  /** The most cache entries to keep. */
  readonly limit?: number;
  /** Specializations with an order are tried first, ascending. */
  readonly order?: number;
}

export interface NodeChildOptions {
  /** Earlier children whose values are passed to this child's `execute`. */
  readonly executeWith?: readonly string[];
  /** For an array of children: their values are one operand, an array, and not one operand each. */
  readonly asArray?: boolean;
}
