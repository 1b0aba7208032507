/** The directives of `string.format`, which are those of C's `printf`, and `%q`. */
import { detach, Leaf } from "perigord";
import {
  exponentNotation,
  fixedNotation,
  generalNotation,
  hasMinusSign,
  nonFiniteName,
} from "../../runtime/numbers";

export type DirectiveKind = "integer" | "float" | "char" | "string" | "quoted" | "invalid";

const KINDS: Readonly<Record<string, DirectiveKind>> = {
  ...Object.fromEntries([..."diouxX"].map((letter) => [letter, "integer"])),
  ...Object.fromEntries([..."eEfgG"].map((letter) => [letter, "float"])),
  c: "char",
  s: "string",
  q: "quoted",
};

const MAX_FLAGS = 5;
const MAX_DIGITS = 2;
const DEFAULT_PRECISION = 6;
/** PUC Lua adds a string of this length as it is, without asking C. */
const LONG_STRING = 100;
const LONG_MIN = -(2n ** 63n);

/** A directive, with the plain text that comes before it. */
export class Directive {
  readonly kind: DirectiveKind;
  /** What is wrong with an invalid one. */
  readonly mistake: string | undefined;
  /** It is only a letter. */
  private readonly isPlain: boolean;
  private readonly width: number;
  private readonly precision: number | undefined;
  private readonly padsRight: boolean;
  private readonly padsWithZeros: boolean;
  private readonly isAlternate: boolean;
  private readonly positiveSign: string;

  constructor(
    readonly before: string,
    flags: string,
    width: string,
    precision: string | undefined,
    readonly letter: string,
  ) {
    this.mistake = findMistake(flags, width, precision ?? "", letter);
    this.kind = this.mistake === undefined ? KINDS[letter] : "invalid";
    this.isPlain = flags + width === "" && precision === undefined;
    this.width = Number(width);
    this.precision = precision === undefined ? undefined : Number(precision);
    this.padsRight = flags.includes("-");
    this.padsWithZeros = flags.includes("0") && !this.padsRight;
    this.isAlternate = flags.includes("#");
    this.positiveSign = flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  }

  @Leaf
  integer(value: number): string {
    const { letter, precision } = this;
    if (this.isPlain && letter === "d" && Number.isSafeInteger(value)) return `${value}`;
    const isSigned = letter === "d" || letter === "i";
    const whole = toLong(value, isSigned);
    const magnitude = whole < 0 ? -whole : whole;
    let digits =
      isSigned || letter === "u" ? `${magnitude}` : magnitude.toString(letter === "o" ? 8 : 16);
    const isZero = digits === "0";
    if (precision !== undefined) digits = (isZero ? "" : digits).padStart(precision, "0");
    let prefix = whole < 0 ? "-" : isSigned ? this.positiveSign : "";
    if (this.isAlternate && letter === "o" && digits[0] !== "0") digits = `0${digits}`;
    if (this.isAlternate && (letter === "x" || letter === "X") && !isZero) prefix = `0${letter}`;
    if (letter === "X") digits = digits.toUpperCase();
    return this.pad(prefix, digits, this.padsWithZeros && precision === undefined);
  }

  @Leaf
  float(value: number): string {
    const isFinite = Number.isFinite(value);
    let text = isFinite ? this.notation(Math.abs(value)) : nonFiniteName(value);
    if (isFinite && this.isAlternate && !text.includes(".")) text = text.replace(/e|$/, ".$&");
    if (this.letter === "E" || this.letter === "G") text = text.toUpperCase();
    const sign = hasMinusSign(value) ? "-" : this.positiveSign;
    return this.pad(sign, text, this.padsWithZeros && isFinite);
  }

  @Leaf
  char(value: number): string {
    const byte = Math.abs(value) < 2 ** 31 ? value & 0xff : 0;
    return asCString(this.pad("", String.fromCharCode(byte), false));
  }

  @Leaf
  string(text: string): string {
    if (this.precision === undefined && text.length >= LONG_STRING) return text;
    if (this.isPlain) return asCString(text);
    return this.pad("", detach(asCString(text).slice(0, this.precision), text.length), false);
  }

  private notation(magnitude: number): string {
    const precision = this.precision ?? DEFAULT_PRECISION;
    if (this.letter === "f") return fixedNotation(magnitude, precision);
    if (this.letter === "e" || this.letter === "E") return exponentNotation(magnitude, precision);
    return generalNotation(magnitude, Math.max(precision, 1), this.isAlternate);
  }

  private pad(prefix: string, text: string, withZeros: boolean): string {
    const missing = this.width - prefix.length - text.length;
    if (missing <= 0) return prefix + text;
    if (withZeros) return prefix + ZEROS[missing] + text;
    return this.padsRight ? prefix + text + SPACES[missing] : SPACES[missing] + prefix + text;
  }
}

const ZEROS = Array.from({ length: 10 ** MAX_DIGITS }, (_, count) => "0".repeat(count));
const SPACES = Array.from({ length: 10 ** MAX_DIGITS }, (_, count) => " ".repeat(count));

export class Format {
  readonly directives: readonly Directive[];
  /** The plain text after the last directive. */
  readonly after: string;

  constructor(text: string) {
    const directives: Directive[] = [];
    let plain = "";
    let position = 0;
    for (const match of text.matchAll(/%(?:%|([-+ #0]*)(\d*)(?:\.(\d*))?([^]?))/g)) {
      const [whole, flags, width, precision, letter] = match;
      plain += text.slice(position, match.index);
      position = match.index + whole.length;
      if (flags !== undefined)
        directives.push(new Directive(plain, flags, width, precision, letter));
      plain = flags === undefined ? `${plain}%` : "";
    }
    this.directives = Object.freeze(directives);
    this.after = plain + text.slice(position);
  }
}

function findMistake(
  flags: string,
  width: string,
  precision: string,
  letter: string,
): string | undefined {
  if (flags.length > MAX_FLAGS) return "invalid format (repeated flags)";
  if (width.length > MAX_DIGITS || precision.length > MAX_DIGITS)
    return "invalid format (width or precision too long)";
  return letter in KINDS ? undefined : `invalid option '%${asCString(letter)}' to 'format'`;
}

/** C's cast to `long` or `unsigned long`, with the results of x86-64 where C leaves them open. */
function toLong(value: number, isSigned: boolean): number | bigint {
  const whole = Math.trunc(value);
  if (Number.isSafeInteger(whole) && (isSigned || whole >= 0)) return whole;
  if (!isSigned && whole >= 2 ** 63) return whole < 2 ** 64 ? BigInt(whole) : 0;
  const long = Math.abs(whole) < 2 ** 63 ? BigInt(whole) : LONG_MIN;
  return isSigned ? long : BigInt.asUintN(64, long);
}

/** A string as C sees it: up to its first zero byte. */
export function asCString(text: string): string {
  const end = text.indexOf("\0");
  return end < 0 ? text : text.slice(0, end);
}
