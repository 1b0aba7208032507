import { existsSync, readFileSync, realpathSync } from "node:fs";
import {
  Context,
  GuestException,
  type LanguageClass,
  type Node,
  Source,
  type SourceSection,
} from "perigord/runtime/internal";

export interface BreakpointRequest {
  readonly line: number;
  /** In UTF-16 units, as the protocol counts. */
  readonly column?: number;
  readonly condition?: string;
}

export interface Breakpoint {
  readonly id: number;
  readonly condition: string | undefined;
  /** The statements that it stops at, in text order. With none it is not verified. */
  readonly sections: readonly SourceSection[];
}

/** A file, by its real path, or else a text that the guest has made. */
type SourceKey = string | Source;

export class Breakpoints {
  /** By the offset of a statement. */
  private readonly bySource = new Map<SourceKey, Map<number, Breakpoint[]>>();
  private readonly keys = new WeakMap<Source, SourceKey>();
  /** What is running, which may no longer be what is in the file. */
  private readonly loaded = new Map<string, Source>();
  private lastId = 0;

  constructor(private readonly language: LanguageClass) {}

  /** Replaces the breakpoints of a file, which need not be loaded yet, or of a loaded text. */
  set(where: string | Source, requests: readonly BreakpointRequest[]): Breakpoint[] {
    const key = typeof where === "string" ? realPath(where) : where;
    const statements = requests.length > 0 ? this.statementsIn(key) : [];
    const byOffset = new Map<number, Breakpoint[]>();
    this.bySource.set(key, byOffset);
    return requests.map((request) => {
      const sections = place(request, statements);
      const breakpoint = { id: ++this.lastId, condition: request.condition || undefined, sections };
      for (const { start } of sections) {
        byOffset.set(start, [...(byOffset.get(start) ?? []), breakpoint]);
      }
      return breakpoint;
    });
  }

  at(statement: Node): readonly Breakpoint[] {
    const section = statement.getSourceSection();
    return (section && this.bySource.get(this.keyOf(section.source))?.get(section.start)) ?? [];
  }

  private keyOf(source: Source): SourceKey {
    if (source.path === undefined) return source;
    if (!this.keys.has(source)) {
      const path = realPath(source.path);
      this.keys.set(source, path);
      this.loaded.set(path, source);
    }
    return this.keys.get(source)!;
  }

  /** Parses in a context of its own, which runs nothing. The statements are in text order. */
  private statementsIn(key: SourceKey): Node[] {
    const context = new Context(this.language);
    const statements: Node[] = [];
    context.instrumentation.attach("statement", (node) => void statements.push(node));
    try {
      const source = typeof key === "string" ? (this.loaded.get(key) ?? this.read(key)) : key;
      if (source !== undefined) context.run(() => context.language.parse(source));
    } catch (error) {
      // A file that is no whole program may still have defined functions.
      if (!(error instanceof GuestException)) throw error;
    } finally {
      context.close();
    }
    return statements
      .filter((node) => node.getSourceSection() !== undefined)
      .sort((a, b) => a.getSourceSection()!.start - b.getSourceSection()!.start);
  }

  private read(path: string): Source | undefined {
    if (!existsSync(path)) return undefined;
    return Source.fromBytes(path, readFileSync(path), { encoding: this.language.encoding, path });
  }
}

/**
 * The first statement at or after a position. A breakpoint on a whole line also takes the first
 * statement there of each other function, so that it stops in a function of one line.
 */
function place({ line, column }: BreakpointRequest, statements: readonly Node[]): SourceSection[] {
  const byFunction = new Map<unknown, SourceSection>();
  for (const node of statements) {
    const section = node.getSourceSection()!;
    if (section.line < line || (section.line === line && startsBefore(section, column))) continue;
    const [first] = byFunction.values();
    if (first !== undefined && (column !== undefined || section.line > first.line)) break;
    if (!byFunction.has(node.getRoot())) byFunction.set(node.getRoot(), section);
  }
  return [...byFunction.values()];
}

/** The first test spares most of a long line's statements the decoding of what precedes them. */
function startsBefore(section: SourceSection, column: number = 0): boolean {
  return section.column < column || section.displayColumn < column;
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}
