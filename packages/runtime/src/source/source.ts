/** A line and a column, both counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** The text of a guest program, under the name that messages call it by. */
export class Source {
  private lineStarts: number[] | undefined;

  constructor(
    readonly name: string,
    readonly text: string,
  ) {}

  /** The characters from `start` up to, but not including, `end`. */
  section(start: number, end: number): SourceSection {
    return new SourceSection(this, start, end);
  }

  positionAt(offset: number): Position {
    const starts = this.getLineStarts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }

  /** The text of a line, without its line break. */
  lineText(line: number): string {
    const starts = this.getLineStarts();
    return this.text.slice(starts[line - 1], starts[line]).replace(/[\r\n]+$/, "");
  }

  private getLineStarts(): number[] {
    return (this.lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length),
    ]);
  }
}

/** A stretch of a source. Lines and columns are worked out only when asked for. */
export class SourceSection {
  constructor(
    readonly source: Source,
    readonly start: number,
    readonly end: number,
  ) {}

  get line(): number {
    return this.source.positionAt(this.start).line;
  }

  get column(): number {
    return this.source.positionAt(this.start).column;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  toString(): string {
    return `${this.source.name}:${this.line}:${this.column}`;
  }
}
