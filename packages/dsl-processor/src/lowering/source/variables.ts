/**
 * Decides where the local variables of a function, and of the closures in it, live.
 *
 * A closure copies the values that it captures. That is right unless a write can follow the
 * capture; then the variable lives in a cell, and the closure copies the reference to that.
 *
 *     let a = 1; a++; use(() => a);      by value
 *     let b = 1; use(() => b); b++;      in a cell
 *     const c = () => c();               in a cell, which exists before its declaration runs
 *
 * Control moves forward through the text except in loops, so "can follow" compares positions, with
 * each write moved to the end of the loops that repeat it for the same instance of the variable.
 */
import { ts } from "ts-morph";
import type { SourceProgram } from "./program";
import {
  enclosingFunction,
  forEachValueNode,
  isFunctionNode,
  isReference,
  isWritten,
} from "./syntax";

export class Variable {
  /** Where it is assigned, other than by the declaration of a `let`, `const` or parameter. */
  readonly writes: ts.Identifier[] = [];
  isCell = false;
  /** It needs its storage from the start of its scope. */
  isHoisted = false;

  constructor(
    readonly declaration: ts.Declaration,
    readonly scope: ts.Node,
    /** The function that declares it. */
    readonly owner: ts.Node | undefined,
  ) {}
}

export class Variables {
  private readonly byDeclaration = new Map<ts.Declaration, Variable>();
  private readonly byScope = new Map<ts.Node, Variable[]>();
  private readonly names = new Set<string>();

  constructor(
    private readonly source: SourceProgram,
    roots: readonly ts.Node[],
  ) {
    const references: ts.Identifier[] = [];
    for (const root of roots) {
      forEachValueNode(root, (node) => {
        if (!ts.isIdentifier(node)) return;
        if (isReference(node)) references.push(node);
        else if (node.parent !== root && declaresVariable(node)) this.declare(node);
      });
    }
    const captures: [Variable, ts.Identifier][] = [];
    for (const reference of references) {
      const variable = this.of(reference);
      if (variable === undefined) continue;
      if (isWritten(reference)) variable.writes.push(reference);
      if (enclosingFunction(reference) !== variable.owner) captures.push([variable, reference]);
    }
    for (const [variable, reference] of captures) noteCapture(variable, reference);
  }

  /** The local variable that an identifier declares or refers to. */
  of(identifier: ts.Identifier): Variable | undefined {
    if (!this.names.has(identifier.text)) return undefined;
    const declaration = this.source.declarationOf(identifier);
    return declaration && this.byDeclaration.get(declaration);
  }

  declaredIn(scope: ts.Node): readonly Variable[] {
    return this.byScope.get(scope) ?? [];
  }

  private declare(name: ts.Identifier): void {
    const declaration = name.parent as ts.Declaration;
    const owner = enclosingFunction(declaration);
    const root = ts.isBindingElement(declaration)
      ? ts.walkUpBindingElementsAndPatterns(declaration)
      : declaration;
    const isVar =
      ts.isVariableDeclarationList(root.parent) && !(root.parent.flags & ts.NodeFlags.BlockScoped);
    let variable = isVar ? this.of(name) : undefined;
    if (variable === undefined) {
      const scope = isVar ? owner! : ts.findAncestor(root.parent, isScope)!;
      variable = new Variable(declaration, scope, owner);
      variable.isHoisted = isVar;
      this.names.add(name.text);
      this.byDeclaration.set(declaration, variable);
      if (!this.byScope.has(scope)) this.byScope.set(scope, []);
      this.byScope.get(scope)!.push(variable);
    }
    if (isVar) variable.writes.push(name);
  }
}

function declaresVariable(name: ts.Identifier): boolean {
  const { parent } = name;
  const isDeclaration =
    ts.isVariableDeclaration(parent) ||
    ts.isParameter(parent) ||
    ts.isBindingElement(parent) ||
    (ts.isFunctionDeclaration(parent) && parent.body !== undefined);
  return isDeclaration && parent.name === name;
}

function isScope(node: ts.Node): boolean {
  return (
    ts.isBlock(node) ||
    ts.isCaseBlock(node) ||
    ts.isCatchClause(node) ||
    ts.isIterationStatement(node, false) ||
    ts.isFunctionLike(node) ||
    ts.isSourceFile(node)
  );
}

function noteCapture(variable: Variable, reference: ts.Identifier): void {
  const { declaration, scope, owner } = variable;
  const closure = ts.findAncestor(
    reference,
    (node) => isFunctionNode(node) && enclosingFunction(node) === owner,
  );
  if (closure === undefined) return;
  const capturedAt = ts.isFunctionDeclaration(closure) ? hoistedTo(closure) : closure.pos;
  const readyAt = ts.isFunctionDeclaration(declaration)
    ? hoistedTo(declaration) + 1
    : declaration.end;
  const canFollow = (write: ts.Identifier): boolean => {
    if (enclosingFunction(write) !== owner) return true;
    // Each iteration of a `for` has its own variables, and the incrementor writes the next one's.
    const isNextIteration =
      ts.isForStatement(scope) &&
      contains(scope.incrementor, write) &&
      contains(scope.statement, closure);
    return !isNextIteration && completedAt(write, scope) > capturedAt;
  };
  variable.isHoisted ||= readyAt > capturedAt;
  variable.isCell ||= readyAt > capturedAt || variable.writes.some(canFollow);
}

/** A function declaration takes effect at the start of its block. */
function hoistedTo(declaration: ts.FunctionDeclaration): number {
  return ts.findAncestor(declaration.parent, isScope)!.pos;
}

function completedAt(write: ts.Node, scope: ts.Node): number {
  let end: number | undefined;
  for (let node = write; node !== scope; node = node.parent) {
    if (ts.isIterationStatement(node, false)) end = node.end;
    else if (ts.isStatement(node)) end ??= node.end;
  }
  return end ?? scope.end;
}

function contains(outer: ts.Node | undefined, inner: ts.Node): boolean {
  return outer !== undefined && outer.pos <= inner.pos && inner.end <= outer.end;
}
