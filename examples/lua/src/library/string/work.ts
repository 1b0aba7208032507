import type { Node } from "perigord";

/** Looking at this many bytes counts as one step toward a context's limits. */
export const WORK_PER_STEP = 1024;

export function charge(node: Node, bytes: number): void {
  node.getContext().safepoints.charge(node, Math.floor(bytes / WORK_PER_STEP));
}

/** Counts a new string toward a context's limits. */
export function made(node: Node, text: string): string {
  node.getContext().safepoints.noteString(text);
  return text;
}
