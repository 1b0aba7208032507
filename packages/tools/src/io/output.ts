/**
 * Standard output, buffered in memory that two threads share.
 *
 * A system call per line is slow, but a private buffer would hold back what a guest printed before
 * a long computation, and would be lost with a thread that runs out of memory. So the guest's
 * thread fills the buffer, and the main thread empties it on a timer and at the end.
 */
import { writeSync } from "node:fs";
import { STDERR, STDOUT, whenReady } from "./descriptors";

const CAPACITY = 1 << 16;
const MAX_BYTES_PER_CHARACTER = 3;
const SHORT_TEXT = 24;

// The header's words. The bytes from START up to END are waiting to be written.
const LOCK = 0;
const START = 1;
const END = 2;
const HEADER_BYTES = 3 * Int32Array.BYTES_PER_ELEMENT;

const FREE = 0;
const HELD = 1;
/** The lock is rarely contended, so its waiter polls and nobody pays for a notification. */
const LOCK_POLL_MS = 0.05;

export class Output {
  private readonly header: Int32Array;
  private readonly bytes: Buffer;

  constructor(readonly memory = new SharedArrayBuffer(HEADER_BYTES + CAPACITY)) {
    this.header = new Int32Array(memory, 0, HEADER_BYTES / Int32Array.BYTES_PER_ELEMENT);
    this.bytes = Buffer.from(memory, HEADER_BYTES);
  }

  /** Needs no lock, since only this thread moves END, and the other reads nothing past it. */
  write(text: string, encoding: BufferEncoding = "utf8"): void {
    const { header } = this;
    const room = text.length * MAX_BYTES_PER_CHARACTER;
    if (header[END] + room > CAPACITY) this.rewind();
    if (room > CAPACITY) writeAll(STDOUT, text, encoding);
    else Atomics.store(header, END, header[END] + this.copy(text, header[END], encoding));
  }

  /** Writes to standard error, after all that was written to standard output. */
  writeError(text: string, encoding: BufferEncoding = "utf8"): void {
    this.flush();
    writeAll(STDERR, text, encoding);
  }

  flush(): void {
    this.lock();
    this.drainAndUnlock();
  }

  flushIfIdle(): void {
    if (this.tryLock()) this.drainAndUnlock();
  }

  /** Writes what the other thread left behind when it ended, perhaps with the lock held. */
  takeOver(): void {
    this.drainAndUnlock();
  }

  /** Gives the number of bytes. For a short text, a loop is faster than a call into Node. */
  private copy(text: string, start: number, encoding: BufferEncoding): number {
    const { bytes } = this;
    if (text.length > SHORT_TEXT) return bytes.write(text, start, encoding);
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) return bytes.write(text, start, encoding);
      bytes[start + index] = code;
    }
    return text.length;
  }

  private rewind(): void {
    this.lock();
    try {
      this.drain();
      this.header[START] = this.header[END] = 0;
    } finally {
      Atomics.store(this.header, LOCK, FREE);
    }
  }

  private tryLock(): boolean {
    return Atomics.compareExchange(this.header, LOCK, FREE, HELD) === FREE;
  }

  private lock(): void {
    while (!this.tryLock()) Atomics.wait(this.header, LOCK, HELD, LOCK_POLL_MS);
  }

  private drainAndUnlock(): void {
    try {
      this.drain();
    } finally {
      Atomics.store(this.header, LOCK, FREE);
    }
  }

  /** Records each step, since a guest's stack overflow can interrupt it anywhere. */
  private drain(): void {
    const { header, bytes } = this;
    const end = Atomics.load(header, END);
    while (header[START] < end) {
      const waiting = bytes.subarray(header[START], end);
      header[START] += writeSome(STDOUT, waiting, () => (header[START] = end));
    }
  }
}

function writeAll(descriptor: number, text: string, encoding?: BufferEncoding): void {
  const bytes = Buffer.from(text, encoding);
  for (let done = 0; done < bytes.length;) done += writeSome(descriptor, bytes.subarray(done));
}

/** Ends the program if the descriptor is broken: quietly when its reader has merely gone away. */
function writeSome(descriptor: number, bytes: Uint8Array, discard?: () => void): number {
  try {
    return whenReady(() => writeSync(descriptor, bytes));
  } catch (error) {
    const { syscall, code, message } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    discard?.();
    if (code === "EPIPE") process.exit(0);
    if (descriptor !== STDERR) writeAll(STDERR, `Cannot write the output: ${message}\n`);
    process.exit(1);
  }
}
