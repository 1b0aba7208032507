/**
 * What an instruction may do besides giving its result. Passes ask here, and nowhere else, whether
 * an instruction may be dropped, moved, or left without a handler.
 */

export type Effect =
  /** The instruction depends only on its inputs. It may move, and is dropped if it is unused. */
  | "none"
  /** It reads memory or allocates. It is dropped if it is unused, and never moves past a write. */
  | "read"
  /** It may read and may throw, but it changes nothing, so running it again is harmless. */
  | "throw"
  /** It may write, and cannot throw. */
  | "write"
  /** It may write and may throw, but runs no guest code: the call of a `@Leaf`. */
  | "write+throw"
  /** It may also run guest code, look at the guest stack and break assumptions: a residual call. */
  | "any";

export function mayThrow(effect: Effect): boolean {
  return effect === "throw" || effect === "write+throw" || effect === "any";
}

export function mayWrite(effect: Effect): boolean {
  return effect === "write" || effect === "write+throw" || effect === "any";
}

/** Whether the instruction may go when nothing uses its result. */
export function isRemovable(effect: Effect): boolean {
  return effect === "none" || effect === "read";
}
