/** The last index whose value is at most `value`, or else 0. */
export function floorIndex(sorted: readonly number[], value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high;) {
    const middle = (low + high + 1) >>> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Leaves out the items that have no key. */
export function groupBy<T, Key>(
  items: Iterable<T>,
  keyOf: (item: T) => Key | undefined,
): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  }
  return groups;
}
