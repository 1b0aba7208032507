import { ts } from "ts-morph";
import {
  forEachValueNode,
  isFunctionNode,
  isReference,
  plainName,
  wrapped,
} from "../source/syntax";
import type { FunctionNode } from "../source/syntax";

/** What one walk over all of the project's syntax finds. It asks the checker nothing. */
export class Survey {
  readonly classes: ts.ClassLikeDeclaration[] = [];
  /** Functions that are not methods, and not inside another function. */
  readonly freeFunctions: FunctionNode[] = [];
  readonly lambdas: ts.ArrowFunction[] = [];
  readonly namespaceImports: ts.NamespaceImport[];
  readonly accessorNames = new Set<string>();
  /** The names that are used as values, other than to call them. */
  readonly passedNames = new Set<string>();
  /** Those of them that are used whole, not just for a property. */
  readonly wholeNames = new Set<string>();
  /** Parameters, variables and fields. */
  readonly holders: ts.NamedDeclaration[] = [];

  constructor(files: readonly ts.SourceFile[]) {
    this.namespaceImports = files
      .flatMap(({ statements }) => statements.filter(ts.isImportDeclaration))
      .flatMap(({ importClause }) => importClause?.namedBindings ?? [])
      .filter(ts.isNamespaceImport);
    for (const file of files) forEachValueNode(file, (node) => this.visit(node));
  }

  private visit(node: ts.Node): void {
    if (ts.isIdentifier(node)) {
      const use = wrapped(node);
      const isCallee = ts.isCallExpression(use.parent) && use.parent.expression === use;
      if (!isReference(node) || isCallee) return;
      this.passedNames.add(node.text);
      if (!ts.isPropertyAccessExpression(use.parent)) this.wholeNames.add(node.text);
    } else if (ts.isClassLike(node)) {
      this.classes.push(node);
    } else if (ts.isAccessor(node)) {
      this.accessorNames.add(plainName(node.name) ?? "");
    } else if (isFunctionNode(node)) {
      if (ts.isArrowFunction(node)) this.lambdas.push(node);
      const isFree = ts.isFunctionDeclaration(node) || ts.isExpression(node);
      const isNested = ts.findAncestor(
        node.parent,
        (it) => isFunctionNode(it) || ts.isClassLike(it),
      );
      if (isFree && !isNested) this.freeFunctions.push(node);
    } else if (
      ts.isParameter(node) ||
      ts.isVariableDeclaration(node) ||
      ts.isBindingElement(node) ||
      ts.isPropertyDeclaration(node)
    ) {
      this.holders.push(node);
    }
  }
}
