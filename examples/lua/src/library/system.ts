/**
 * What the granted libraries need of the operating system. Node's modules are fetched where they
 * are used, so that a bundle for the browser has none.
 */
import type * as Fs from "node:fs";
import { decodeText } from "perigord";

/** Lua's way to report a failure that is no error: nil, a message and C's `errno`. */
export type Failure = readonly [nothing: undefined, message: string, errno: number];

/** Where the C library's wording is not just Node's with a capital. */
const C_MESSAGES: Readonly<Record<string, string>> = {
  EEXIST: "File exists",
  EISDIR: "Is a directory",
  ENAMETOOLONG: "File name too long",
  ESPIPE: "Illegal seek",
};

export function fs(): typeof Fs {
  return process.getBuiltinModule("node:fs");
}

/** A Lua string as a file name. As in C, it ends at a zero byte. */
export function hostPath(path: string): Buffer {
  return Buffer.from(path.split("\0", 1)[0], "latin1");
}

/** An error like those that Node throws for a failed system call. */
export function systemError(code: "EBADF" | "EINVAL" | "ENOENT" | "ESPIPE"): Error {
  const { errno } = process.getBuiltinModule("node:os").constants;
  return Object.assign(new Error(code), { errno: -errno[code] });
}

/** Describes a failed system call. Any other error is thrown on. */
export function failureOf(error: unknown, path?: string): Failure {
  const { errno } = error as NodeJS.ErrnoException;
  if (errno === undefined) throw error;
  const [code, text] = process.getBuiltinModule("node:util").getSystemErrorMap().get(errno)!;
  const message = C_MESSAGES[code] ?? text[0].toUpperCase() + text.slice(1);
  return [undefined, path === undefined ? message : `${path}: ${message}`, -errno];
}

/** The result of `action`, or the failure of a system call in it. */
export function attempt<T>(action: () => T, path?: string): T | Failure {
  try {
    return action();
  } catch (error) {
    return failureOf(error, path);
  }
}

export function environmentVariable(name: string): string | undefined {
  const key = decodeText(name, "bytes");
  if (!Object.hasOwn(process.env, key)) return undefined;
  return Buffer.from(process.env[key]!).toString("latin1");
}

/** Makes an empty file that only its owner can read, and gives its name. */
export function createTemporaryFile(): string {
  const folder = process.getBuiltinModule("node:os").tmpdir();
  const path = Buffer.from(`${folder}/lua_${crypto.randomUUID().slice(0, 8)}`);
  fs().closeSync(fs().openSync(path, "wx", 0o600));
  return path.toString("latin1");
}
