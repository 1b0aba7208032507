/** A Vite plug-in, also for Vitest, that generates before a build and after each edit. */
import * as path from "node:path";
import { ts } from "ts-morph";
import { formatDiagnostics } from "../diagnostics/diagnostic";
import { type GenerateOptions, Generator } from "../generator";
import { normalizePath } from "../project/config";

/** The part of Vite's interface that is used, so that Vite need not be installed. */
export interface VitePlugin {
  name: string;
  enforce: "pre";
  configResolved(config: { root: string }): void;
  buildStart(): void;
  transform(text: string, id: string): Transformed | undefined;
  handleHotUpdate(update: { file: string }): void;
}

interface Transformed {
  code: string;
  map: string | null;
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
    transform(text, id) {
      const code = generator.textToBundle(id);
      if (code !== undefined) return { code, map: null };
      const options = generator.optionsFor(id);
      const hasDecorators = options && !options.experimentalDecorators && /@\p{L}/u.test(text);
      return hasDecorators ? compileDecorators(text, id, options) : undefined;
    },
    // Vite shows an error of this hook in the page, and then holds the update back.
    handleHotUpdate({ file }) {
      if (generator.dependsOn(normalizePath(file))) run();
    },
  };
}

/** No engine runs standard decorators yet, and Vite 8 passes them on whatever its target is. */
function compileDecorators(
  text: string,
  fileName: string,
  options: ts.CompilerOptions,
): Transformed {
  const {
    useDefineForClassFields,
    verbatimModuleSyntax,
    target = ts.ScriptTarget.ES2022,
  } = options;
  const { outputText, sourceMapText } = ts.transpileModule(text, {
    fileName,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      useDefineForClassFields: useDefineForClassFields ?? target >= ts.ScriptTarget.ES2022,
      verbatimModuleSyntax,
      sourceMap: true,
    },
  });
  return { code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""), map: sourceMapText ?? null };
}
