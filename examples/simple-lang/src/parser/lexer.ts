import type { GuestException, Source } from "perigord";
import { syntaxError } from "./syntax-error";

const KEYWORDS = [
  "function",
  "while",
  "if",
  "else",
  "return",
  "break",
  "continue",
  "debugger",
] as const;
// prettier-ignore
const SYMBOLS = [
  "(", ")", "{", "}", "[", "]", ",", ";", ".", "=",
  "||", "&&", "<", "<=", ">", ">=", "==", "!=", "+", "-", "*", "/", "%",
] as const;

type Spelling = (typeof KEYWORDS)[number] | (typeof SYMBOLS)[number];

/** A keyword or a symbol is a kind of its own. */
export type TokenKind = Spelling | "name" | "integer" | "float" | "string" | "end";

const SPELLINGS = new Map<string, Spelling>([...KEYWORDS, ...SYMBOLS].map((kind) => [kind, kind]));

const BLANK = /[ \t\r\n\f]+|\/\/[^\r\n]*|\/\*[^]*?\*\//y;
const NAME = /[A-Za-z_$][\w$]*/y;
const FLOAT = /(?:0|[1-9]\d*)(?:\.\d+(?:[eE][+-]?\d+)?|[eE][+-]?\d+)/y;
const INTEGER = /0|[1-9]\d*/y;
const STRING = /"[^"\r\n]*"/y;
const SYMBOL = /[<>=!]=|\|\||&&|\/(?!\*)|[-(){}[\],;.=<>+*%]/y;

/** Holds one token at a time, so that reading a source allocates next to nothing. */
export class Lexer {
  kind: TokenKind = "end";
  start = 0;
  end = 0;
  /** Where the token before this one ends. */
  previousEnd = 0;

  constructor(protected readonly source: Source) {
    this.advance();
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  advance(): void {
    this.previousEnd = this.end;
    do this.start = this.end;
    while (this.match(BLANK));
    this.kind = this.scan();
  }

  /** An error at the present token. */
  error(problem: string): GuestException {
    return syntaxError(this.source.section(this.start, this.end), problem);
  }

  private scan(): TokenKind {
    if (this.match(SYMBOL)) return SPELLINGS.get(this.text)!;
    if (this.match(NAME)) return SPELLINGS.get(this.text) ?? "name";
    if (this.match(FLOAT)) return "float";
    if (this.match(INTEGER)) return "integer";
    if (this.match(STRING)) return "string";
    const code = this.source.text.codePointAt(this.start);
    if (code === undefined) return "end";
    throw this.error(explain(String.fromCodePoint(code)));
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.source.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }
}

/** Why no token starts with this character. */
function explain(character: string): string {
  if (character === '"') return "unterminated string";
  if (character === "/") return "unterminated comment";
  if (/[!-~]/.test(character)) return `unexpected character '${character}'`;
  const code = character.codePointAt(0)!.toString(16).toUpperCase();
  return `unexpected character U+${code.padStart(4, "0")}`;
}
