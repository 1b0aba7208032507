/**
 * Programs count on the collector to close the files that they drop, and JavaScript's collector runs
 * no finalizer until a program has ended. So descriptors are treated as a cache. When there are many,
 * those used longest ago are closed, and a file that turns out to be in use is opened again.
 */
import { type Context, NeverInline } from "perigord";
import { createTemporaryFile, fs, hostPath, systemError } from "../system";
import { openInTime } from "./waiting";

/** About as many as PUC Lua can have under the usual limit. */
const MAX_OPEN = 1000;
/** A file that has lost its name cannot be opened again, so it is kept in memory if it is this small. */
const LARGEST_KEPT_FILE = 1 << 20;

/** The descriptors of one context. */
@NeverInline
export class Descriptors {
  /** The most recently used comes last. */
  private readonly open = new Set<Descriptor>();
  /** The new paths of the files that were renamed, by identity, once any file has been suspended. */
  private renamed: Map<string, Buffer> | undefined = undefined;

  /** Runs what takes a new descriptor, and makes room for it if need be. */
  acquire(action: () => number): number {
    if (this.open.size >= MAX_OPEN) this.suspendOlderHalf();
    try {
      return action();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EMFILE" && code !== "ENFILE") throw error;
      this.suspendOlderHalf();
      return action();
    }
  }

  noteUse(descriptor: Descriptor): void {
    this.open.delete(descriptor);
    this.open.add(descriptor);
  }

  noteClosing(descriptor: Descriptor): void {
    this.open.delete(descriptor);
  }

  noteRenaming(to: string): void {
    const path = absolute(to);
    this.renamed?.set(identityOf(fs().lstatSync(path)), path);
  }

  newPathOf(identity: string): Buffer | undefined {
    return this.renamed?.get(identity);
  }

  closeAll(): void {
    for (const descriptor of this.open) descriptor.close();
  }

  private suspendOlderHalf(): void {
    this.renamed ??= new Map();
    for (const descriptor of [...this.open].slice(0, Math.ceil(this.open.size / 2))) {
      descriptor.suspend();
      // One that has to stay open is not asked again before the others.
      if (this.open.has(descriptor)) this.noteUse(descriptor);
    }
  }
}

/** An open file of the system. It is suspended while it has no number. */
@NeverInline
export class Descriptor {
  /** While this is set, the number must stay the same. */
  isPinned = false;
  private current: number | undefined;
  private path: Buffer;
  private identity = "";
  private content: Buffer | undefined = undefined;

  /** `mode` is C's: "r", "w" or "a", with "+" to both read and write. */
  constructor(
    private readonly pool: Descriptors,
    context: Context,
    path: string,
    private readonly mode: string,
  ) {
    this.path = absolute(path);
    this.current = pool.acquire(() => openInTime(context, path, mode));
    pool.noteUse(this);
  }

  number(): number {
    this.current ??= this.pool.acquire(() => this.resume());
    this.pool.noteUse(this);
    return this.current;
  }

  close(): void {
    const { current } = this;
    this.pool.noteClosing(this);
    this.current = undefined;
    if (current !== undefined) fs().closeSync(current);
  }

  /** Closes the file, if it can be had again. */
  suspend(): void {
    const stats = fs().fstatSync(this.current!);
    if (this.isPinned || !(stats.isFile() || stats.isDirectory())) return;
    this.identity = identityOf(stats);
    if (stats.nlink === 0 && stats.size <= LARGEST_KEPT_FILE) {
      this.content = Buffer.alloc(stats.size);
      if (this.mode === "r" || this.mode.endsWith("+"))
        fs().readSync(this.current!, this.content, 0, stats.size, 0);
    } else if (!this.isAtItsPath()) {
      return;
    }
    this.close();
  }

  private resume(): number {
    if (this.content !== undefined) {
      this.path = hostPath(createTemporaryFile());
      fs().writeFileSync(this.path, this.content);
    } else if (!this.isAtItsPath()) {
      throw systemError("ENOENT");
    }
    const { O_RDONLY, O_WRONLY, O_RDWR, O_APPEND } = fs().constants;
    const access = this.mode.endsWith("+") ? O_RDWR : this.mode === "r" ? O_RDONLY : O_WRONLY;
    const number = fs().openSync(this.path, access | (this.mode[0] === "a" ? O_APPEND : 0));
    if (this.content !== undefined) fs().unlinkSync(this.path);
    this.content = undefined;
    return number;
  }

  private isAtItsPath(): boolean {
    this.path = this.pool.newPathOf(this.identity) ?? this.path;
    return fs().existsSync(this.path) && identityOf(fs().statSync(this.path)) === this.identity;
  }
}

function identityOf({
  dev,
  ino,
  birthtimeMs,
}: {
  dev: number;
  ino: number;
  birthtimeMs: number;
}): string {
  return `${dev} ${ino} ${birthtimeMs}`;
}

/** The host may change its working directory between two calls of the guest. */
function absolute(path: string): Buffer {
  const { isAbsolute } = process.getBuiltinModule("node:path");
  const folder = Buffer.from(isAbsolute(path) ? "" : `${process.cwd()}/`);
  return Buffer.concat([folder, hostPath(path)]);
}
