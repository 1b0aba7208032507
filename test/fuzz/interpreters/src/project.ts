/** A temporary project that puts many interpreters at a time through the real generator. */
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { formatDiagnostics, Generator } from "perigord/dsl-processor";
import type { Verdict } from "../kit/compare";
import { withImports } from "./grammar/interpreter";

const ROOT = dirname(fs.realpathSync(require.resolve("perigord/package.json")));
const KIT = join(ROOT, "test/fuzz/interpreters/kit");

export interface Trial {
  /** A printed interpreter. */
  readonly text: string;
  readonly seed: number;
  readonly rivals?: string[];
}

export class Project {
  private readonly folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "perigord-fuzz-")));
  private readonly sources = join(this.folder, "src");
  private readonly generator: Generator;

  constructor() {
    fs.cpSync(KIT, join(this.sources, "kit"), { recursive: true });
    fs.copyFileSync(join(ROOT, "template/tsconfig.json"), join(this.folder, "tsconfig.json"));
    fs.symlinkSync(join(ROOT, "node_modules"), join(this.folder, "node_modules"), "junction");
    this.generator = new Generator({ project: this.folder });
  }

  /** Generates and bundles the interpreters, and compares their modes in a process of their own. */
  judge(trials: readonly Trial[]): Verdict[] {
    this.write(trials);
    const { diagnostics, notes } = this.generator.run();
    if (diagnostics.length > 0) throw new Error(formatDiagnostics(diagnostics));
    // A method without IR would run as plain JavaScript in every mode, and agree for that reason.
    const note = notes.find(({ file, isMarked }) => !isMarked && !file.includes("/kit/"));
    if (note !== undefined) throw new Error(`${note.name} was not lowered: ${note.reason}`);

    const bundle = join(this.folder, "bundle.js");
    buildSync({
      absWorkingDir: this.folder,
      entryPoints: ["src/main.ts"],
      outfile: bundle,
      bundle: true,
      platform: "node",
      packages: "external",
      logLevel: "error",
    });
    return JSON.parse(execFileSync(process.execPath, [bundle], { encoding: "utf8" }));
  }

  remove(): void {
    fs.rmSync(this.folder, { recursive: true });
  }

  private write(trials: readonly Trial[]): void {
    for (const name of fs.readdirSync(this.sources)) {
      if (name.endsWith(".ts")) fs.rmSync(join(this.sources, name));
    }
    const imports = trials.map(({ text }, index) => {
      // The factories of a project share one module, so their names must differ.
      const distinct = text.replace(/Choice\d+/g, `$&Of${index}`);
      fs.writeFileSync(join(this.sources, `interpreter${index}.ts`), withImports(distinct));
      return `import { Interpreter as Interpreter${index} } from "./interpreter${index}";`;
    });
    const jobs = trials.map(
      ({ seed, rivals }, index) =>
        `{ language: Interpreter${index}, seed: ${seed}, rivals: ${JSON.stringify(rivals)} },`,
    );
    const main = [
      'import "./generated";',
      'import { printVerdicts } from "./kit/compare";',
      ...imports,
      `printVerdicts([${jobs.join("\n")}]);`,
    ];
    fs.writeFileSync(join(this.sources, "main.ts"), main.join("\n"));
  }
}
