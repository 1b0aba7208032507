import { fstatSync, readSync } from "node:fs";
import { STDIN, whenReady } from "./descriptors";
import { LinkToService } from "./link";

const CHUNK_SIZE = 1 << 16;

/** The bytes of standard input. Nothing can interrupt a read, so one with a deadline is delegated. */
export class StandardInput {
  private readonly chunk = Buffer.allocUnsafe(CHUNK_SIZE);
  private link: LinkToService<"more", Uint8Array | undefined> | undefined;
  private isAsking = false;

  /** `timeLeft` is that of `Context`, and is given only if there is a timeout. */
  constructor(private readonly timeLeft?: () => number) {}

  /** Gives `undefined` at the end. The next call may overwrite the bytes. */
  read(): Buffer | undefined {
    if (this.timeLeft !== undefined && (this.link !== undefined || !fstatSync(STDIN).isFile())) {
      return this.readInTime(this.timeLeft);
    }
    const length = whenReady(() => readSync(STDIN, this.chunk));
    return length === 0 ? undefined : this.chunk.subarray(0, length);
  }

  private readInTime(timeLeft: () => number): Buffer | undefined {
    const link = (this.link ??= new LinkToService("input-service"));
    // The answer to a read that ran out of time goes to the next.
    if (!this.isAsking) link.send("more");
    this.isAsking = true;
    while (!link.hasMessage()) link.awaitMessage(timeLeft());
    this.isAsking = false;
    const bytes = link.receive();
    return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}
