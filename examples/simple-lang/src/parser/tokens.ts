import type { GuestException, Node } from "perigord";
import { Lexer, type TokenKind } from "./lexer";

/**
 * How deep a tree may get. Blocks, parentheses, arguments and each operator of a chain such as
 * `a + b + c` count as a level. Parsing and running a tree both recurse over it.
 */
export const MAX_NESTING = 5000;

const LONGEST_SHOWN_TOKEN = 40;

/** The parser's view of a source: what it may accept next, where it is, and how deep. */
export class Tokens extends Lexer {
  depth = 0;

  accept(kind: TokenKind): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: TokenKind): void {
    if (!this.accept(kind)) throw this.unexpected(`'${kind}'`);
  }

  expectName(): string {
    const name = this.text;
    if (!this.accept("name")) throw this.unexpected("a name");
    return name;
  }

  /** `(item, item, ...)` */
  parenthesizedList<T>(parseItem: () => T): T[] {
    const items: T[] = [];
    this.expect("(");
    if (this.accept(")")) return items;
    do items.push(parseItem());
    while (this.accept(","));
    this.expect(")");
    return items;
  }

  /** Goes one level deeper. The caller restores `depth`. */
  descend(): void {
    if (++this.depth > MAX_NESTING) throw this.error(`nested more than ${MAX_NESTING} levels deep`);
  }

  /** Gives a node the text from `start` to the last token that was accepted. */
  locate<T extends Node>(node: T, start: number): T {
    return node.setSourceSection(this.source.section(start, this.previousEnd));
  }

  unexpected(expected: string): GuestException {
    const found =
      this.kind === "end" ? "the end of the text" : `'${this.text.slice(0, LONGEST_SHOWN_TOKEN)}'`;
    return this.error(`expected ${expected} but found ${found}`);
  }
}
