import { detach, type Source } from "perigord";
import { parseNumber } from "../runtime/numbers";
import { LuaSyntaxError } from "./syntax-error";

/** A keyword, a symbol, or one of `<name>`, `<number>`, `<string>` and `<eof>`. */
export type Token = string;

const KEYWORDS = new Map<string, Token>(
  // prettier-ignore
  ["and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local",
    "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
  ].map((keyword) => [keyword, keyword]),
);

const WITH_EQUALS: Readonly<Record<string, Token>> = { "=": "==", "<": "<=", ">": ">=", "~": "~=" };

const ESCAPE_LETTERS = "abfnrtv";
const ESCAPE_MEANINGS = "\x07\b\f\n\r\t\v";

// Regular expressions do the scanning, since they are fast from the start and a loop here is not.
const SPACE = /[ \t-\r]*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const WORD = /\w*/y;
const NUMERAL = /[\d.]*(?:[eE][-+]?)?\w*/y;
const EQUALS_SIGNS = /=*/y;
const PLAIN_TEXT = /[^"'\\\r\n]*/y;
const ESCAPED_BYTE = /\d{0,3}/y;
const LINE_BREAK = /(?:\r\n?|\n\r?)?/y;
const LINE_BREAKS = /\r\n?|\n\r/g;
const FILE_PROLOGUE = /(?:\xef\xbb\xbf)?(?:#[^\n]*)?/y;

/** Reads a source one token at a time. */
export class Lexer {
  token: Token = "<eof>";
  /** The text of a name, or the value of a string or a number. */
  value: string | number = "";
  start = 0;
  end = 0;
  /** Where the token before this one ends. */
  previousEnd = 0;
  private readonly text: string;

  constructor(
    readonly source: Source,
    isFile: boolean,
  ) {
    this.text = source.text;
    if (isFile) this.end = this.skip(FILE_PROLOGUE, 0);
    this.advance();
  }

  advance(): void {
    this.previousEnd = this.end;
    this.token = this.scan();
  }

  /** The token after this one. */
  peek(): Token {
    const { value, start, end } = this;
    const next = this.scan();
    this.value = value;
    this.start = start;
    this.end = end;
    return next;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: Token): void {
    if (!this.accept(token)) throw this.errorNear(`'${token}' expected`);
  }

  /** Expects the token that closes `opener`, which stood at the offset `openedAt`. */
  expectClosing(token: Token, opener: Token, openedAt: number): void {
    if (this.accept(token)) return;
    const line = this.lineAt(openedAt);
    const hint = line === this.lineAt(this.end) ? "" : ` (to close '${opener}' at line ${line})`;
    throw this.errorNear(`'${token}' expected${hint}`);
  }

  expectName(): string {
    const name = this.value as string;
    this.expect("<name>");
    return name;
  }

  startsLine(): boolean {
    return (
      this.start > this.previousEnd && /[\r\n]/.test(this.text.slice(this.previousEnd, this.start))
    );
  }

  lineAt(offset: number): number {
    return this.source.positionAt(offset).line;
  }

  error(problem: string, near?: string): LuaSyntaxError {
    return new LuaSyntaxError(problem, this.source.section(this.start, this.end), near);
  }

  errorNear(problem: string): LuaSyntaxError {
    return this.error(problem, this.describeToken());
  }

  private describeToken(): string | undefined {
    if (this.token === "<eof>") return this.token;
    const written = this.text.slice(this.start, this.end);
    if (this.token === "<string>") {
      const width = written[0] === "[" ? written.indexOf("[", 1) + 1 : 1;
      return written.slice(0, width) + this.value + written.slice(-width);
    }
    const code = written.charCodeAt(0);
    if (code === 0) return undefined;
    return code < 32 || code === 127 ? `char(${code})` : written;
  }

  private skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : from;
  }

  private scan(): Token {
    const { text } = this;
    let start = this.skip(SPACE, this.end);
    while (text[start] === "-" && text[start + 1] === "-") {
      this.start = start;
      if (!this.scanLongBracket(start + 2, "comment")) this.end = this.skip(REST_OF_LINE, start);
      start = this.skip(SPACE, this.end);
    }
    this.start = this.end = start;
    if (start === text.length) return "<eof>";
    const char = text[start];
    if ((char >= "a" && char <= "z") || (char >= "A" && char <= "Z") || char === "_") {
      this.end = this.skip(WORD, start);
      this.value = detach(text.slice(start, this.end), text.length);
      return KEYWORDS.get(this.value) ?? "<name>";
    }
    if (isDigit(char) || (char === "." && isDigit(text[start + 1]))) return this.scanNumber();
    if (char === '"' || char === "'") return this.scanString(char);
    if (char === "[") {
      if (this.scanLongBracket(start, "string")) return "<string>";
      this.end = this.skip(EQUALS_SIGNS, start + 1);
      const opener = text.slice(start, this.end);
      if (opener !== "[") throw this.error("invalid long string delimiter", opener);
    }
    const symbol = this.symbolAt(start);
    this.end = start + symbol.length;
    return symbol;
  }

  private symbolAt(offset: number): Token {
    const char = this.text[offset];
    const next = this.text[offset + 1];
    if (char === "." && next === ".") return this.text[offset + 2] === "." ? "..." : "..";
    return next === "=" ? (WITH_EQUALS[char] ?? char) : char;
  }

  private scanNumber(): Token {
    this.end = this.skip(NUMERAL, this.start);
    const written = this.text.slice(this.start, this.end);
    const value = parseNumber(written);
    if (value === undefined) throw this.error("malformed number", written);
    this.value = value;
    return "<number>";
  }

  private scanString(quote: string): Token {
    const { text } = this;
    this.value = "";
    this.end = this.start + 1;
    for (;;) {
      const stop = this.skip(PLAIN_TEXT, this.end);
      this.value += detach(text.slice(this.end, stop), text.length);
      this.end = stop;
      if (stop === text.length) throw this.error("unfinished string", "<eof>");
      const char = text[stop];
      if (char === "\n" || char === "\r") throw this.error("unfinished string", quote + this.value);
      this.end++;
      if (char === quote) return "<string>";
      this.value += char === "\\" ? this.scanEscape(quote) : char;
    }
  }

  private scanEscape(quote: string): string {
    const start = this.end;
    if (start === this.text.length) return "";
    const char = this.text[start];
    if (char === "\n" || char === "\r") {
      this.end = this.skip(LINE_BREAK, start);
      return "\n";
    }
    if (!isDigit(char)) {
      this.end++;
      return ESCAPE_MEANINGS[ESCAPE_LETTERS.indexOf(char)] ?? char;
    }
    this.end = this.skip(ESCAPED_BYTE, start);
    const byte = Number(this.text.slice(start, this.end));
    if (byte > 255) throw this.error("escape sequence too large", quote + this.value);
    return String.fromCharCode(byte);
  }

  /** Reads `[==[ … ]==]`, if that is what stands at `offset`. */
  private scanLongBracket(offset: number, what: "string" | "comment"): boolean {
    const { text } = this;
    if (text[offset] !== "[") return false;
    const second = this.skip(EQUALS_SIGNS, offset + 1);
    if (text[second] !== "[") return false;
    const closer = `]${text.slice(offset + 1, second)}]`;
    const start = this.skip(LINE_BREAK, second + 1);
    const stop = text.indexOf(closer, start);
    const content = stop < 0 ? text.slice(start) : text.slice(start, stop);
    if (closer === "]]" && content.includes("[[")) {
      this.end = start + content.indexOf("[[") + 2;
      throw this.error("nesting of [[...]] is deprecated", "[");
    }
    this.end = stop < 0 ? text.length : stop + closer.length;
    if (stop < 0) throw this.error(`unfinished long ${what}`, "<eof>");
    this.value = detach(content.replace(LINE_BREAKS, "\n"), text.length);
    return true;
  }
}

function isDigit(char: string): boolean {
  return char >= "0" && char <= "9";
}
