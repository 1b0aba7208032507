/** The fix for an unknown name: the nearest known one if any is near, and otherwise `advice`. */
export function suggest(name: string, known: readonly string[], advice: string): string {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best === undefined ? advice : `Did you mean "${best}"?`;
}

function editDistance(from: string, to: string): number {
  let previous = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const substitution = previous[j] + (from[i] === to[j] ? 0 : 1);
      row.push(Math.min(substitution, previous[j + 1] + 1, row[j] + 1));
    }
    previous = row;
  }
  return previous[to.length];
}
