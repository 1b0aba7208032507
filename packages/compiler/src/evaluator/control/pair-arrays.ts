/**
 * Paths that have each made an array of their own, as for two `return`s of two values, would have
 * to allocate them where they meet. But no path knows another's array, so all can go by one name,
 * and then only the elements need joining:
 *
 *     r = a1 [v1, 0]   +   r = a2 [v2, 1]       gives       r = a1 [v3, v4]
 */
import { Contents } from "../state/heap";
import type { State } from "../state/state";
import { Box, type Value, type Virtual } from "../state/values";

export function pairArrays(states: readonly State[]): void {
  const [first, ...others] = states;
  for (const register of first.invocation.method.liveness.before(first.position)) {
    const kept = arrayIn(first, first.registers[register]);
    if (kept === undefined || others.some(({ heap }) => heap.has(kept))) continue;
    const theirs = others.map((state) => arrayIn(state, state.registers[register]));
    const fits = (array: Virtual | undefined, index: number): boolean =>
      array !== undefined &&
      !first.heap.has(array) &&
      others[index].heap.read(array).hasSameKeys(first.heap.read(kept));
    if (theirs.every(fits)) others.forEach((state, index) => rename(state, theirs[index]!, kept));
  }
}

/** The virtual array that a value is, or that a box of one field holds. */
function arrayIn(state: State, value: Value): Virtual | undefined {
  if (value.tag === "box")
    return value.fields.length === 1 ? arrayIn(state, value.fields[0]) : undefined;
  const isArray = value.tag === "virtual" && value.origin.kind === "array";
  return isArray && state.heap.read(value).real === undefined ? value : undefined;
}

/**
 * Renames an array in the live registers. An array that another object or a caller holds keeps its
 * name.
 */
function rename(state: State, old: Virtual, name: Virtual): void {
  const { heap, registers } = state;
  const live = state.invocation.method.liveness.before(state.position);
  const holders = [...heap.reachableFrom(state.roots())];
  const mentions = (value: Value): boolean =>
    value === old || (value.tag === "box" && value.fields.some(mentions));
  const isHeld = holders.some(
    (holder) =>
      heap.read(holder).values.some(mentions) ||
      ("args" in holder.origin && holder.origin.args.some(mentions)),
  );
  if (isHeld || state.invocation.roots(registers, []).some(mentions)) return;

  const renamed = (value: Value): Value => {
    if (value.tag === "box")
      return mentions(value) ? new Box(value.layout, value.fields.map(renamed)) : value;
    return value === old ? name : value;
  };
  heap.put(name, new Contents(undefined, heap.read(old).values.slice()));
  for (const register of live) registers[register] = renamed(registers[register]);
}
