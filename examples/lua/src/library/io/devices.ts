/** What a Lua file reads and writes. A device throws what a failed system call throws. */
import { type Context, type FileBackup, NeverInline, reserveStack, type Streams } from "perigord";
import { runCommand } from "../commands";
import { attempt, fs, systemError } from "../system";
import type { Descriptor } from "./descriptors";
import { readInTime, whenReady } from "./waiting";

const BUFFER_SIZE = 1 << 16;

export type Whence = "set" | "cur" | "end";
export type Buffering = "no" | "full" | "line";

/** Refuses everything. A subclass overrides what it can do. */
@NeverInline
export class Device {
  buffering: Buffering = "full";

  /** The next piece of the input, or "" at its end. */
  read(): string {
    throw systemError("EBADF");
  }

  write(_text: string): void {
    throw systemError("EBADF");
  }

  /** Gives the new position. */
  seek(_whence: Whence, _offset: number): number {
    throw systemError("ESPIPE");
  }

  flush(): void {}

  close(): void {}
}

export class StandardStream extends Device {
  constructor(protected readonly io: Streams) {
    super();
  }
}

@NeverInline
export class StandardInput extends StandardStream {
  override read(): string {
    return this.io.read() ?? "";
  }
}

@NeverInline
export class StandardOutput extends StandardStream {
  override write(text: string): void {
    this.io.write(text);
  }

  override flush(): void {
    this.io.flush();
  }
}

@NeverInline
export class StandardError extends StandardStream {
  override write(text: string): void {
    this.io.writeError(text);
  }
}

@NeverInline
export class DiskFile extends Device {
  /** Node has no `lseek`, so each call names its position. A pipe or a terminal has none. */
  private position: number | null;
  private unwritten = "";
  /** The host's copy of `unwritten`, which it writes if the program is killed. */
  private backup: FileBackup | undefined = undefined;
  private hasHadInput = false;

  /**
   * `mode` is C's: "r", "w" or "a", with "+" to both read and write. The file is in `pending`
   * for as long as it has something to flush.
   */
  constructor(
    private readonly descriptor: Descriptor,
    private readonly mode: string,
    private readonly pending: Set<DiskFile>,
    private readonly context: Context,
  ) {
    super();
    const stats = fs().fstatSync(this.descriptor.number());
    this.position = stats.isFile() ? (mode === "a" ? stats.size : 0) : null;
  }

  override read(): string {
    // An overflow between the system call and the return would lose what was read.
    reserveStack();
    this.flush();
    const bytes = Buffer.allocUnsafe(BUFFER_SIZE);
    const count =
      this.position === null
        ? readInTime(this.context, this.descriptor.number(), bytes, this.hasHadInput)
        : fs().readSync(this.descriptor.number(), bytes, 0, bytes.length, this.position);
    this.hasHadInput = true;
    if (this.position !== null) this.position += count;
    return bytes.toString("latin1", 0, count);
  }

  override write(text: string): void {
    if (this.mode === "r") throw systemError("EBADF");
    if (text !== "" && (!this.buffer(text) || this.unwritten.length >= BUFFER_SIZE)) this.flush();
  }

  /** Tells whether the backup had room too. */
  private buffer(text: string): boolean {
    if (this.unwritten === "") this.pending.add(this);
    this.backup ??= this.context.io.backUp(this.descriptor.number(), this.position);
    this.descriptor.isPinned = true;
    this.unwritten += text;
    return this.backup.append(text);
  }

  override seek(whence: Whence, offset: number): number {
    this.flush();
    if (this.position === null) throw systemError("ESPIPE");
    const origin = whence === "set" ? 0 : whence === "cur" ? this.position : this.size();
    if (!Number.isSafeInteger(origin + offset) || origin + offset < 0) throw systemError("EINVAL");
    return (this.position = origin + offset);
  }

  /** As in C, what a failure has been reported for is dropped. */
  override flush(): void {
    this.writeOut(false);
  }

  /** For a flush that the program has not asked for. What fails stays, for its next flush to report. */
  flushQuietly(): void {
    attempt(() => this.writeOut(true));
  }

  private writeOut(keepsRest: boolean): void {
    if (this.unwritten === "") return;
    reserveStack();
    const bytes = Buffer.from(this.unwritten, "latin1");
    const descriptor = this.descriptor.number();
    if (this.position !== null && this.mode[0] === "a") this.position = this.size();
    this.backup?.release();
    this.backup = undefined;
    this.unwritten = "";
    this.pending.delete(this);
    this.descriptor.isPinned = false;
    let done = 0;
    try {
      while (done < bytes.length) {
        const count = whenReady(this.context, () =>
          fs().writeSync(descriptor, bytes, done, bytes.length - done, this.position),
        );
        done += count;
        if (this.position !== null) this.position += count;
      }
    } finally {
      if (keepsRest && done < bytes.length) this.buffer(bytes.toString("latin1", done));
    }
  }

  override close(): void {
    try {
      this.flush();
    } finally {
      this.descriptor.close();
    }
  }

  private size(): number {
    return fs().fstatSync(this.descriptor.number()).size;
  }
}

/** The output of a command, which has ended by the time that it is read. */
@NeverInline
export class CommandOutput extends Device {
  private unread: string;

  constructor(context: Context, command: string) {
    super();
    this.unread = runCommand(context, command, { capturesOutput: true }).output;
  }

  override read(): string {
    const piece = this.unread;
    this.unread = "";
    return piece;
  }
}

/** The input of a command, which starts when the file is closed. */
@NeverInline
export class CommandInput extends Device {
  private input = "";

  constructor(
    private readonly context: Context,
    private readonly command: string,
  ) {
    super();
  }

  override write(text: string): void {
    this.input += text;
  }

  override close(): void {
    runCommand(this.context, this.command, { input: this.input });
  }
}
