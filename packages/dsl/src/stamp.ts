/**
 * Generated classes and IR are a second copy of the source, so stale ones would give wrong answers
 * silently. The generated index loads a stamp of what it was made from, before anything else.
 *
 * Wherever the sources can be seen, they are compared with the stamp: at import, or in a bundle
 * when its IR is first needed. Elsewhere the IR package compares each function with a copy.
 */
import { StaleCodeError, VERSION } from "perigord/runtime/internal";
import { matchesHash } from "./source-hash";

export const STAMP_FILE = "stamp.gen.ts";

export interface Stamp {
  readonly version: string;
  /** A hash of the hashes below, by which a bundle recognizes its own stamp on disk. */
  readonly id: string;
  /** The ways from the running stamp's folder to the generated folder among the sources. */
  readonly generatedFolders: readonly string[];
  /** The way from the project's folder to the generated folder. */
  readonly generatedInProject: string;
  /** The tsconfig. This path and the rest start from the generated folder. */
  readonly project: string;
  /** The result of `hashSource` for each source. */
  readonly sources: Readonly<Record<string, string>>;
  /** The same for what was inherited from packages, which may be installed elsewhere by now. */
  readonly libraries: Readonly<Record<string, string>>;
}

/** The little that is used of Node.js. This package also runs in browsers, so it imports none. */
interface NodeModules {
  fs: {
    existsSync(file: string): boolean;
    readFileSync(file: string, encoding: "utf8"): string;
    statSync(file: string): { mtimeMs: number };
  };
  path: { resolve(...parts: string[]): string; relative(from: string, to: string): string };
  url: { fileURLToPath(url: string): string };
}

interface Host {
  process?: {
    getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name];
    permission?: { has(scope: "fs.read"): boolean };
  };
  Deno?: { permissions: { querySync(request: { name: "read" }): { state: string } } };
}

/**
 * For generated code. It gives a function for the IR to call before its first use, which tells
 * whether the sources have shown that the running code is what the stamp describes.
 */
export function verifyStamp(stamp: Stamp): () => boolean {
  if (stamp.version !== VERSION) {
    throw new StaleCodeError(`Perigord ${stamp.version} wrote it, and this is ${VERSION}`);
  }
  const caller = fileOfCaller(verifyStamp) ?? "";
  const isBundled = !/stamp\.gen\.[jt]s$/.test(caller);
  if (isBundled) return () => Disk.open(caller)?.verifyBundle(stamp) ?? false;
  const isVerified = Disk.open(caller)?.verifyModules(stamp) ?? false;
  return () => isVerified;
}

/** The files around the one that holds the running stamp. */
class Disk {
  private constructor(
    private readonly fs: NodeModules["fs"],
    private readonly path: NodeModules["path"],
    private readonly running: string,
  ) {}

  /** Gives nothing if the host has no files, or if reading them would fail or prompt the user. */
  static open(running: string): Disk | undefined {
    const { process, Deno } = globalThis as Host;
    const load = process?.getBuiltinModule;
    if (load === undefined || process?.permission?.has("fs.read") === false) return undefined;
    if (Deno && Deno.permissions.querySync({ name: "read" }).state !== "granted") return undefined;
    const file = running.startsWith("file:") ? load("url").fileURLToPath(running) : running;
    return load("fs").existsSync(file) ? new Disk(load("fs"), load("path"), file) : undefined;
  }

  verifyModules(stamp: Stamp): boolean {
    const { fs, path } = this;
    const folder = stamp.generatedFolders
      .map((relative) => path.resolve(this.running, "..", relative))
      .find((candidate) => fs.existsSync(path.resolve(candidate, STAMP_FILE)));
    if (folder === undefined) return false;
    for (const [file, hash] of this.filesOf(stamp, folder)) {
      if (!fs.existsSync(file)) throw this.refusal(stamp, folder, file, "been removed");
      if (!this.matches(file, hash)) throw this.refusal(stamp, folder, file, "changed");
    }
    return true;
  }

  /** A bundle is a snapshot, so a source that was written after it, or in the same tick, says nothing about it. */
  verifyBundle(stamp: Stamp): boolean {
    const { fs } = this;
    const folder = this.findGeneratedFolder(stamp);
    if (folder === undefined) return false;
    const bundled = fs.statSync(this.running).mtimeMs;
    let isVerified = true;
    for (const [file, hash] of this.filesOf(stamp, folder)) {
      if (!fs.existsSync(file) || fs.statSync(file).mtimeMs >= bundled) isVerified = false;
      else if (!this.matches(file, hash)) throw this.refusal(stamp, folder, file, "changed");
    }
    return isVerified;
  }

  /** Looks for the project in the folders above the bundle, and from the working one up. */
  private findGeneratedFolder({ generatedInProject, id }: Stamp): string | undefined {
    const { fs, path } = this;
    for (const start of [path.resolve(this.running, ".."), path.resolve(".")]) {
      for (let next = start, project; next !== project; next = path.resolve(project, "..")) {
        project = next;
        const file = path.resolve(project, generatedInProject, STAMP_FILE);
        const isOwn = fs.existsSync(file) && fs.readFileSync(file, "utf8").includes(id);
        if (isOwn) return path.resolve(file, "..");
      }
    }
    return undefined;
  }

  private filesOf({ sources, libraries }: Stamp, folder: string): [file: string, hash: string][] {
    const resolve = (hashes: Stamp["sources"]): [string, string][] =>
      Object.entries(hashes).map(([file, hash]) => [this.path.resolve(folder, file), hash]);
    return [...resolve(sources), ...resolve(libraries).filter(([it]) => this.fs.existsSync(it))];
  }

  private matches(file: string, hashes: string): boolean {
    return matchesHash(this.fs.readFileSync(file, "utf8"), hashes);
  }

  private refusal(stamp: Stamp, folder: string, file: string, what: string): StaleCodeError {
    const shown = (each: string): string =>
      this.path.relative(".", this.path.resolve(folder, each));
    return new StaleCodeError(`${shown(file)} has ${what}`, shown(stamp.project));
  }
}

interface V8Error {
  prepareStackTrace?: (error: unknown, calls: { getFileName(): string | undefined }[]) => unknown;
  captureStackTrace?(holder: object, above: unknown): void;
}

/** Neither `__filename` nor `import.meta` compiles in every project that generated code is in. */
function fileOfCaller(callee: unknown): string | undefined {
  const v8 = Error as V8Error;
  const original = v8.prepareStackTrace;
  const holder: { stack?: unknown } = {};
  try {
    v8.prepareStackTrace = (_, calls) => calls[0]?.getFileName();
    v8.captureStackTrace?.(holder, callee);
    return typeof holder.stack === "string" ? holder.stack : undefined;
  } finally {
    v8.prepareStackTrace = original;
  }
}
