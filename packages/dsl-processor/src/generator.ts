import type { ts } from "ts-morph";
import { ERROR_CODES } from "./diagnostics/codes";
import { type Diagnostic, formatDiagnostics, sortDiagnostics } from "./diagnostics/diagnostic";
import { type GeneratedFiles, generateIndex, generateNodes } from "./generate/files";
import { GENERATED_MARK } from "./generate/scope";
import { generateStamp, STAMP_EXPORT } from "./generate/stamp";
import { type LoweringNote, lowerProject, withoutCopies } from "./lowering";
import { RUNTIME_INTERNALS } from "./model/code";
import { configFileOf, readConfig, readText } from "./project/config";
import { Layout } from "./project/layout";
import { generateLibraryFile } from "./project/libraries";
import { applyOutput, planOutput } from "./project/output";
import { Workspace } from "./project/workspace";
import { readProject } from "./read/project";

export interface GenerateOptions {
  /** A tsconfig file, or the folder of a `tsconfig.json`. By default, the current folder. */
  readonly project?: string;
  /** Changes nothing on disk. The result says what a real run would write and remove. */
  readonly check?: boolean;
}

export interface GenerateResult {
  /** If there are any, nothing was written. */
  readonly diagnostics: readonly Diagnostic[];
  readonly written: readonly string[];
  readonly removed: readonly string[];
  readonly nodeCount: number;
  /** What the compiler will have to leave as a plain call, and why. */
  readonly notes: readonly LoweringNote[];
}

/** Generates one project. A second run is faster than the first: it reuses what was parsed. */
export class Generator {
  readonly configFile: string;
  private layout: Layout | undefined;
  private workspace: Workspace | undefined;

  constructor(private readonly options: GenerateOptions = {}) {
    this.configFile = configFileOf(options.project ?? ".");
  }

  /** Whether a change to a file, given by its absolute path, calls for another run. */
  dependsOn(file: string): boolean {
    const isConfig = file === this.configFile || /\/(tsconfig.*|package)\.json$/.test(file);
    return isConfig || (this.layout?.isSource(file) ?? false);
  }

  /** For a bundler's plug-in: the text to bundle for a file, if it is not the text on disk. */
  textToBundle(file: string): string | undefined {
    return file === this.layout?.irFile ? withoutCopies(readText(file)!) : undefined;
  }

  /** The options of the project's tsconfig, if a file is one of its sources or is generated. */
  optionsFor(file: string): ts.CompilerOptions | undefined {
    const { layout } = this;
    const isOwn = layout?.isSource(file) || (layout && file.startsWith(`${layout.generated}/`));
    return isOwn ? layout!.config.options : undefined;
  }

  run(): GenerateResult {
    const config = readConfig(this.configFile);
    if (Array.isArray(config)) return failure(config);
    if (!this.workspace?.canBeReusedFor(config)) this.workspace = new Workspace(config.options);
    const { workspace } = this;
    const layout = (this.layout = new Layout(config));

    const { nodes, decoratedFiles, diagnostics } = readProject(workspace.open(layout));
    // A program remembers the imports that it could not resolve.
    if (diagnostics.some(({ code }) => code === ERROR_CODES.badProject)) this.workspace = undefined;
    if (diagnostics.length > 0) return failure(diagnostics);

    const files: GeneratedFiles = new Map();
    const exports = generateNodes(layout, nodes, files);
    // Of the factories, only the getters of uncached instances are worth inlining. If the stand-ins
    // can stay, an edit that changes no generated class needs no second pass of the type checker.
    const keepsStubs = nodes.every(({ uncached }) => uncached === undefined);
    workspace.showGenerated(layout, files, keepsStubs);
    const notes = lower(workspace, layout, RUNTIME_INTERNALS, files);
    if (layout.emitsDeclarations()) {
      files.set(layout.libraryFile, generateLibraryFile(layout, decoratedFiles));
    }
    files.set(layout.indexFile, generateIndex(layout, exports));
    // Written last, so that a run that is cut short leaves the output marked as stale.
    files.set(layout.stampFile, generateStamp(layout, workspace.hashes));

    const plan = planOutput(layout.generated, files);
    if (plan.diagnostics.length > 0) return failure(plan.diagnostics);
    if (!this.options.check) applyOutput(layout.generated, plan);
    const written = [...plan.changed.keys()];
    return { diagnostics: [], written, removed: plan.orphans, nodeCount: nodes.length, notes };
  }
}

export function generate(options: GenerateOptions = {}): GenerateResult {
  return new Generator(options).run();
}

/** For Perigord's own build: writes the IR of one of its packages, which has no nodes to generate. */
export function lowerFramework(project: string): readonly LoweringNote[] {
  const config = readConfig(configFileOf(project));
  if (Array.isArray(config)) throw new Error(formatDiagnostics(config));
  const layout = new Layout(config);
  const workspace = new Workspace(config.options);
  workspace.open(layout);
  const files: GeneratedFiles = new Map();
  const registry = `${layout.root}/tiering/ir-registry.ts`;
  const isRuntime = config.fileNames.includes(registry);
  const specifier = isRuntime ? layout.specifiersFrom(layout.irFile)(registry) : RUNTIME_INTERNALS;
  const notes = lower(workspace, layout, specifier, files, true);
  applyOutput(layout.generated, planOutput(layout.generated, files));
  return notes;
}

function lower(
  { project }: Workspace,
  layout: Layout,
  runtimeSpecifier: string,
  files: GeneratedFiles,
  isFramework: boolean = false,
): readonly LoweringNote[] {
  const specifierFor = layout.specifiersFrom(layout.irFile);
  const { text, notes } = lowerProject(project, {
    outputFile: layout.irFile,
    specifierFor,
    runtimeSpecifier,
    isLibrary: layout.isLibrary(),
    isFramework,
    stamp: { specifier: specifierFor(layout.stampFile), name: STAMP_EXPORT },
  });
  files.set(layout.irFile, `${GENERATED_MARK}\n${text}`);
  return notes;
}

function failure(diagnostics: readonly Diagnostic[]): GenerateResult {
  return {
    diagnostics: sortDiagnostics(diagnostics),
    written: [],
    removed: [],
    nodeCount: 0,
    notes: [],
  };
}
