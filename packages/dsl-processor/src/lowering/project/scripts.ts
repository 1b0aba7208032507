import { ts } from "ts-morph";
import type { SourceProgram } from "../source/program";

/**
 * The files that the generated one must not import on a mere chance that node code uses them:
 * a main program, a test, and whatever imports one. `nodeFiles`, with their imports, load anyway.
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
  return closure(acting, importers);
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
