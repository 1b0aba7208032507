import { PRELUDE } from "./prelude";

/** Takes statements out of a random program, for as long as it still `fails`. */
export function shrink(program: string, fails: (program: string) => boolean): string {
  let lines = program.slice(PRELUDE.length).split("\n");
  const textOf = (lines: readonly string[]): string => PRELUDE + lines.join("\n");
  for (let before = Infinity; lines.length < before;) {
    before = lines.length;
    for (let start = lines.length - 1; start >= 0; start--) {
      if (continuesStatement(lines[start])) continue;
      const shorter = lines.toSpliced(start, statementLength(lines, start));
      if (fails(textOf(shorter))) lines = shorter;
    }
  }
  return textOf(lines);
}

function statementLength(lines: readonly string[], start: number): number {
  const depthOf = (line: string): number => line.length - line.trimStart().length;
  const depth = depthOf(lines[start]);
  const belongs = (line: string): boolean =>
    depthOf(line) > depth || (depthOf(line) === depth && continuesStatement(line));
  let end = start + 1;
  while (end < lines.length && belongs(lines[end])) end++;
  return end - start;
}

function continuesStatement(line: string): boolean {
  return /^ *(end|else|elseif|until)\b/.test(line);
}
