import { STATES } from "../../report";
import type { SourceFile, TreeNode } from "./run";

/**
 * Gives each character the id of the smallest node that covers it, plus one. In `a + b` the operands
 * own their letters and the addition owns the rest. Of nodes with one section, such as a call and
 * its inline cache, the one in the latest state wins, and then the outermost.
 */
export function ownersOf(source: SourceFile): Int32Array {
  const owners = new Int32Array(source.text.length);
  const rank = ({ form }: TreeNode): number => (form.state ? STATES.indexOf(form.state) : -1);
  const largestFirst = source.nodes.toSorted(
    (a, b) => b.end - b.start - (a.end - a.start) || rank(a) - rank(b) || b.id - a.id,
  );
  for (const { id, start, end } of largestFirst) owners.fill(id + 1, start, end);
  return owners;
}
