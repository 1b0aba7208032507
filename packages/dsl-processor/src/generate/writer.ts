const LINE_WIDTH = 100;
const CHAIN_MARGIN = 24;

/** Builds indented text. */
export class Writer {
  private readonly lines: string[] = [];

  constructor(public depth: number = 0) {}

  line(text: string = ""): void {
    this.lines.push(text === "" ? "" : "  ".repeat(this.depth) + text);
  }

  /** Starts a block, to be ended by `closeTo`. */
  open(head: string): void {
    this.line(head === "" ? "{" : `${head} {`);
    this.depth++;
  }

  /** Starts a block that runs if all the conditions hold. */
  openIf(conditions: readonly string[]): void {
    const head = `if (${conditions.join(" && ")})`;
    if (this.fits(head) || conditions.length === 1) return this.open(head);
    this.line("if (");
    for (const [index, condition] of conditions.entries()) {
      this.line(`  ${condition}${index < conditions.length - 1 ? " &&" : ""}`);
    }
    this.open(")");
  }

  /** Ends one block and starts the next, as `catch` does. */
  reopen(head: string): void {
    this.depth--;
    this.open(`} ${head}`);
  }

  closeTo(depth: number): void {
    while (this.depth > depth) {
      this.depth--;
      this.line("}");
    }
  }

  block(head: string, writeBody: () => void): void {
    const { depth } = this;
    this.open(head);
    writeBody();
    this.closeTo(depth);
  }

  /** Items between an opening and a closing, on one line if they fit. A rest comes last. */
  list(opening: string, items: readonly string[], closing: string): string {
    const flat = `${opening}${items.join(", ")}${closing}`;
    if (this.fits(flat)) return flat;
    const indent = "  ".repeat(this.depth);
    const lines = items.map((item) => `${indent}  ${item}${item.startsWith("...") ? "" : ","}\n`);
    return `${opening.trimEnd()}\n${lines.join("")}${indent}${closing.trimStart()}`;
  }

  /** Joins the parts of an expression, on one line if that leaves room for what surrounds it. */
  chain(parts: readonly string[], extraDepth: number): string {
    const flat = parts.join(" ");
    if (this.fits(`${flat}${" ".repeat(CHAIN_MARGIN)}`)) return flat;
    return parts.join(`\n${"  ".repeat(this.depth + extraDepth)}`);
  }

  append(other: Writer): void {
    for (const line of other.lines) this.lines.push(line);
  }

  toString(): string {
    return `${this.lines.join("\n")}\n`;
  }

  private fits(text: string): boolean {
    return 2 * this.depth + text.length + 2 <= LINE_WIDTH;
  }
}
