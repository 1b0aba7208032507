/** Which files of a project are its sources, where generated files go, and how they import. */
import { posix as path } from "node:path";
import { STAMP_FILE } from "perigord/dsl/support";
import { ts } from "ts-morph";
import { type ProjectConfig, readText } from "./config";

const TEST_FILE = /\.(test|spec)\.[cm]?tsx?$|\/__tests__\//;
const SOURCE_EXTENSION = /\.([cm]?)tsx?$/;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;

export const GENERATED_FOLDER = "generated";
export const LIBRARY_FILE = "library.gen";

export function isWithin(folder: string, file: string): boolean {
  return file.startsWith(`${folder}/`);
}

export class Layout {
  /** The folder of the language's sources. */
  readonly root: string;
  readonly generated: string;
  readonly indexFile: string;
  readonly factoriesFile: string;
  readonly irFile: string;
  readonly libraryFile: string;
  readonly stampFile: string;
  readonly manifestFile: string;
  /** What relative imports end in. */
  private importStyle: "bare" | "js" | "ts" = "bare";

  constructor(readonly config: ProjectConfig) {
    this.root = findRoot(config);
    this.generated = `${this.root}/${GENERATED_FOLDER}`;
    this.indexFile = `${this.generated}/index.ts`;
    this.factoriesFile = `${this.generated}/factories.gen.ts`;
    this.irFile = `${this.generated}/ir.gen.ts`;
    this.libraryFile = `${this.generated}/${LIBRARY_FILE}.ts`;
    this.stampFile = `${this.generated}/${STAMP_FILE}`;
    this.manifestFile = `${path.dirname(config.file)}/package.json`;
  }

  /** Tests are left out, since generated code imports the sources. */
  isSource(file: string): boolean {
    if (!isWithin(this.root, file) || isWithin(this.generated, file)) return false;
    const inner = file.slice(this.root.length);
    const isOthers = inner.includes("/node_modules/") || DECLARATION_FILE.test(file);
    return SOURCE_EXTENSION.test(file) && !isOthers && !TEST_FILE.test(inner);
  }

  relativeToRoot(file: string): string {
    return path.relative(this.root, file);
  }

  /** Under `classes/`, so that no source can collide with the generated folder's own files. */
  classesFileFor(source: string): string {
    const relative = this.relativeToRoot(source).replace(SOURCE_EXTENSION, ".gen.$1ts");
    return `${this.generated}/classes/${relative}`;
  }

  /** Where the generated folder may end up once it is compiled. */
  compiledFolders(): string[] {
    const { outDir, rootDir } = this.config.options;
    if (outDir === undefined) return [];
    // Without `rootDir`, TypeScript 5 starts from the sources' folder and 6 from the project's.
    const bases = rootDir === undefined ? [this.root, path.dirname(this.config.file)] : [rootDir];
    return [...new Set(bases)].map((base) =>
      path.join(outDir, path.relative(base, this.generated)),
    );
  }

  /** Whether other projects can extend this one's nodes. */
  emitsDeclarations(): boolean {
    const { declaration, composite } = this.config.options;
    return Boolean(declaration || composite);
  }

  /** Whether other projects are meant to, so that all its exports need IR. */
  isLibrary(): boolean {
    const manifest = ts.readConfigFile(this.manifestFile, readText);
    const { exports, types } = manifest.config ?? {};
    return this.emitsDeclarations() && (exports ?? types) !== undefined;
  }

  /** Follows the author's relative imports, except that Node's ES modules need extensions. */
  adoptImportStyle(specifiers: readonly string[]): void {
    const { options } = this.config;
    const relative = specifiers.filter((specifier) => specifier.startsWith("."));
    const format = ts.getImpliedNodeFormatForFile(this.indexFile, undefined, ts.sys, options);
    const isNodeModule =
      format === ts.ModuleKind.ESNext &&
      options.module! >= ts.ModuleKind.Node16 &&
      options.module! <= ts.ModuleKind.NodeNext;
    if (relative.some((specifier) => specifier.endsWith(".ts"))) this.importStyle = "ts";
    else if (isNodeModule || relative.some((specifier) => specifier.endsWith(".js")))
      this.importStyle = "js";
    else this.importStyle = "bare";
  }

  specifiersFrom(importer: string): (file: string) => string {
    return (file) => {
      const relative = path.relative(path.dirname(importer), file);
      const specifier = relative.startsWith("../") ? relative : `./${relative}`;
      if (this.importStyle === "ts") return specifier;
      return specifier.replace(SOURCE_EXTENSION, (_, kind: string) =>
        kind === "" && this.importStyle === "bare" ? "" : `.${kind}js`,
      );
    };
  }
}

/** `rootDir` if that is a subfolder; else `src` if it has sources; else the project's folder. */
function findRoot({ file, options, fileNames }: ProjectConfig): string {
  const project = path.dirname(file);
  if (options.rootDir !== undefined && isWithin(project, options.rootDir)) return options.rootDir;
  const src = `${project}/src`;
  return fileNames.some((name) => isWithin(src, name)) ? src : project;
}
