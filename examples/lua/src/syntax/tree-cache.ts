/**
 * A server runs the same script in one context after another. Nobody changes a syntax tree, and it
 * holds nothing of a context, so all of them can share one.
 */
import type { Source } from "perigord";
import { parseChunk } from "./parser";
import type { ChunkSyntax } from "./tree";

/** In characters. A tree takes about fifteen bytes for each. */
const CAPACITY = 2 ** 19;
/** What the shortest text counts as. */
const LEAST_SIZE = 1024;

/** By text, the most recent last. A text that has come only once has no tree yet. */
const trees = new Map<string, ChunkSyntax | undefined>();
let size = 0;

export function parseCached(source: Source, isFile: boolean): ChunkSyntax {
  const { text } = source;
  // A file's first line may be read in another way.
  if (text.length > CAPACITY / 2 || /^[#\xef]/.test(text)) return parseChunk(source, isFile);
  const tree = trees.get(text) ?? parseChunk(source, isFile);
  const isRepeated = trees.delete(text);
  trees.set(text, isRepeated ? tree : undefined);
  if (!isRepeated) size += sizeOf(text);
  for (const oldest of trees.keys()) {
    if (size <= CAPACITY) break;
    trees.delete(oldest);
    size -= sizeOf(oldest);
  }
  return tree;
}

function sizeOf(text: string): number {
  return Math.max(text.length, LEAST_SIZE);
}
