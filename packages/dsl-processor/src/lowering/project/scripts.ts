import { ts } from "ts-morph";
import type { SourceProgram } from "../source/program";

/**
 * The files that the generated one must not import on a mere chance that node code uses them:
 * a main program, a test, and whatever imports one. `nodeFiles`, with their imports, load anyway.
 * In a project with a language, they are all files that the language does not load: its tools may
 * import Node.js modules, which would keep it out of browsers.
 */
export function findScripts(
  source: SourceProgram,
  nodeFiles: readonly ts.SourceFile[],
): ReadonlySet<ts.SourceFile> {
  const imports = new Map(source.files.map((file) => [file, importsOf(source, file)]));
  const importers = new Map(source.files.map((file) => [file, [] as ts.SourceFile[]]));
  for (const [file, imported] of imports)
    for (const each of imported) importers.get(each)!.push(file);
  const loaded = closure(nodeFiles, imports);
  const acting = source.files.filter((file) => !loaded.has(file) && file.statements.some(isAction));
  const scripts = closure(acting, importers);
  const languages = source.files.filter((file) => declaresLanguage(source, file));
  if (languages.length === 0) return scripts;
  const entries = languages.flatMap((file) => importers.get(file)!).filter(reexports);
  const used = closure([...nodeFiles, ...languages, ...entries], imports);
  return new Set(source.files.filter((file) => scripts.has(file) || !used.has(file)));
}

function declaresLanguage(source: SourceProgram, { statements }: ts.SourceFile): boolean {
  return statements.some(
    (each) => ts.isClassDeclaration(each) && source.extendsFrameworkClass(each, "Language"),
  );
}

function reexports({ statements }: ts.SourceFile): boolean {
  return statements.some((each) => ts.isExportDeclaration(each) && each.moduleSpecifier);
}

function isAction(statement: ts.Statement): boolean {
  return (
    ts.isExpressionStatement(statement) ||
    ts.isIfStatement(statement) ||
    ts.isTryStatement(statement) ||
    ts.isSwitchStatement(statement) ||
    ts.isIterationStatement(statement, true)
  );
}

function importsOf(source: SourceProgram, file: ts.SourceFile): ts.SourceFile[] {
  return file.statements.flatMap((statement) => {
    const isImport = ts.isImportDeclaration(statement);
    if (!isImport && !ts.isExportDeclaration(statement)) return [];
    const isTypeOnly = isImport ? statement.importClause?.isTypeOnly : statement.isTypeOnly;
    const { moduleSpecifier } = statement;
    const module = moduleSpecifier && !isTypeOnly && source.declarationOf(moduleSpecifier);
    return module && ts.isSourceFile(module) && source.isOwn(module) ? [module] : [];
  });
}

function closure<T>(start: readonly T[], edges: ReadonlyMap<T, readonly T[]>): Set<T> {
  const found = new Set(start);
  for (const each of found) for (const next of edges.get(each)!) found.add(next);
  return found;
}
