/**
 * Copies of what a guest has buffered for its files, in memory that outlives the guest's thread.
 * Only that thread touches them while it runs. If it is ended early, the main thread writes them.
 */
import { writeSync } from "node:fs";
import type { FileBackup } from "perigord/runtime/internal";

const SLOTS = 128;
const SLOT_BYTES = 1 << 15;
/** Up to here, a loop copies faster than a call into Node. */
const SHORT_TEXT = 24;

// The numbers in a slot's header.
const DESCRIPTOR = 0;
const POSITION = 1;
const LENGTH = 2;
const HEADER_BYTES = 3 * Float64Array.BYTES_PER_ELEMENT;
const NO_POSITION = -1;

/** For a file that finds no free slot, and so must be flushed after each write. */
const NO_ROOM: FileBackup = { append: () => false, release() {} };

export class FileBackups {
  private readonly free: Slot[] = [];
  private slotsMade = 0;

  constructor(readonly memory = new SharedArrayBuffer(SLOTS * SLOT_BYTES)) {}

  take(descriptor: number, position: number | null): FileBackup {
    const slot =
      this.free.pop() ??
      (this.slotsMade < SLOTS ? new Slot(this.memory, this.slotsMade++, this.free) : undefined);
    if (slot === undefined) return NO_ROOM;
    slot.header[DESCRIPTOR] = descriptor;
    slot.header[POSITION] = position ?? NO_POSITION;
    return slot;
  }

  /** Writes all that was never released, and gives the errors of the files that refused. */
  rescue(): Error[] {
    const errors: Error[] = [];
    for (let index = 0; index < SLOTS; index++) {
      try {
        new Slot(this.memory, index, this.free).writeOut();
      } catch (error) {
        errors.push(error as Error);
      }
    }
    return errors;
  }
}

class Slot implements FileBackup {
  readonly header: Float64Array;
  private readonly bytes: Buffer;

  constructor(
    memory: SharedArrayBuffer,
    index: number,
    private readonly free: Slot[],
  ) {
    const start = index * SLOT_BYTES;
    this.header = new Float64Array(memory, start, HEADER_BYTES / Float64Array.BYTES_PER_ELEMENT);
    this.bytes = Buffer.from(memory, start + HEADER_BYTES, SLOT_BYTES - HEADER_BYTES);
  }

  append(text: string): boolean {
    const { header, bytes } = this;
    const start = header[LENGTH] | 0;
    if (start + text.length > bytes.length) return false;
    if (text.length > SHORT_TEXT) bytes.write(text, start, "latin1");
    else for (let i = 0; i < text.length; i++) bytes[start + i] = text.charCodeAt(i);
    header[LENGTH] = start + text.length;
    return true;
  }

  release(): void {
    this.header[LENGTH] = 0;
    this.free.push(this);
  }

  writeOut(): void {
    const { [DESCRIPTOR]: descriptor, [POSITION]: start, [LENGTH]: length } = this.header;
    this.header[LENGTH] = 0;
    for (let done = 0; done < length;) {
      const position = start === NO_POSITION ? null : start + done;
      done += writeSync(descriptor, this.bytes, done, length - done, position);
    }
  }
}
