/** Brings the generated folder on disk into line with what was generated. */
import * as fs from "node:fs";
import * as path from "node:path";
import { type Diagnostic, diagnostic, startOf } from "../diagnostics/diagnostic";
import { GENERATED_MARK } from "../generate/scope";
import { normalizePath, readText } from "./config";

export interface OutputPlan {
  readonly changed: ReadonlyMap<string, string>;
  readonly orphans: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export function planOutput(folder: string, files: ReadonlyMap<string, string>): OutputPlan {
  const changed = new Map<string, string>();
  const diagnostics: Diagnostic[] = [];
  for (const [file, text] of files) {
    const present = readText(file);
    // A checkout may have changed the line breaks of committed output.
    if (present?.replace(/\r\n/g, "\n") === text) continue;
    changed.set(file, text);
    if (!fs.existsSync(file) || present?.startsWith(GENERATED_MARK)) continue;
    const message = "The generator needs this path, and did not write what is there.";
    diagnostics.push(
      diagnostic("foreignFile", startOf(file, present), message, "Move it elsewhere."),
    );
  }
  const isOrphan = (file: string): boolean =>
    !files.has(file) &&
    /\.gen\.[cm]?ts$/.test(file) &&
    !!readText(file)?.startsWith(GENERATED_MARK);
  const orphans = filesUnder(folder).filter((file) => isOrphan(file) || isAbandoned(file));
  return { changed, orphans, diagnostics };
}

/** Whether a generator that was killed has left this temporary file. One that runs keeps its own. */
function isAbandoned(file: string): boolean {
  const writer = Number(/(?:\.gen|\/index)\.[cm]?ts\.(\d+)\.tmp$/.exec(file)?.[1] ?? 0);
  if (writer === 0) return false;
  // In a container each run may have the same process number.
  if (writer === process.pid) return true;
  try {
    return !process.kill(writer, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}

function filesUnder(folder: string): string[] {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => normalizePath(path.join(folder, name)))
    .sort();
}

/** Writes in the plan's order. A reader sees each file either old or new, never in part. */
export function applyOutput(folder: string, { changed, orphans }: OutputPlan): void {
  for (const [file, text] of changed) {
    const temporary = `${file}.${process.pid}.tmp`;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    try {
      fs.writeFileSync(temporary, text);
      fs.renameSync(temporary, file);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  }
  for (const file of orphans) {
    fs.rmSync(file, { force: true });
    let parent = path.posix.dirname(file);
    for (
      ;
      parent !== folder && fs.readdirSync(parent).length === 0;
      parent = path.posix.dirname(parent)
    ) {
      fs.rmdirSync(parent);
    }
  }
}
