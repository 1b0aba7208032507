import { isWhole } from "../builtins/ranges";
import type { Kernel, Move } from "../kernel/kernel";
import { type Facts, nameOf } from "./infer-ranges";

/** What a loop of unknown length is taken to run. */
const GUESSED_TRIPS = 64;
/** A counter that can go this far is not what ends its loop. */
const IMPLAUSIBLE_TRIPS = 2 ** 30;

/** A bound on the iterations of each inner loop, by its header: infinite if there is none. */
export function boundTrips({ values }: Kernel, { ends, ranges }: Facts): Map<number, number> {
  function boundBy({ phi, value }: Move): number {
    const next = values[nameOf(values[value]) === "toInt32" ? values[value].inputs[0] : value];
    if (!/^[-+]$/.test(nameOf(next) ?? "") || next.inputs[0] !== phi) return Infinity;
    const { min, max } = ranges[next.inputs[1]];
    if (!isWhole(ranges[phi]) || (min <= 0 && max >= 0)) return Infinity;
    const smallestStep = Math.min(Math.abs(min), Math.abs(max));
    return Math.ceil((ranges[phi].max - ranges[phi].min) / smallestStep);
  }
  const trips = new Map<number, number>();
  for (const end of ends.values()) {
    if (end.kind !== "jump" || !end.isBackEdge) continue;
    // With two back edges, a counter might advance on only one.
    trips.set(end.target, trips.has(end.target) ? Infinity : Math.min(...end.moves.map(boundBy)));
  }
  return trips;
}

/** Roughly how many operations one row takes. */
export function estimateWork(kernel: Kernel, facts: Facts, trips: Map<number, number>): number {
  let work = 0;
  for (const { id, body, loops } of kernel.blocks) {
    if (!facts.ends.has(id)) continue;
    const lengths = loops.map((header) => trips.get(header) ?? 1);
    const likely = lengths.map((length) => (length < IMPLAUSIBLE_TRIPS ? length : GUESSED_TRIPS));
    work += likely.reduce((product, length) => product * length, body.length);
  }
  return kernel.counts.slice(1).reduce((product, count) => product * count, work);
}
