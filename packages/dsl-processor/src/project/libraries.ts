/**
 * Lets a node inherit specializations from an installed package.
 *
 * Declaration files keep neither decorators nor defaults. So a project that emits declarations also
 * generates `library.gen.ts`, whose one interface holds the text of its decorated files. When we
 * meet such a package, we read that text in the place of the matching declaration files.
 */
import { posix as path } from "node:path";
import { ts } from "ts-morph";
import { GENERATED_MARK } from "../generate/scope";
import { readText } from "./config";
import { GENERATED_FOLDER, type Layout, LIBRARY_FILE } from "./layout";

export function generateLibraryFile(layout: Layout, decorated: readonly ts.SourceFile[]): string {
  const members = decorated.map(({ fileName, text }) => {
    const declarationFile = layout.relativeToRoot(fileName).replace(/\.([cm]?)tsx?$/, ".d.$1ts");
    return `  ${JSON.stringify(declarationFile)}: ${JSON.stringify(text.replace(/\r\n/g, "\n"))};`;
  });
  const comment = "// For the generator of a project that extends this one's nodes.";
  return [GENERATED_MARK, comment, "export interface Sources {", ...members, "}", ""].join("\n");
}

/** The sources that stand in for a program's declaration files, by the paths of those. */
export function findLibrarySources(program: ts.Program): Map<string, string> {
  const sources = new Map<string, string>();
  const visited = new Set<string>();
  for (const file of program.getSourceFiles()) {
    if (!file.isDeclarationFile || program.isSourceFileDefaultLibrary(file)) continue;
    for (let root = path.dirname(file.fileName); !visited.has(root); root = path.dirname(root)) {
      visited.add(root);
      for (const [name, text] of readLibraryFile(
        `${root}/${GENERATED_FOLDER}/${LIBRARY_FILE}.d.ts`,
      )) {
        // Without the last statement, a declaration file exports even what is not marked so.
        sources.set(`${root}/${name}`, `${text}\nexport {};\n`);
      }
    }
  }
  return sources;
}

function readLibraryFile(file: string): [name: string, text: string][] {
  const text = readText(file);
  if (text === undefined) return [];
  const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const members = statements.find(ts.isInterfaceDeclaration)?.members ?? [];
  return [...members].filter(ts.isPropertySignature).map(({ name, type }) => {
    const { literal } = type as ts.LiteralTypeNode;
    return [(name as ts.StringLiteral).text, (literal as ts.StringLiteral).text];
  });
}
