/**
 * Generated classes and IR are a second copy of the source, so stale ones would give wrong answers
 * silently. The generated index loads a stamp of what it was made from, before anything else.
 */
import { VERSION } from "perigord/runtime/internal";

export const STAMP_FILE = "stamp.gen.ts";

export interface Stamp {
  readonly version: string;
  /** The ways from the running stamp's folder to the generated folder among the sources. */
  readonly generatedFolders: readonly string[];
  /** The tsconfig. This path and the rest start from the generated folder. */
  readonly project: string;
  /** The hash of each source. */
  readonly sources: Readonly<Record<string, string>>;
  /** The hashes of what was inherited from packages, which may be installed elsewhere by now. */
  readonly libraries: Readonly<Record<string, string>>;
}

export class StaleCodeError extends Error {
  override readonly name = "StaleCodeError";

  constructor(reason: string, project?: string) {
    const option = project === undefined ? "" : ` --project ${JSON.stringify(project)}`;
    super(
      `The generated code is stale: ${reason}.\n` +
        `Run: npx perigord generate${option}\nThen compile again, if you compile.`,
    );
  }
}

/** The little that is used of Node.js. This package also runs in browsers, so it imports none. */
interface NodeModules {
  fs: { existsSync(file: string): boolean; readFileSync(file: string, encoding: "utf8"): string };
  path: { resolve(...parts: string[]): string; relative(from: string, to: string): string };
  url: { fileURLToPath(url: string): string };
}
type LoadModule = <Name extends keyof NodeModules>(name: Name) => NodeModules[Name];

/** For generated code. The sources are compared wherever they can be seen: not in a bundle. */
export function verifyStamp(stamp: Stamp): void {
  if (stamp.version !== VERSION) {
    throw new StaleCodeError(`Perigord ${stamp.version} wrote it, and this is ${VERSION}`);
  }
  const load = (globalThis as { process?: { getBuiltinModule?: LoadModule } }).process
    ?.getBuiltinModule;
  const caller = load && fileOfCaller(verifyStamp);
  if (!load || !caller) return;
  const fs = load("fs");
  const path = load("path");
  const stampFile = caller.startsWith("file:") ? load("url").fileURLToPath(caller) : caller;
  const folder = stamp.generatedFolders
    .map((relative) => path.resolve(stampFile, "..", relative))
    .find((candidate) => fs.existsSync(path.resolve(candidate, STAMP_FILE)));
  if (folder === undefined || !/stamp\.gen\.[jt]s$/.test(stampFile)) return;

  const shown = (relative: string): string => path.relative(".", path.resolve(folder, relative));
  for (const [relative, hash] of Object.entries({ ...stamp.sources, ...stamp.libraries })) {
    const file = path.resolve(folder, relative);
    const exists = fs.existsSync(file);
    if (exists ? hashText(fs.readFileSync(file, "utf8")) === hash : relative in stamp.libraries)
      continue;
    const reason = `${shown(relative)} has ${exists ? "changed" : "been removed"}`;
    throw new StaleCodeError(reason, shown(stamp.project));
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

/** Two lanes of FNV-1a. A byte order mark and the kind of line break make no difference. */
export function hashText(text: string): string {
  const clean = text.replace(/^\uFEFF|\r(?=\n)/g, "");
  let low = 0x811c9dc5 | 0;
  let high = clean.length;
  for (let i = 0; i < clean.length; i++) {
    const unit = clean.charCodeAt(i);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
  }
  return `${(high >>> 0).toString(36)}-${(low >>> 0).toString(36)}`;
}
