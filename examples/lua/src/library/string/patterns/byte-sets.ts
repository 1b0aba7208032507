/** A 1 for each byte in the set. Sets are shared, and never changed once made. */
export type ByteSet = Uint8Array;

/** The member that stands for the end of the subject. */
export const END = 256;

export const ANY_BYTE = newSet().fill(1, 0, END);
export const ONLY_END = newSet().fill(1, END);
export const EVERYTHING = newSet().fill(1);

/** The classes of the C locale, as the first and last character of each range. */
const CLASS_RANGES: Readonly<Record<string, string>> = {
  a: "AZaz",
  c: "\0\x1f\x7f\x7f",
  d: "09",
  l: "az",
  p: "!/:@[`{~",
  s: "\t\r  ",
  u: "AZ",
  w: "09AZaz",
  x: "09AFaf",
  z: "\0\0",
};

const singles = new Map<string, ByteSet>();
const classes = new Map<string, ByteSet>();

function newSet(): ByteSet {
  return new Uint8Array(END + 1);
}

function addRange(set: ByteSet, first: string, last: string): ByteSet {
  return set.fill(1, first.charCodeAt(0), last.charCodeAt(0) + 1);
}

function addAll(set: ByteSet, other: ByteSet): ByteSet {
  for (let member = 0; member <= END; member++) set[member] |= other[member];
  return set;
}

function invert(set: ByteSet): ByteSet {
  for (let byte = 0; byte < END; byte++) set[byte] ^= 1;
  return set;
}

export function singleSet(char: string): ByteSet {
  if (!singles.has(char)) singles.set(char, addRange(newSet(), char, char));
  return singles.get(char)!;
}

/** The class that `%` and this letter name, if they name one. */
export function classSet(letter: string): ByteSet | undefined {
  const ranges = CLASS_RANGES[letter.toLowerCase()];
  if (ranges !== undefined && !classes.has(letter)) {
    const set = newSet();
    for (let i = 0; i < ranges.length; i += 2) addRange(set, ranges[i], ranges[i + 1]);
    classes.set(letter, letter < "a" ? invert(set) : set);
  }
  return classes.get(letter);
}

/** The set that is written `[text]`. */
export function bracketSet(text: string): ByteSet {
  const set = newSet();
  const isInverted = text[0] === "^";
  for (let i = isInverted ? 1 : 0; i < text.length; i++) {
    if (text[i] === "%") {
      const escaped = text[++i] ?? "]";
      addAll(set, classSet(escaped) ?? singleSet(escaped));
    } else if (text[i + 1] === "-" && i + 2 < text.length) {
      addRange(set, text[i], text[i + 2]);
      i += 2;
    } else {
      set[text.charCodeAt(i)] = 1;
    }
  }
  return isInverted ? invert(set) : set;
}

export function union(one: ByteSet, other: ByteSet): ByteSet {
  if (other === EVERYTHING || other === one) return other;
  return addAll(one.slice(), other);
}

export function areDisjoint(one: ByteSet, other: ByteSet): boolean {
  for (let member = 0; member <= END; member++) if (one[member] & other[member]) return false;
  return true;
}
