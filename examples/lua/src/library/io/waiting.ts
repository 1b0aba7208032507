/**
 * A named pipe or a terminal can keep a program waiting for good, and nothing interrupts a system
 * call. So under a timeout such a file is opened in a mode that never waits, and is polled.
 */
import type { Context } from "perigord";
import { fs, hostPath } from "../system";

const POLL_MS = 1;

export function openInTime(context: Context, name: string, mode: string): number {
  const path = hostPath(name);
  const isLimited = context.timeLeft() !== Infinity;
  const stats = isLimited ? fs().statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isFIFO() && !stats?.isCharacterDevice()) return fs().openSync(path, mode);
  const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = fs().constants;
  const access = mode.endsWith("+") ? O_RDWR : mode === "r" ? O_RDONLY : O_WRONLY;
  const open = (): number => fs().openSync(path, access | O_NONBLOCK);
  // A pipe refuses a writer for as long as it has no reader.
  return stats.isFIFO() ? whenReady(context, open, "ENXIO") : open();
}

/** Reads from a file that has no position. Gives the number of bytes, which is 0 at its end. */
export function readInTime(
  context: Context,
  descriptor: number,
  bytes: Buffer,
  hasHadInput: boolean,
): number {
  let hasWriter = hasHadInput || context.timeLeft() === Infinity || !isNamedPipe(descriptor);
  for (; ; pause(context)) {
    try {
      const count = fs().readSync(descriptor, bytes, 0, bytes.length, null);
      // A pipe whose writer has yet to come reads as if it had ended.
      if (count > 0 || hasWriter) return count;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      hasWriter = true;
    }
  }
}

/** Repeats a system call for as long as it fails with `code`. */
export function whenReady(context: Context, call: () => number, code: string = "EAGAIN"): number {
  for (; ; pause(context)) {
    try {
      return call();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== code) throw error;
    }
  }
}

/** A shell's pipe, as in `/dev/stdin`, has had its writer from the start. */
function isNamedPipe(descriptor: number): boolean {
  if (!fs().fstatSync(descriptor).isFIFO()) return false;
  return fs().existsSync(`/dev/fd/${descriptor}`) && !linkOf(descriptor).startsWith("pipe:");
}

function linkOf(descriptor: number): string {
  const path = `/dev/fd/${descriptor}`;
  return fs().lstatSync(path).isSymbolicLink() ? fs().readlinkSync(path) : path;
}

function pause(context: Context): void {
  const delay = Math.min(POLL_MS, context.timeLeft());
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
}
