/**
 * Removes statements from an indented program for as long as it still `fails`.
 *
 * A statement is a line, with the deeper lines after it, and with the lines of its own depth that
 * `continues` matches once they are trimmed. By default those begin with a closing bracket, as
 * `} else {` does.
 */
export function shrink(
  program: string,
  fails: (program: string) => boolean,
  continues: RegExp = /^[)\]}]/,
): string {
  const isContinuation = (line: string): boolean => line.trimStart().search(continues) >= 0;
  let lines = program.split("\n");
  // One removal may allow another, such as that of a function after its last call.
  for (let before = Infinity; lines.length < before;) {
    before = lines.length;
    for (let start = lines.length - 1; start >= 0; start--) {
      if (isContinuation(lines[start])) continue;
      const shorter = lines.toSpliced(start, statementLength(lines, start, isContinuation));
      if (fails(shorter.join("\n"))) lines = shorter;
    }
  }
  return lines.join("\n");
}

function statementLength(
  lines: readonly string[],
  start: number,
  isContinuation: (line: string) => boolean,
): number {
  if (lines[start].trim() === "") return 1;
  const depthOf = (line: string): number => line.length - line.trimStart().length;
  const depth = depthOf(lines[start]);
  const belongs = (line: string): boolean =>
    line.trim() === "" ||
    depthOf(line) > depth ||
    (depthOf(line) === depth && isContinuation(line));
  let end = start + 1;
  while (end < lines.length && belongs(lines[end])) end++;
  return end - start;
}
