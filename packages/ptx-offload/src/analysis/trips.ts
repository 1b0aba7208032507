import { isWhole, typeFor } from "../builtins/ranges";
import type { Kernel, Move } from "../kernel/kernel";
import { type Facts, nameOf } from "./infer-ranges";

/** A bound on the iterations of each inner loop, by its header: infinite if there is none. */
export function boundTrips(
  { values }: Kernel,
  { ends, operands, ranges }: Facts,
): Map<number, number> {
  function boundBy({ phi, value }: Move): number {
    const staysAsItIs =
      nameOf(values[value]) === "toInt32" && typeFor(operands[value][0]) === "i32";
    const next = values[staysAsItIs ? values[value].inputs[0] : value];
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

/** A bound on how often one iteration stores to an array. A loop's last trip may end halfway. */
export function boundStores(
  { blocks, values }: Kernel,
  { ends }: Facts,
  trips: Map<number, number>,
  array: number,
): number {
  let stores = 0;
  for (const { id, body, loops } of blocks) {
    const own = body.filter(
      (each) => values[each].kind === "store" && values[each].array === array,
    );
    if (own.length === 0 || !ends.has(id)) continue;
    stores += loops.reduce(
      (product, header) => product * ((trips.get(header) ?? 0) + 1),
      own.length,
    );
  }
  return stores;
}
