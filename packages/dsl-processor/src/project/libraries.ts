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

export interface Library {
  /** The declarations of its `library.gen.ts`. */
  readonly file: string;
  /** The sources that stand in for its declaration files, by the paths of those. */
  readonly sources: ReadonlyMap<string, string>;
}

export function findLibraries(program: ts.Program): Library[] {
  const folders = new Set<string>();
  for (const file of program.getSourceFiles()) {
    if (!file.isDeclarationFile || program.isSourceFileDefaultLibrary(file)) continue;
    let folder = path.dirname(file.fileName);
    for (; !folders.has(folder); folder = path.dirname(folder)) folders.add(folder);
  }
  return [...folders].sort().flatMap((folder) => readLibrary(folder) ?? []);
}

function readLibrary(root: string): Library | undefined {
  const file = `${root}/${GENERATED_FOLDER}/${LIBRARY_FILE}.d.ts`;
  const text = readText(file);
  if (text === undefined) return undefined;
  const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const sources = new Map<string, string>();
  for (const member of statements.find(ts.isInterfaceDeclaration)?.members ?? []) {
    const { name, type } = member as ts.PropertySignature;
    const source = (type as ts.LiteralTypeNode).literal as ts.StringLiteral;
    // Without the last statement, a declaration file exports even what is not marked so.
    sources.set(`${root}/${(name as ts.StringLiteral).text}`, `${source.text}\nexport {};\n`);
  }
  return { file, sources };
}
