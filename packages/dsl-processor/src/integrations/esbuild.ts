/** An esbuild plug-in that generates at the start of each build. */
import * as path from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic";
import { type GenerateOptions, Generator } from "../generator";
import { normalizePath } from "../project/config";

/** The part of esbuild's interface that is used, so that esbuild need not be installed. */
interface PluginBuild {
  readonly initialOptions: { absWorkingDir?: string; tsconfig?: string };
  onStart(callback: () => { errors: Message[] }): void;
  onLoad(
    options: { filter: RegExp },
    callback: (file: { path: string }) => { contents: string; loader: "ts" } | undefined,
  ): void;
}

interface Message {
  text: string;
  location: { file: string; line: number; column: number; lineText: string };
  notes: { text: string }[];
}

export interface EsbuildPlugin {
  name: string;
  setup(build: PluginBuild): void;
}

/** By default the project is esbuild's `tsconfig`, or else its working folder. */
export function perigord(options: Pick<GenerateOptions, "project"> = {}): EsbuildPlugin {
  return {
    name: "perigord",
    setup(build) {
      const { absWorkingDir = ".", tsconfig = "." } = build.initialOptions;
      const generator = new Generator({
        project: path.resolve(absWorkingDir, options.project ?? tsconfig),
      });
      build.onStart(() => ({ errors: generator.run().diagnostics.map(toMessage) }));
      build.onLoad({ filter: /ir\.gen\.ts$/ }, (file) => {
        const contents = generator.textToBundle(normalizePath(file.path));
        return contents === undefined ? undefined : { contents, loader: "ts" };
      });
    },
  };
}

function toMessage({ code, message, fix, file, line, column, lineText }: Diagnostic): Message {
  // esbuild counts columns in bytes, from 0.
  const offset = Buffer.byteLength(lineText.slice(0, column - 1));
  return {
    text: `${code}: ${message}`,
    location: { file, line, column: offset, lineText },
    notes: [{ text: `Fix: ${fix}` }],
  };
}
