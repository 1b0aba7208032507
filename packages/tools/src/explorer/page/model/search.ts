import type { SourceFile } from "./run";

export interface Match {
  readonly source: SourceFile;
  readonly start: number;
  readonly end: number;
}

/** The next match of `text` in any case. It goes on through the other sources, and wraps around. */
export function findText(
  sources: readonly SourceFile[],
  text: string,
  first: SourceFile,
  offset: number,
): Match | undefined {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "giu");
  for (let step = 0; step <= sources.length; step++) {
    const source = sources[(first.id + step) % sources.length];
    pattern.lastIndex = step === 0 ? offset : 0;
    const match = pattern.exec(source.text);
    if (match !== null) return { source, start: match.index, end: pattern.lastIndex };
  }
  return undefined;
}
