import { type Encoding, encodeText, streamDecoder } from "../text/encoding";
import { detach } from "../text/strings";
import { NeverInline } from "../speculation/directives";
import { isThenable, refusal } from "./promises";

/** Where a guest's text goes and comes from. What is left out drops its output, or has no input. */
export interface GuestIo {
  write?(text: string): void;
  writeError?(text: string): void;
  flush?(): void;
  /** The next piece of the input, of any length, or `undefined` at its end. */
  read?(): string | undefined;
  /** Instead of `read`: the next line without its line break, or `undefined` at the end. */
  readLine?(): string | undefined;
  /** Passes the text of a language of bytes as it is, one character for each byte. */
  readonly raw?: boolean;
  /** For a host that can end the guest's thread. See `Streams.backUp`. */
  backUp?(descriptor: number, position: number | null): FileBackup;
}

/** The host's copy of the bytes that a language has buffered for a file. */
export interface FileBackup {
  /** Takes one byte for each character. Gives false if they do not fit: flush the file then. */
  append(bytes: string): boolean;
  /** Call this as the file is flushed, and use the backup no more. */
  release(): void;
}

const NO_BACKUP: FileBackup = { append: () => true, release() {} };

type Channel = "write" | "writeError";

/** The guest's side of a `GuestIo`. All text here is in the language's encoding. */
@NeverInline
export class Streams {
  private readonly isTranscoded: boolean;
  private readonly decoders: { [C in Channel]?: ReturnType<typeof streamDecoder> } = {};
  private input = "";
  private position = 0;
  private readonly lineBreak: RegExp;
  /** Whether a CR has ended the last line. An LF that follows it is a part of that break. */
  private isAfterReturn = false;

  constructor(
    private readonly host: GuestIo,
    encoding: Encoding,
  ) {
    this.isTranscoded = encoding === "bytes" && !host.raw;
    this.lineBreak = encoding === "text" ? /[\r\n]/g : /\n/g;
  }

  write(text: string): void {
    this.host.write?.(this.decode("write", text));
  }

  writeError(text: string): void {
    this.host.writeError?.(this.decode("writeError", text));
  }

  flush(): void {
    this.host.flush?.();
  }

  /**
   * A signal or a full heap ends a guest before its language can flush anything. The host then
   * writes what is in a backup to its descriptor: at `position`, or for `null` as to a pipe.
   */
  backUp(descriptor: number, position: number | null): FileBackup {
    return this.host.backUp?.(descriptor, position) ?? NO_BACKUP;
  }

  /** The next piece of the input, line breaks included and never empty; `undefined` at the end. */
  read(): string | undefined {
    if (!this.hasInput()) return undefined;
    const piece = this.input.slice(this.position);
    this.position = this.input.length;
    return piece;
  }

  /** The next line without its LF or CRLF, or `undefined` at the end. In text, CR ends one too. */
  readLine(): string | undefined {
    const { lineBreak } = this;
    let line = "";
    while (this.hasInput()) {
      lineBreak.lastIndex = this.position;
      const end = lineBreak.test(this.input) ? lineBreak.lastIndex - 1 : undefined;
      line += detach(this.input.slice(this.position, end), this.input.length);
      this.position = end === undefined ? this.input.length : end + 1;
      if (end === undefined) continue;
      this.isAfterReturn = this.input[end] === "\r";
      return line.endsWith("\r") ? line.slice(0, -1) : line;
    }
    return line === "" ? undefined : line;
  }

  private decode(channel: Channel, text: string): string {
    return this.isTranscoded ? (this.decoders[channel] ??= streamDecoder())(text) : text;
  }

  private hasInput(): boolean {
    while (this.position === this.input.length) {
      const piece = this.host.read === undefined ? this.nextHostLine() : atOnce(this.host.read());
      if (piece === undefined) return false;
      this.input = this.isTranscoded ? encodeText(piece, "bytes") : piece;
      this.position = 0;
    }
    const isRestOfBreak = this.isAfterReturn && this.input[this.position] === "\n";
    this.isAfterReturn = false;
    if (isRestOfBreak) this.position++;
    return !isRestOfBreak || this.hasInput();
  }

  private nextHostLine(): string | undefined {
    const line = atOnce(this.host.readLine?.());
    return line === undefined ? undefined : `${line}\n`;
  }
}

function atOnce(input: string | undefined): string | undefined {
  if (isThenable(input)) throw refusal(input, "The option io must give its input, not a promise.");
  return input;
}
