/** Removes lines, each with the block that it opens, for as long as the program still `fails`. */
export function shrink(text: string, fails: (text: string) => boolean): string {
  let lines = text.split("\n");
  for (let start = lines.length - 1; start >= 0; start--) {
    let end = start;
    let open = 0;
    do open += lines[end].split("{").length - lines[end].split("}").length;
    while (++end < lines.length && open > 0);
    const shorter = [...lines.slice(0, start), ...lines.slice(end)];
    if (open === 0 && fails(shorter.join("\n"))) lines = shorter;
  }
  return lines.join("\n");
}
