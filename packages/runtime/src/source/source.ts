import { GuestException } from "../errors/guest-exception";
import {
  decodeText,
  encodeText,
  type Encoding,
  startOfInvalidText,
  textOfFile,
} from "../text/encoding";

/** A line and a column, both counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface SourceOptions {
  /** Of both the name and the text. */
  readonly encoding?: Encoding;
  /** The absolute path of the file that the text came from, as ordinary text. */
  readonly path?: string;
}

/** The text of a guest program, under the name that messages call it by. */
export class Source {
  readonly encoding: Encoding;
  readonly path: string | undefined;
  private lineStarts: number[] | undefined;

  constructor(
    readonly name: string,
    readonly text: string,
    options: SourceOptions = {},
  ) {
    this.encoding = options.encoding ?? "text";
    this.path = options.path;
  }

  /**
   * The contents of a file, without a byte order mark. Unless they are to stay bytes, they must be
   * UTF-8: anything else is a `GuestException`, as a syntax error is.
   */
  static fromBytes(name: string, bytes: Uint8Array, options: SourceOptions = {}): Source {
    const { encoding = "text" } = options;
    const source = new Source(name, textOfFile(bytes, encoding), options);
    const invalid = encoding === "text" ? startOfInvalidText(bytes) : undefined;
    if (invalid === undefined) return source;
    const offset = textOfFile(bytes.subarray(0, invalid), encoding).length;
    const section = source.section(offset, offset + 1);
    const byte = `0x${bytes[invalid].toString(16).toUpperCase()}`;
    const message = `${section}: the byte ${byte} is not UTF-8. Save the file in the encoding UTF-8.`;
    throw new GuestException(message, section);
  }

  /** The same program for a language with this encoding. */
  encodedAs(encoding: Encoding): Source {
    if (encoding === this.encoding) return this;
    const convert = (text: string): string => encodeText(this.display(text), encoding);
    return new Source(convert(this.name), convert(this.text), { encoding, path: this.path });
  }

  /** This source's name, or any part of its text, as a person reads it. */
  display(text: string): string {
    return decodeText(text, this.encoding);
  }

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
      ...Array.from(this.text.matchAll(/\r\n?|\n\r?/g), (match) => match.index + match[0].length),
    ]);
  }
}

/** A stretch of a source. Lines and columns are worked out only when asked for. */
export class SourceSection {
  /** Each error that a guest catches has asked for it. */
  private description: string | undefined = undefined;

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

  /** The column as an editor counts it, in UTF-16 units, where `column` may count bytes. */
  get displayColumn(): number {
    const { source, start, column } = this;
    if (source.encoding === "text") return column;
    return source.display(source.text.slice(start - column + 1, start)).length + 1;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  toString(): string {
    const { source } = this;
    return (this.description ??= `${source.display(source.name)}:${this.line}:${this.displayColumn}`);
  }
}
