/** Small questions about declarations. Reading uses compiler nodes: ts-morph's wrappers are slow. */
import { Source, type SourceSection } from "perigord/runtime/internal";
import { ts } from "ts-morph";

const sources = new WeakMap<ts.SourceFile, Source>();

export function sourceOf(file: ts.SourceFile): Source {
  if (!sources.has(file)) sources.set(file, new Source(file.fileName, file.text));
  return sources.get(file)!;
}

/** Where a node is; for a declaration, where its name is. */
export function locate(node: ts.Node): SourceSection {
  const isNamed = ts.isClassLike(node) || ts.isClassElement(node) || ts.isParameter(node);
  const shown = (isNamed ? node.name : undefined) ?? node;
  return sourceOf(shown.getSourceFile()).section(shown.getStart(), shown.end);
}

export function resolveAlias(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : checker.getExportSymbolOfSymbol(symbol);
}

export function symbolAt(checker: ts.TypeChecker, node: ts.Node): ts.Symbol | undefined {
  const symbol = checker.getSymbolAtLocation(node);
  return symbol && resolveAlias(checker, symbol);
}

export function hasModifier(node: ts.Declaration | undefined, flag: ts.ModifierFlags): boolean {
  return node !== undefined && (ts.getCombinedModifierFlags(node) & flag) !== 0;
}

export function isPrivate(node: ts.Declaration | undefined): boolean {
  const name = node && ts.getNameOfDeclaration(node);
  return hasModifier(node, ts.ModifierFlags.Private) || (!!name && ts.isPrivateIdentifier(name));
}

export function skipParentheses(expression: ts.Expression): ts.Expression {
  return ts.isParenthesizedExpression(expression)
    ? skipParentheses(expression.expression)
    : expression;
}

export function isInside(node: ts.Node, container: ts.Node): boolean {
  return ts.findAncestor(node, (ancestor) => ancestor === container) !== undefined;
}

export function forEachDescendant(node: ts.Node, visit: (node: ts.Node) => void): void {
  visit(node);
  node.forEachChild((child) => forEachDescendant(child, visit));
}

/** The module specifiers of a file's `import` and `export … from` statements. */
export function moduleSpecifiersOf(file: ts.SourceFile): ts.StringLiteral[] {
  return file.statements
    .filter((statement) => ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement))
    .map((statement) => statement.moduleSpecifier)
    .filter((specifier) => specifier !== undefined && ts.isStringLiteral(specifier));
}

export const HIDDEN_FROM_OTHERS = ts.ModifierFlags.NonPublicAccessibilityModifier;
