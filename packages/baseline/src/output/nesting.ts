/**
 * Turns a listing into JavaScript. Its jumps all go forward, so each label only needs a block that
 * ends there and starts before the first jump. Where two blocks would overlap, the later one starts
 * earlier. This needs no graph and no dominators, and takes one pass:
 *
 *     if (a) goto X;        b1: {
 *     if (b) goto Y;          b0: {
 *     X: f();                   if (a) break b0;
 *     Y: g();                   if (b) break b1;
 *                             }
 *                             f();
 *                           }
 *                           g();
 */
import type { Line } from "./listing";

interface Block {
  start: number;
  end: number;
  name: string;
  jumpCount: number;
  /** Its only jump is its first line, so it is printed as an `if`. */
  isIf: boolean;
  /** The next block that starts on the same line, inside this one. */
  inner: Block | undefined;
}

/** With an `indentation`, the text is for people, and starts at that level. */
export function nest(lines: readonly Line[], indentation: string | undefined): string {
  const { blocks, outermostAt } = findBlocks(lines);
  let text = "";
  let margin = indentation;
  const add = (line: string, levels: number): void => {
    if (margin === undefined) return void (text += line);
    if (levels < 0) margin = margin.slice(2);
    text += `${margin}${line}\n`;
    if (levels > 0) margin += "  ";
  };

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    let isPrinted = false;
    for (let block = outermostAt[index]; block !== undefined; block = block.inner) {
      isPrinted = block.isIf;
      add(block.isIf ? `if (${line.negation}) {` : `${block.name}: {`, 1);
    }
    if (isPrinted) continue;
    if (line.kind === "statement") {
      if (isNeeded(line)) add(line.text, 0);
    } else if (line.kind === "jump") {
      add(printJump(line, line.target && blocks.get(line.target)), 0);
    } else if (line.kind === "loop") {
      add("for (;;) {", 1);
    } else {
      add("}", -1);
    }
  }
  return text;
}

function isNeeded({ text, destination }: Line): boolean {
  return text !== "" && (destination === undefined || destination.isUsed);
}

function printJump({ body, condition, text }: Line, block: Block | undefined): string {
  let statements = "";
  if (body !== undefined)
    for (const line of body) if (isNeeded(line)) statements += `${line.text} `;
  const isSingle = statements === "";
  if (block !== undefined) statements += `break ${block.name};`;
  if (text !== "") return `try { ${text} } catch (exception) { ${statements} }`;
  if (condition === "") return statements;
  return isSingle ? `if (${condition}) ${statements}` : `if (${condition}) { ${statements} }`;
}

function findBlocks(lines: readonly Line[]): {
  blocks: Map<Line, Block>;
  outermostAt: (Block | undefined)[];
} {
  const blocks = new Map<Line, Block>();
  const outermostAt = new Array<Block | undefined>(lines.length).fill(undefined);
  /** The blocks and loops that have ended, and are inside no other that has. */
  const ended: Block[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (line.kind === "statement") continue;
    const target = line.target ?? line;
    if (line.kind === "jump" && target === line) continue;
    let block = blocks.get(target);
    if (block === undefined) {
      const name = `b${blocks.size}`;
      block = { start: index, end: index, name, jumpCount: 0, isIf: false, inner: undefined };
      blocks.set(target, block);
    }
    if (line.kind === "jump") block.jumpCount++;
    if (line.kind === "jump" || line.kind === "loop") continue;

    const firstJump = block.start;
    while (ended.length > 0 && ended[ended.length - 1].end > block.start) {
      block.start = Math.min(block.start, ended.pop()!.start);
    }
    block.end = index;
    ended.push(block);
    if (line.kind !== "label") continue;
    const first = lines[block.start];
    block.inner = outermostAt[block.start];
    block.isIf =
      block.jumpCount === 1 &&
      block.start === firstJump &&
      block.inner === undefined &&
      first.condition !== "" &&
      !first.body?.some(isNeeded);
    outermostAt[block.start] = block;
  }
  return { blocks, outermostAt };
}
