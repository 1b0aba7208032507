/**
 * Strings that hold on to no more memory than they need. In V8 a slice keeps all of the string that
 * it was cut from, and the result of `+` is a tree of its parts until something reads it.
 */

import { countString } from "../allocation/counter";

/** V8 copies a shorter slice by itself. */
const SHORTEST_SHARED_SLICE = 13;
/** To keep a string shorter than this costs less than to copy parts of it. */
const SHORTEST_COSTLY_TEXT = 256;

/**
 * Makes `part`, which was cut from a string of `wholeLength`, independent of that string. It is copied
 * only if its length has fewer bits, so cutting bit by bit from one end still takes linear time.
 * @Leaf
 */
export function detach(part: string, wholeLength: number): string {
  if (part.length < SHORTEST_SHARED_SLICE || wholeLength < SHORTEST_COSTLY_TEXT) return part;
  if (Math.clz32(part.length) === Math.clz32(wholeLength)) return part;
  countString(part.length, false);
  return [part[0], part.slice(1)].join("");
}

/** Keeps V8 from removing a read whose result is not used. */
const lastRead = new Uint16Array(1);

/**
 * Turns a tree of joined strings into one piece, which frees the parts.
 * @Leaf
 */
export function flatten(text: string): string {
  if (text.length >= SHORTEST_SHARED_SLICE) lastRead[0] = text.charCodeAt(0);
  return text;
}
