/** A Vite plug-in, also for Vitest, that generates before a build and after each edit. */
import * as path from "node:path";
import { formatDiagnostics } from "../diagnostics/diagnostic";
import { type GenerateOptions, Generator } from "../generator";
import { normalizePath } from "../project/config";

/** The part of Vite's interface that is used, so that Vite need not be installed. */
export interface VitePlugin {
  name: string;
  enforce: "pre";
  configResolved(config: { root: string }): void;
  buildStart(): void;
  handleHotUpdate(update: { file: string }): void;
}

/** By default the project is Vite's `root`. */
export function perigord(options: Pick<GenerateOptions, "project"> = {}): VitePlugin {
  let generator: Generator;
  const run = (): void => {
    const { diagnostics } = generator.run();
    if (diagnostics.length > 0) throw new Error(formatDiagnostics(diagnostics));
  };
  return {
    name: "perigord",
    enforce: "pre",
    configResolved({ root }) {
      generator = new Generator({ project: path.resolve(root, options.project ?? ".") });
    },
    buildStart: run,
    // Vite shows an error of this hook in the page, and then holds the update back.
    handleHotUpdate({ file }) {
      if (generator.dependsOn(normalizePath(file))) run();
    },
  };
}
