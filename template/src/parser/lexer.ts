import { GuestException, type Source, type SourceSection } from "perigord";

export interface Token {
  /** "a number", "a string", "a name", "the end", or the text of a keyword or an operator. */
  readonly kind: string;
  readonly text: string;
  readonly section: SourceSection;
}

const TOKEN =
  /(?<blank>\s+|#.*)|(?<number>\d+)|(?<string>"[^"\r\n]*")|(?<name>[\p{L}_][\p{L}\d_]*)|[<>=!]=|./gu;

export function tokenize(source: Source, keywords: ReadonlySet<string>): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, index, groups } of source.text.matchAll(TOKEN)) {
    const group = Object.keys(groups!).find((name) => groups![name] !== undefined);
    if (group === "blank") continue;
    const section = source.section(index, index + text.length);
    if (/^\p{Cc}/u.test(text)) throw syntaxError({ section }, "this is not a text file");
    const kind = group === undefined || keywords.has(text) ? text : `a ${group}`;
    tokens.push({ kind, text, section });
  }
  const end = source.text.length;
  return [...tokens, { kind: "the end", text: "", section: source.section(end, end) }];
}

export function syntaxError({ section }: Pick<Token, "section">, problem: string): GuestException {
  return new GuestException(`${section}: ${problem}`, section);
}
