/**
 * Estimates the bytes that a guest keeps alive, as V8 lays them out on 64 bits.
 *
 * A string has no identity, so a thousand references to one look like a thousand copies. Short strings
 * in arrays are therefore made one, as they are met. Of a longer one, the census counts as many copies
 * as there are references, but no more than the guest has made strings of that length.
 */
import type { Context } from "../context/context";
import { DynamicObject } from "../objects/dynamic-object";
import { contentsOf, findReachable } from "./walk";

const WORD = 8;
const OBJECT = 3 * WORD;
/** V8 leaves room in an object for the fields that it may yet get. */
const SPARE_FIELDS = 3 * WORD;
const ARRAY = 6 * WORD;
/** A hash table has links and vacant places. */
const HASHED_WORD = 2.5 * WORD;
const STRING = 2.5 * WORD;
const BOXED_NUMBER = 2 * WORD;
const LONG_STRING = 32;
/** Joins up to this length are not reported, so their copies must be made one. */
const LONGEST_UNIFIED = 256;
const SAMPLES = 16;

interface StringsOfOneLength {
  references: number;
  readonly fingerprints: Set<number>;
}

export class Census {
  /** By length, how many long strings can be alive: those at the last count, and all made since. */
  private copies = new Map<number, number>();
  private shortStrings = new Map<string, string>();
  private longStrings = new Map<number, StringsOfOneLength>();
  private bytes = 0;
  private enough = 0;

  noteString(length: number): void {
    if (length >= LONG_STRING) this.copies.set(length, (this.copies.get(length) ?? 0) + 1);
  }

  /** It may stop once it has found `enough`. */
  count(context: Context, enough: number): number {
    [this.bytes, this.enough] = [0, enough];
    findReachable(context, (object) => (this.bytes > enough ? [] : this.countObject(object)));
    const copies = new Map<number, number>();
    for (const [length, { references, fingerprints }] of this.longStrings) {
      const count = Math.max(fingerprints.size, Math.min(references, this.copies.get(length) ?? 0));
      this.bytes += (count - fingerprints.size) * (STRING + length);
      copies.set(length, count);
    }
    // A count that has stopped early says nothing of the strings that it has not met.
    if (this.bytes <= enough) this.copies = copies;
    [this.shortStrings, this.longStrings] = [new Map(), new Map()];
    return this.bytes;
  }

  private countObject(object: object): readonly unknown[] {
    const contents = contentsOf(object);
    const isArray = contents === object;
    const isHashed = object instanceof Map || object instanceof Set;
    this.bytes += (isArray ? ARRAY : OBJECT) + contents.length * (isHashed ? HASHED_WORD : WORD);
    if (object instanceof DynamicObject) this.bytes += SPARE_FIELDS;
    if (ArrayBuffer.isView(object)) this.bytes += object.byteLength;
    const canUnify = isArray && !Object.isFrozen(object);
    for (let index = 0; index < contents.length; index++) {
      const value = contents[index];
      if (typeof value === "number") {
        if ((value | 0) !== value) this.bytes += BOXED_NUMBER;
      } else if (typeof value === "bigint") {
        this.bytes += OBJECT + value.toString(16).length / 2;
      } else if (typeof value === "string") {
        if (value.length >= LONG_STRING) this.countLongString(value);
        if (value.length >= LONGEST_UNIFIED) continue;
        const first = this.unify(value);
        if (canUnify) (object as unknown[])[index] = first;
      }
    }
    return contents;
  }

  /** Gives the first string with the same text. */
  private unify(text: string): string {
    const first = this.shortStrings.get(text);
    if (first !== undefined) return first;
    this.shortStrings.set(text, text);
    if (text.length < LONG_STRING) this.bytes += STRING + text.length;
    return text;
  }

  private countLongString(text: string): void {
    const { length } = text;
    let strings = this.longStrings.get(length);
    if (strings === undefined)
      this.longStrings.set(length, (strings = { references: 0, fingerprints: new Set() }));
    strings.references++;
    // Reading a string also makes one piece of it, where V8 has kept a larger tree of its parts.
    const mark = this.bytes > this.enough ? 0 : fingerprintOf(text);
    if (strings.fingerprints.has(mark)) return;
    strings.fingerprints.add(mark);
    this.bytes += STRING + length;
  }
}

/** Of the characters at both ends, and of some in between. */
function fingerprintOf(text: string): number {
  const last = text.length - 1;
  let hash = 0;
  for (let index = 0; index < SAMPLES; index++) {
    const between = Math.floor((index * last) / SAMPLES);
    for (const at of [index, between, last - index])
      hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  }
  return hash;
}
