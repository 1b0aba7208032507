import { readSync } from "node:fs";
import { STDIN, whenReady } from "./descriptors";

const CHUNK_SIZE = 1 << 16;

/** Reads standard input line by line. */
export class LineReader {
  private readonly decoder = new TextDecoder();
  private readonly chunk = new Uint8Array(CHUNK_SIZE);
  private text = "";
  private position = 0;

  /** `beforeWaiting` is the moment to show a prompt. */
  constructor(private readonly beforeWaiting: () => void) {}

  /** The next line without its line break, or `undefined` at the end of the input. */
  readLine(): string | undefined {
    let line = "";
    do {
      const end = this.text.indexOf("\n", this.position);
      if (end >= 0) {
        line += this.text.slice(this.position, end);
        this.position = end + 1;
        return line.endsWith("\r") ? line.slice(0, -1) : line;
      }
      line += this.text.slice(this.position);
    } while (this.refill());
    return line === "" ? undefined : line;
  }

  /** Tells whether there was more input. */
  private refill(): boolean {
    this.beforeWaiting();
    const length = whenReady(() => readSync(STDIN, this.chunk));
    this.text = this.decoder.decode(this.chunk.subarray(0, length), { stream: length > 0 });
    this.position = 0;
    return length > 0 || this.text !== "";
  }
}
