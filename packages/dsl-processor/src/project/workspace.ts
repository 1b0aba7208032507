/** A project's files in ts-morph. Between runs, only those that have changed are parsed again. */
import { Project, type ts } from "ts-morph";
import { factoryStubs } from "../generate/factories";
import type { ProgramView } from "../read/project";
import { moduleSpecifiersOf } from "../read/syntax";
import { readText } from "./config";
import { isWithin, type Layout } from "./layout";
import { findLibrarySources } from "./libraries";

export class Workspace {
  readonly project: Project;

  constructor(options: ts.CompilerOptions) {
    this.project = new Project({ compilerOptions: options });
  }

  /** Loads the sources as they are on disk. What an earlier run generated has no say. */
  open(layout: Layout): ProgramView {
    const isKept = (file: string): boolean => layout.isSource(file) || file.endsWith(".d.ts");
    const roots = new Set(
      layout.config.fileNames.filter((file) => isKept(file) && !isWithin(layout.generated, file)),
    );
    for (const file of this.project.getSourceFiles()) {
      const name = file.getFilePath();
      if (layout.isSource(name) && !roots.has(name)) this.project.removeSourceFile(file);
    }
    let libraries = new Map<string, string>();
    for (;;) {
      const sources = this.load(layout, roots, libraries);
      const program = this.project.getProgram().compilerObject;
      // A tsconfig may list just the entry point, and a library's sources may import another library.
      const imported = program.getSourceFiles().map(({ fileName }) => fileName);
      const missing = imported.filter((file) => layout.isSource(file) && !roots.has(file));
      const found = findLibrarySources(program);
      if (missing.length === 0 && found.size <= libraries.size) {
        const filesOf = (names: Iterable<string>): ts.SourceFile[] =>
          [...names].map((name) => program.getSourceFile(name)!);
        const stubs = filesOf([layout.factoriesFile, layout.indexFile]);
        return { program, sources: filesOf(sources), stubs, libraries: filesOf(libraries.keys()) };
      }
      for (const file of missing) roots.add(file);
      libraries = found;
    }
  }

  /** Replaces the stand-ins by the generated files, for the lowering to see. */
  showGenerated(layout: Layout, files: ReadonlyMap<string, string>): void {
    for (const file of this.project.getSourceFiles()) {
      const name = file.getFilePath();
      const isOrphan = isWithin(layout.generated, name) && !files.has(name);
      if (isOrphan && name !== layout.indexFile) this.project.removeSourceFile(file);
    }
    for (const [name, text] of files) this.setText(name, text);
  }

  private load(layout: Layout, roots: Set<string>, libraries: Map<string, string>): string[] {
    const sources = new Map<string, ts.SourceFile>();
    for (const name of [...roots].sort()) {
      const text = readText(name);
      if (text === undefined) continue;
      const file = this.setText(name, text);
      if (layout.isSource(name)) sources.set(name, file);
    }
    for (const [name, text] of libraries) this.setText(name, text);
    const files = [...sources.values()];
    layout.adoptImportStyle(files.flatMap(moduleSpecifiersOf).map(({ text }) => text));
    const specifierFor = layout.specifiersFrom(layout.indexFile);
    this.setText(layout.factoriesFile, factoryStubs(files, specifierFor));
    this.setText(layout.indexFile, `export * from "${specifierFor(layout.factoriesFile)}";`);
    return [...sources.keys()];
  }

  private setText(name: string, text: string): ts.SourceFile {
    const known = this.project.getSourceFile(name)?.compilerNode;
    if (known?.text === text) return known;
    return this.project.createSourceFile(name, text, { overwrite: true }).compilerNode;
  }
}
