/** The tracefile format of geninfo(1). */

export interface Counted {
  readonly line: number;
  readonly count: number;
}

export interface CountedFunction extends Counted {
  readonly name: string;
}

/** A line counts as often as its busiest statement or, if none starts there, as its function. */
export function lcovRecord(
  path: string,
  functions: readonly CountedFunction[],
  statements: readonly Counted[],
): string {
  const named = withUniqueNames(functions.toSorted((a, b) => a.line - b.line));
  const lines = [...new Map([...highestCounts(functions), ...highestCounts(statements)])];
  return [
    "TN:",
    `SF:${path}`,
    ...named.map(({ line, name }) => `FN:${line},${name}`),
    ...named.map(({ count, name }) => `FNDA:${count},${name}`),
    `FNF:${named.length}`,
    `FNH:${named.filter(({ count }) => count > 0).length}`,
    ...lines.sort(([a], [b]) => a - b).map(([line, count]) => `DA:${line},${count}`),
    `LF:${lines.length}`,
    `LH:${lines.filter(([, count]) => count > 0).length}`,
    "end_of_record\n",
  ].join("\n");
}

function highestCounts(places: readonly Counted[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { line, count } of places) counts.set(line, Math.max(count, counts.get(line) ?? 0));
  return counts;
}

/** The format tells functions apart by name alone, and ends a name at a comma. */
function withUniqueNames(functions: readonly CountedFunction[]): CountedFunction[] {
  const uses = new Map<string, number>();
  return functions.map((each) => {
    const name = each.name.replace(/[,#\p{Cc}]/gu, "_") || "anonymous";
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return { ...each, name: use === 1 ? name : `${name}#${use}` };
  });
}
