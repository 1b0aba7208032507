export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** `plural` ends in an `s` that the singular lacks. */
export function counted(count: number, plural: string): string {
  return `${formatCount(count)} ${count === 1 ? plural.slice(0, -1) : plural}`;
}

export function formatTime(milliseconds: number): string {
  if (milliseconds >= 1000)
    return `${(milliseconds / 1000).toFixed(milliseconds < 10_000 ? 3 : 2)} s`;
  return `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;
}

export function oneLine(text: string): string {
  return text.replace(/\s*\n\s*/g, " ");
}

/** The end of a path, which is what tells it from others. */
export function shortPath(path: string): string {
  return path.replace(/^.+([/\\][^/\\]+[/\\][^/\\]+)$/s, "…$1");
}
