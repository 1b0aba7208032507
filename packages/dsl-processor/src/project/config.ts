import * as fs from "node:fs";
import * as path from "node:path";
import { ts } from "ts-morph";
import { type Diagnostic, diagnostic, startOf } from "../diagnostics/diagnostic";
import { sourceOf } from "../read/syntax";

export interface ProjectConfig {
  readonly file: string;
  readonly options: ts.CompilerOptions;
  readonly fileNames: readonly string[];
}

/** A project without files is no fault of the tsconfig: a watcher may see its first one appear. */
const NO_INPUTS = 18003;

/** TypeScript writes paths with forward slashes on every platform. */
export function normalizePath(file: string): string {
  return path.resolve(file).split(path.sep).join("/");
}

/** `project` is a tsconfig file, or the folder of a `tsconfig.json`. */
export function configFileOf(project: string): string {
  const isFolder = fs.statSync(project, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? path.join(project, "tsconfig.json") : project;
  // Imports resolve to real paths, and a file must not be known under two.
  return normalizePath(fs.existsSync(file) ? fs.realpathSync(file) : file);
}

export function readConfig(file: string): ProjectConfig | Diagnostic[] {
  if (!fs.existsSync(file)) {
    const fix = "Run this in the folder of a tsconfig.json, or name one with --project.";
    return [diagnostic("badProject", startOf(file), "There is no such file.", fix)];
  }
  const json = ts.readJsonConfigFile(file, readText);
  const { options, fileNames, errors } = ts.parseJsonSourceFileConfigFileContent(
    json,
    ts.sys,
    path.dirname(file),
    undefined,
    file,
  );
  const faults = ts
    .getConfigFileParsingDiagnostics({ options, fileNames, errors })
    .filter(({ code }) => code !== NO_INPUTS);
  if (faults.length === 0) return { file, options, fileNames };
  return faults.map(({ file: source, start = 0, length = 0, messageText }) => {
    const at = source ? sourceOf(source).section(start, start + length) : startOf(file);
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    return diagnostic("badProject", at, message, "Correct the tsconfig.");
  });
}

/** Reads a file as TypeScript does: without its byte order mark. */
export function readText(file: string): string | undefined {
  return ts.sys.readFile(file);
}
