import { posix as path } from "node:path";
import { hashText } from "perigord/dsl/support";
import { VERSION } from "perigord/runtime/internal";
import { DSL_SUPPORT } from "../model/code";
import type { Layout } from "../project/layout";
import { writeModule } from "./scope";

/** The stamp's export, which the IR calls before its first use. */
export const STAMP_EXPORT = "verifySources";

/** `hashes` has those of the sources and of the libraries' files, by absolute path. */
export function generateStamp(layout: Layout, hashes: ReadonlyMap<string, string>): string {
  const relative = (file: string): string => JSON.stringify(path.relative(layout.generated, file));
  const ways = layout.compiledFolders().map((folder) => path.relative(folder, layout.generated));
  const inProject = path.relative(path.dirname(layout.config.file), layout.generated);
  const comment = "What the generated code was made from. If that has changed, it refuses to load.";
  return writeModule(layout.specifiersFrom(layout.stampFile), comment, (writer, scope) => {
    const writeHashes = (name: string, isSource: boolean): void => {
      const entries = [...hashes]
        .filter(([file]) => layout.isSource(file) === isSource)
        .map(([file, hash]) => `${relative(file)}: "${hash}"`);
      writer.line(
        entries.length === 0 ? `${name}: {},` : writer.list(`${name}: { `, entries.sort(), " },"),
      );
    };
    writer.line();
    const verifyStamp = scope.importValue(DSL_SUPPORT, "verifyStamp");
    writer.line(`export const ${STAMP_EXPORT}: () => boolean = ${verifyStamp}({`);
    writer.depth++;
    writer.line(`version: "${VERSION}",`);
    writer.line(`id: "${hashText([...hashes.values()].sort().join())}",`);
    writer.line(`generatedInProject: ${JSON.stringify(inProject)},`);
    writer.line(
      `generatedFolders: [${[".", ...ways].map((way) => JSON.stringify(way)).join(", ")}],`,
    );
    writer.line(`project: ${relative(layout.config.file)},`);
    writeHashes("sources", true);
    writeHashes("libraries", false);
    writer.depth--;
    writer.line("});");
  });
}
