import * as path from "node:path";
import { parseArgs } from "node:util";
import type { GenerateResult } from "perigord/dsl-processor";
import { type Command, USAGE_STATUS } from "./command";

const USAGE = `Usage: perigord generate [options]

Writes a project's node classes, their factories and their IR to its "generated" folder.

  -p, --project PATH  a tsconfig file or its folder (default: the current folder)
  -w, --watch         generate again after each change
      --check         write nothing, and fail if anything is out of date
      --explain       list what compiled code will have to call, and why
  -h, --help          show this text`;

const OPTIONS = {
  project: { type: "string", short: "p" },
  watch: { type: "boolean", short: "w" },
  check: { type: "boolean" },
  explain: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export const generateCommand: Command = {
  summary: "write the node classes and the IR of a language",

  async run(args) {
    const { project, watch, check, explain, help } = parseArgs({ args, options: OPTIONS }).values;
    if (help) {
      console.log(USAGE);
      return 0;
    }
    if (watch && check) {
      console.error("perigord generate: --watch writes files and --check does not. Choose one.");
      return USAGE_STATUS;
    }
    const processor = await import("perigord/dsl-processor");
    const show = (result: GenerateResult): number => {
      if (result.diagnostics.length > 0) {
        console.error(processor.formatDiagnostics(result.diagnostics));
        return 1;
      }
      if (explain) showNotes(result);
      else mentionNotes(result);
      return check ? showStaleFiles(result, project) : showSummary(result);
    };
    if (!watch) return show(processor.generate({ project, check }));
    processor.watch({ project }, show);
    console.log("Watching for changes.");
    return 0;
  },
};

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function showSummary({ nodeCount, written, removed }: GenerateResult): number {
  const changes = [`${count(written.length, "file")} written`];
  if (removed.length > 0) changes.push(`${removed.length} removed`);
  const isCurrent = written.length + removed.length === 0;
  console.log(`${count(nodeCount, "node")}: ${isCurrent ? "up to date" : changes.join(", ")}.`);
  return 0;
}

function showStaleFiles(result: GenerateResult, project: string | undefined): number {
  const stale = [...result.written, ...result.removed];
  if (stale.length === 0) return showSummary(result);
  for (const file of stale) console.error(`${path.relative(".", file)} is out of date.`);
  const option = project === undefined ? "" : ` --project ${JSON.stringify(project)}`;
  console.error(`Run: npx perigord generate${option}`);
  return 1;
}

function showNotes({ notes }: GenerateResult): void {
  for (const { file, line, column, name, reason } of notes) {
    console.log(`${path.relative(".", file)}:${line}:${column} - ${name} stays a call: ${reason}`);
  }
  if (notes.length === 0) console.log("All code that nodes can reach is open to the compiler.");
}

/** A node class that is not exported, say, would otherwise be slow without a word. */
function mentionNotes({ notes }: GenerateResult): void {
  if (notes.length === 0) return;
  console.log(`The compiler cannot inline ${count(notes.length, "function")}: see --explain.`);
}
