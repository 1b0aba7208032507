/** Where a node's state is kept: a few bits per specialization, in fields that hold small integers. */
import { RESERVED_STATE_BITS } from "perigord/dsl/support";
import type { NodeModel, Specialization } from "./node";
import { operandsOf, replacedBy } from "./specializations";

/** V8 keeps an integer of this many bits unboxed on every platform. */
const BITS_PER_WORD = 30;

/** A specialization's bits share a word, and two of them say "active" and "excluded". */
export const MAX_SOURCE_TYPES = BITS_PER_WORD - 2;

export interface StateBits {
  /** The name of the word, which is a local's; its field has `$` in front. */
  readonly word: string;
  readonly active: number;
  /** Zero if nothing can exclude it. */
  readonly excluded: number;
  /** By operand and source type: it has been seen. Empty for an operand without casts. */
  readonly seen: readonly (readonly number[])[];
}

/** For each operand, how many source types must be told apart. */
export function sourceCounts(specialization: Specialization): number[] {
  return operandsOf(specialization).map(({ sources }) => (sources.length > 1 ? sources.length : 0));
}

export function allocateStateBits(node: NodeModel): Map<Specialization, StateBits> {
  const replaced = new Set(node.specializations.flatMap((each) => [...replacedBy(node, each)]));
  const allocated = new Map<Specialization, StateBits>();
  let word = 0;
  let used = RESERVED_STATE_BITS;
  const nextBit = (): number => 1 << used++;
  for (const specialization of [...node.specializations, ...node.fallbacks]) {
    const counts = sourceCounts(specialization);
    if (counts.reduce((sum, count) => sum + count, used + 2) > BITS_PER_WORD) {
      word++;
      used = 0;
    }
    const isExcludable = specialization.rewriteOn.length > 0 || replaced.has(specialization.name);
    allocated.set(specialization, {
      word: word === 0 ? "state" : `state${word}`,
      active: nextBit(),
      excluded: isExcludable ? nextBit() : 0,
      seen: counts.map((length) => Array.from({ length }, nextBit)),
    });
  }
  return allocated;
}
