import * as path from "node:path";
import { Source, type SourceSection } from "perigord/runtime/internal";
import { ERROR_CODES, type ErrorCode, type ErrorName } from "./codes";

export interface Diagnostic {
  readonly code: ErrorCode;
  readonly message: string;
  readonly fix: string;
  /** An absolute path. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly lineText: string;
  /** The line at fault, with the fault underlined. */
  readonly frame: string;
}

export type Report = (error: ErrorName, at: SourceSection, message: string, fix: string) => void;

export function reportInto(diagnostics: Diagnostic[]): Report {
  return (error, at, message, fix) => diagnostics.push(diagnostic(error, at, message, fix));
}

export function diagnostic(
  error: ErrorName,
  at: SourceSection,
  message: string,
  fix: string,
): Diagnostic {
  const { line, column } = at;
  const code = ERROR_CODES[error];
  const lineText = at.source.lineText(line);
  return { code, message, fix, file: at.source.name, line, column, lineText, frame: codeFrame(at) };
}

/** For a fault of a file as a whole. */
export function startOf(file: string, text: string = ""): SourceSection {
  return new Source(file, text).section(0, 0);
}

function codeFrame({ source, line, column, start, end }: SourceSection): string {
  const text = source.lineText(line);
  if (text === "") return "";
  const indent = text.slice(0, column - 1).replace(/[^\t]/g, " ");
  const width = Math.max(1, Math.min(end - start, text.length - indent.length));
  const gutter = " ".repeat(String(line).length);
  return `  ${line} | ${text}\n  ${gutter} | ${indent}${"^".repeat(width)}`;
}

/** In order of position. A fault that several subclasses inherit is listed once. */
export function sortDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const key = (each: Diagnostic): string =>
    [each.file, each.line, each.column, each.code, each.message].join("\0");
  return [...new Map(diagnostics.map((each) => [key(each), each])).values()].sort(
    (a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line || a.column - b.column,
  );
}

export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const formatted = diagnostics.map(({ file, line, column, code, message, frame, fix }) => {
    const heading = `${path.relative(".", file)}:${line}:${column} - error ${code}: ${message}`;
    return [heading, frame, `  Fix: ${fix}`].filter((part) => part !== "").join("\n");
  });
  const count = `${diagnostics.length} error${diagnostics.length === 1 ? "" : "s"}`;
  return [...formatted, `Found ${count}. Nothing was written.`].join("\n\n");
}
