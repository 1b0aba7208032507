/** A project's files in ts-morph. Between runs, only those that have changed are parsed again. */
import * as fs from "node:fs";
import { hashSource } from "perigord/dsl/support";
import { Project, type ts } from "ts-morph";
import { factoryStubs } from "../generate/factories";
import type { ProgramView } from "../read/project";
import { moduleSpecifiersOf } from "../read/syntax";
import { type ProjectConfig, readText } from "./config";
import { isWithin, type Layout } from "./layout";
import { findLibraries, type Library } from "./libraries";

export class Workspace {
  readonly project: Project;
  /** Of the files that the last `open` read, by absolute path. */
  readonly hashes = new Map<string, string>();

  /** The times of the other files that were parsed, and of the `package.json` that brought them. */
  private readonly dependencyTimes = new Map<string, number | undefined>();

  constructor(private readonly options: ts.CompilerOptions) {
    this.project = new Project({ compilerOptions: options });
  }

  /** False once the options or the dependencies have changed: only sources are read again. */
  canBeReusedFor({ options }: ProjectConfig): boolean {
    return (
      JSON.stringify(options) === JSON.stringify(this.options) &&
      [...this.dependencyTimes].every(([file, time]) => changeTime(file) === time)
    );
  }

  /** Loads the sources as they are on disk. What an earlier run generated has no say. */
  open(layout: Layout): ProgramView {
    const isAmbient = (file: string): boolean =>
      file.endsWith(".d.ts") && !isWithin(layout.generated, file);
    const roots = new Set(
      layout.config.fileNames.filter((f) => layout.isSource(f) || isAmbient(f)),
    );
    for (const file of this.project.getSourceFiles()) {
      const name = file.getFilePath();
      if (layout.isSource(name) && !roots.has(name)) this.project.removeSourceFile(file);
    }
    this.hashes.clear();
    let libraries: Library[] = [];
    for (;;) {
      const sources = this.load(layout, roots, libraries);
      const program = this.project.getProgram().compilerObject;
      // A tsconfig may list just the entry point, and a library's sources may import another library.
      const imported = program.getSourceFiles().map(({ fileName }) => fileName);
      const missing = imported.filter((file) => layout.isSource(file) && !roots.has(file));
      const found = findLibraries(program);
      if (missing.length === 0 && found.length <= libraries.length) {
        this.recordDependencies(layout, [layout.manifestFile, ...imported]);
        const filesOf = (names: readonly string[]): ts.SourceFile[] =>
          names.map((name) => program.getSourceFile(name)!);
        return {
          program,
          sources: filesOf(sources),
          stubs: filesOf([layout.factoriesFile, layout.indexFile]),
          libraries: filesOf(libraries.flatMap((library) => [...library.sources.keys()])),
        };
      }
      for (const file of missing) roots.add(file);
      libraries = found;
    }
  }

  /** Adds the generated files, for the lowering to see. */
  showGenerated(layout: Layout, files: ReadonlyMap<string, string>, keepsStubs: boolean): void {
    for (const file of this.project.getSourceFiles()) {
      const name = file.getFilePath();
      const isOrphan = isWithin(layout.generated, name) && !files.has(name);
      if (isOrphan && name !== layout.indexFile) this.project.removeSourceFile(file);
    }
    for (const [name, text] of files) {
      if (!keepsStubs || name !== layout.factoriesFile) this.setText(name, text);
    }
  }

  /** Gives the paths of the sources. */
  private load(
    layout: Layout,
    roots: ReadonlySet<string>,
    libraries: readonly Library[],
  ): string[] {
    const sources: ts.SourceFile[] = [];
    for (const name of [...roots].sort()) {
      // Hashed before it is read, so that an edit between the two makes the output count as stale.
      if (layout.isSource(name)) this.recordHash(name);
      const file = this.setText(name, readText(name) ?? "");
      if (layout.isSource(name)) sources.push(file);
    }
    for (const library of libraries) {
      this.recordHash(library.file);
      for (const [name, text] of library.sources) this.setText(name, text);
    }
    layout.adoptImportStyle(sources.flatMap(moduleSpecifiersOf).map(({ text }) => text));
    const specifierFor = layout.specifiersFrom(layout.indexFile);
    this.setText(layout.factoriesFile, factoryStubs(sources, specifierFor));
    this.setText(layout.indexFile, `export * from "${specifierFor(layout.factoriesFile)}";`);
    return sources.map(({ fileName }) => fileName);
  }

  private recordDependencies(layout: Layout, files: readonly string[]): void {
    for (const file of files) {
      const isOwn = layout.isSource(file) || isWithin(layout.generated, file);
      if (!isOwn && !this.dependencyTimes.has(file))
        this.dependencyTimes.set(file, changeTime(file));
    }
  }

  private recordHash(file: string): void {
    try {
      this.hashes.set(file, hashSource(fs.readFileSync(file, "utf8")));
    } catch (error) {
      // Some editors remove a file in order to save it. Under a watcher, another run will follow.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      this.hashes.set(file, "missing");
    }
  }

  private setText(name: string, text: string): ts.SourceFile {
    // Overwriting parses what is on disk first, and that is usually the wanted text already.
    const present = this.project.addSourceFileAtPathIfExists(name)?.compilerNode;
    if (present?.text === text) return present;
    return this.project.createSourceFile(name, text, { overwrite: true }).compilerNode;
  }
}

function changeTime(file: string): number | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs;
}
