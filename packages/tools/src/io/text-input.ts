import { isUtf8 } from "node:buffer";
import { GuestException } from "perigord/runtime/internal";

const LINE_FEED = 0x0a;

/** Decodes standard input. A line that is not UTF-8 is an error, and the lines around it are kept. */
export class TextInput {
  private decoder = new TextDecoder("utf-8", { fatal: true });
  private unread: Buffer = Buffer.alloc(0);
  /** Whether the unread bytes may have a fault, and so are decoded a line at a time. */
  private isSuspect = false;
  private line = 1;

  /** `readBytes` gives `undefined` at the end of the input. */
  constructor(private readonly readBytes: () => Buffer | undefined) {}

  /** The next piece of the text, which may be empty, or `undefined` at its end. */
  read(): string | undefined {
    if (this.unread.length === 0) {
      const bytes = this.readBytes();
      if (bytes === undefined) return this.decode(Buffer.alloc(0), false) || undefined;
      this.unread = bytes;
      this.isSuspect = !isUtf8(bytes);
    }
    const end = (this.isSuspect && this.unread.indexOf(LINE_FEED) + 1) || this.unread.length;
    const piece = this.unread.subarray(0, end);
    this.unread = this.unread.subarray(end);
    return this.decode(piece, true);
  }

  private decode(bytes: Buffer, stream: boolean): string {
    try {
      return this.decoder.decode(bytes, { stream });
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      this.decoder = new TextDecoder("utf-8", { fatal: true });
      throw new GuestException(`Line ${this.line} of the input is not in the encoding UTF-8.`);
    } finally {
      for (let at = -1; (at = bytes.indexOf(LINE_FEED, at + 1)) >= 0;) this.line++;
    }
  }
}
