import * as path from "node:path";
import * as chokidar from "chokidar";
import { type GenerateOptions, type GenerateResult, Generator } from "./generator";
import { normalizePath } from "./project/config";

/** A checkout or a rename changes many files, one after another. */
const SETTLE_MS = 20;

export interface Watcher {
  close(): Promise<void>;
}

/** Generates at once, and again whenever a source or a tsconfig changes. */
export function watch(
  options: GenerateOptions,
  onResult: (result: GenerateResult) => void,
): Watcher {
  const generator = new Generator(options);
  const folder = path.dirname(generator.configFile);
  let timer: NodeJS.Timeout | undefined;
  const schedule = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => onResult(generator.run()), SETTLE_MS);
  };
  const watcher = chokidar.watch(folder, {
    ignored: (file) => /(^|[\\/])(node_modules|\.git)$/.test(path.relative(folder, file)),
    ignoreInitial: true,
  });
  // The first run waits for the watcher, so that no change can fall between the two.
  watcher.on("ready", schedule).on("all", (_event, file) => {
    if (generator.dependsOn(normalizePath(file))) schedule();
  });
  return {
    close() {
      clearTimeout(timer);
      return watcher.close();
    },
  };
}
