import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import type * as TypeScript from "typescript";
import { nativeRequire, processor, ROOT } from "./native";

const ts: typeof TypeScript = nativeRequire("typescript");

export const COMMAND = path.join(ROOT, "dist/cli/main.js");

/** Generated code must pass whatever checks its project has turned on. */
const STRICTEST = {
  strict: true,
  noImplicitOverride: true,
  noImplicitReturns: true,
  noUnusedLocals: true,
  noUncheckedIndexedAccess: true,
  noPropertyAccessFromIndexSignature: true,
  exactOptionalPropertyTypes: true,
  allowUnreachableCode: false,
  isolatedModules: true,
};

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true })));

const parsedLibraries = new Map<string, TypeScript.SourceFile | undefined>();

/** A language project outside the repository, with Perigord installed. */
export class TestProject {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "périgord test ")));
  private readonly generator;

  constructor(files: Record<string, string>, compilerOptions: object = {}) {
    folders.push(this.folder);
    const defaults = {
      target: "es2022",
      lib: ["es2022"],
      module: "node16",
      types: [],
      skipLibCheck: true,
    };
    const options = {
      ...defaults,
      rootDir: "src",
      outDir: "dist",
      ...STRICTEST,
      ...compilerOptions,
    };
    const tsconfig = JSON.stringify({ compilerOptions: options, include: ["src"] });
    this.write({ "package.json": "{}", "tsconfig.json": tsconfig, ...files });
    this.install("perigord", ROOT);
    this.generator = new processor.Generator({ project: this.folder });
  }

  path(file: string) {
    return path.join(this.folder, file);
  }

  write(files: Record<string, string>) {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), text);
    }
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), "utf8");
  }

  edit(file: string, from: string, to: string) {
    expect(this.read(file)).toContain(from);
    this.write({ [file]: this.read(file).replace(from, to) });
  }

  has(file: string) {
    return fs.existsSync(this.path(file));
  }

  install(name: string, target: string) {
    fs.mkdirSync(this.path("node_modules"), { recursive: true });
    fs.symlinkSync(target, this.path(`node_modules/${name}`), "junction");
  }

  generate() {
    return this.generator.run();
  }

  /** Generates and compiles, and fails on any error of either. */
  build() {
    const { diagnostics } = this.generate();
    if (diagnostics.length > 0) throw new Error(processor.formatDiagnostics(diagnostics));
    return this.compile();
  }

  compile() {
    const config = JSON.parse(this.read("tsconfig.json"));
    const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, this.folder);
    const host = ts.createCompilerHost(options);
    const { getSourceFile } = host;
    host.getSourceFile = (name, version) => {
      if (!name.includes("/typescript/lib/")) return getSourceFile(name, version);
      if (!parsedLibraries.has(name)) parsedLibraries.set(name, getSourceFile(name, version));
      return parsedLibraries.get(name);
    };
    const program = ts.createProgram(fileNames, options, host);
    const errors = [...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics];
    if (errors.length > 0) throw new Error(ts.formatDiagnostics(errors.slice(0, 8), host));
    return this;
  }

  load(file: string) {
    return nativeRequire(this.path(file));
  }

  node(...args: string[]) {
    return spawnSync(process.execPath, args, {
      cwd: this.folder,
      encoding: "utf8",
      timeout: 100_000,
    });
  }
}

/** Files of the fixtures folder, as the sources of a project. */
export function fixtures(...names: string[]) {
  const read = (name: string) => fs.readFileSync(path.join(__dirname, "../fixtures", name), "utf8");
  return Object.fromEntries(names.map((name) => [`src/${name}`, read(name)]));
}
