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
import {
  enclosingFunction,
  forEachValueNode,
  isFunctionNode,
  isReference,
  isWrapper,
  isWritten,
  Unsupported,
} from "./syntax";

/** Lowering is recursive, and this is the first walk over a function. */
const MAX_DEPTH = 500;

export class Variable {
  /** Where it is assigned, other than by the declaration of a `let`, `const` or parameter. */
  readonly writes: ts.Identifier[] = [];
  readonly uses: ts.Identifier[] = [];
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
  private readonly scopes = new Map<ts.Node, Map<string, Variable>>();

  constructor(roots: readonly ts.Node[]) {
    const references: ts.Identifier[] = [];
    for (const root of roots) {
      forEachValueNode(root, (node, depth) => {
        if (depth > MAX_DEPTH) {
          throw new Unsupported(root, `its syntax nests more than ${MAX_DEPTH} deep: split it up`);
        }
        if (!ts.isIdentifier(node)) return;
        if (isReference(node)) references.push(node);
        else if (node.parent !== root && declaresVariable(node)) this.declare(node);
      });
    }
    const captures: [Variable, ts.Identifier][] = [];
    for (const reference of references) {
      const variable = this.of(reference);
      if (variable === undefined) continue;
      variable.uses.push(reference);
      if (isWritten(reference)) variable.writes.push(reference);
      if (enclosingFunction(reference) !== variable.owner) captures.push([variable, reference]);
    }
    for (const [variable, reference] of captures) noteCapture(variable, reference);
    for (const [variable, reference] of captures) this.refuseEarlyUse(variable, reference);
  }

  /** The local variable that an identifier declares or refers to. */
  of(identifier: ts.Identifier): Variable | undefined {
    const { text, parent } = identifier;
    // The name of a function is outside the scope of its parameters.
    const start = ts.isFunctionDeclaration(parent) ? parent.parent : parent;
    for (let node: ts.Node | undefined = start; node !== undefined; node = node.parent) {
      const variable = this.scopes.get(node)?.get(text);
      if (variable !== undefined) return variable;
      if (ts.isFunctionExpression(node) && node.name?.text === text) break;
    }
    return undefined;
  }

  declaredIn(scope: ts.Node): Iterable<Variable> {
    return this.scopes.get(scope)?.values() ?? [];
  }

  /** A cell holds `undefined` before its `let` or `const` has run, where JavaScript would throw. */
  private refuseEarlyUse(variable: Variable, reference: ts.Identifier): void {
    const { declaration, owner, isHoisted } = variable;
    if (!isHoisted || !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.BlockScoped)) return;
    // A closure in a variable can run only where that variable is used.
    const uses = new Set([reference]);
    for (const use of uses) {
      const closure = closureAround(use, owner);
      const holder = closure && this.holderOf(closure);
      for (const next of holder?.uses ?? []) uses.add(next);
      if (holder !== undefined || (closure ?? use).pos >= declaration.end) continue;
      const reason = `a closure may use ${reference.text} before its declaration has run`;
      throw new Unsupported(reference, `${reason}: declare it earlier`);
    }
  }

  /** The variable that a closure is declared as, or whose literal it is a part of. */
  private holderOf(closure: ts.Node): Variable | undefined {
    const isInert = (node: ts.Node): boolean =>
      node === closure ||
      isWrapper(node) ||
      ts.isPropertyAssignment(node) ||
      ts.isObjectLiteralExpression(node) ||
      ts.isArrayLiteralExpression(node);
    const holder = ts.isFunctionDeclaration(closure)
      ? closure
      : ts.findAncestor(closure, (node) => !isInert(node))!;
    const isVariable = ts.isFunctionDeclaration(holder) || ts.isVariableDeclaration(holder);
    const name = isVariable ? holder.name : undefined;
    return name && ts.isIdentifier(name) ? this.of(name) : undefined;
  }

  private declare(name: ts.Identifier): void {
    const declaration = name.parent as ts.Declaration;
    const owner = enclosingFunction(declaration);
    const { parent } = ts.isBindingElement(declaration)
      ? ts.walkUpBindingElementsAndPatterns(declaration)
      : declaration;
    const isVar =
      ts.isVariableDeclarationList(parent) && !(parent.flags & ts.NodeFlags.BlockScoped);
    const scope = isVar ? (owner?.body ?? parent) : ts.findAncestor(parent, isScope)!;
    if (!this.scopes.has(scope)) this.scopes.set(scope, new Map());
    const siblings = this.scopes.get(scope)!;
    // A `var` may repeat a parameter, or another `var`.
    const parameter = isVar ? this.scopes.get(owner!)?.get(name.text) : undefined;
    let variable = parameter ?? siblings.get(name.text);
    if (variable === undefined) {
      siblings.set(name.text, (variable = new Variable(declaration, scope, owner)));
      variable.isHoisted = isVar;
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

/** The outermost function around a node that is inside `owner`. */
function closureAround(node: ts.Node, owner: ts.Node | undefined): ts.Node | undefined {
  return ts.findAncestor(node, (each) => isFunctionNode(each) && enclosingFunction(each) === owner);
}

function noteCapture(variable: Variable, reference: ts.Identifier): void {
  const { declaration, scope, owner } = variable;
  const closure = closureAround(reference, owner);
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
