/**
 * Standard output, buffered in memory that two threads share.
 *
 * A system call per line is slow, but a private buffer would hold back what a guest printed before
 * a long computation, and would be lost with a thread that runs out of memory. So the guest's
 * thread fills the buffer, and the main thread empties it on a timer and at the end.
 */
import { write, writeSync } from "node:fs";
import { RETRY_DELAY_MS, STDERR, STDOUT, whenReady } from "./descriptors";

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
  /** The main thread's write that is under way. */
  private writing: Promise<void> | undefined;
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

  /**
   * For the main thread, which must go on hearing signals while a slow reader keeps it waiting.
   * Does nothing if the other thread is writing. Rejects if the descriptor is broken.
   */
  flushInBackground(): Promise<void> {
    const { header } = this;
    const isEmpty = Atomics.load(header, START) === Atomics.load(header, END);
    if (this.writing !== undefined || isEmpty || !this.tryLock()) return Promise.resolve();
    return (this.writing = this.drainInBackground().finally(() => {
      this.writing = undefined;
      Atomics.store(header, LOCK, FREE);
    }));
  }

  /** Takes the lock for good, so that the other thread is not ended in the middle of a write. */
  seize(): boolean {
    return this.tryLock();
  }

  /** Writes what the other thread left behind when it ended, perhaps with the lock held. */
  async takeOver(): Promise<void> {
    await this.writing;
    await this.drainInBackground();
  }

  private async drainInBackground(): Promise<void> {
    const { header, bytes } = this;
    const end = Atomics.load(header, END);
    while (header[START] < end) {
      const waiting = bytes.subarray(header[START], end);
      header[START] += await writeInBackground(waiting).catch((error: unknown) => {
        header[START] = end;
        throw error;
      });
    }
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
      header[START] += writeSome(STDOUT, waiting, () => {
        // The thread's last actions, such as writing a report, may need the lock.
        header[START] = end;
        Atomics.store(header, LOCK, FREE);
      });
    }
  }
}

function writeInBackground(bytes: Uint8Array): Promise<number> {
  return new Promise((resolve, reject) => {
    write(STDOUT, bytes, (error, count) => {
      if (error === null) resolve(count);
      else if (error.code === "EAGAIN") setTimeout(resolve, RETRY_DELAY_MS, 0);
      else reject(error);
    });
  });
}

/** How a program ends whose output is broken: quietly when the reader has merely gone away. */
export function endingFor({ code, message }: NodeJS.ErrnoException): {
  status: number;
  message?: string;
} {
  if (code === "EPIPE") return { status: 0 };
  return { status: 1, message: `Cannot write the output: ${message}` };
}

export function writeAll(descriptor: number, text: string, encoding?: BufferEncoding): void {
  const bytes = Buffer.from(text, encoding);
  for (let done = 0; done < bytes.length;) done += writeSome(descriptor, bytes.subarray(done));
}

/** Ends the thread if the descriptor is broken. */
function writeSome(descriptor: number, bytes: Uint8Array, discard?: () => void): number {
  try {
    return whenReady(() => writeSync(descriptor, bytes));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    discard?.();
    const { status, message } = endingFor(error as NodeJS.ErrnoException);
    if (message && descriptor !== STDERR) writeAll(STDERR, `${message}\n`);
    process.exit(status);
  }
}
