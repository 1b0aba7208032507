/**
 * Measures each rival `rounds` times, and gives the list of results of each. The rivals take turns,
 * so that a slow spell of the machine does not fall on one alone.
 */
export function inTurns<Rival, Result>(
  rivals: readonly Rival[],
  rounds: number,
  measure: (rival: Rival) => Result,
): Result[][] {
  const results = rivals.map((): Result[] => []);
  for (let round = 0; round < rounds; round++) {
    rivals.forEach((rival, index) => results[index].push(measure(rival)));
  }
  return results;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The time of an iteration once a program is warm: the median of the last third. */
export function peakOf(times: readonly number[]): number {
  return median(times.slice(-Math.ceil(times.length / 3)));
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
