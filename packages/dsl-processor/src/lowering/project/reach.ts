/**
 * Lowers what node code can reach, and nothing else, so that a parser costs nothing.
 *
 * The roots are the methods of `Node` subclasses. A function reaches the functions that it names,
 * the constructors that it runs, and for each property that it uses the declared member and all
 * that override it. A property of an interface, or of an untyped value, reaches every member of
 * that name.
 */
import { ts } from "ts-morph";
import {
  type FieldNode,
  fieldsOf,
  type FunctionNode,
  hasModifier,
  holderOf,
  isConst,
  isFunctionNode,
  isStatic,
  plainName,
} from "../source/syntax";
import { fieldOf, isClosed, mayReachNode } from "./lambdas";
import type { MemberUse, UnitNode } from "./references";
import { findScripts } from "./scripts";
import type { Survey } from "./survey";
import type { Failure, Lowered, Units } from "./units";

interface Member {
  readonly owner: ts.ClassLikeDeclaration;
  readonly node: FunctionNode | FieldNode;
}

/** Methods and accessors that have a body and a plain name. */
export function methodsOf(owner: ts.ClassLikeDeclaration): FunctionNode[] {
  const members: readonly ts.Node[] = owner.members;
  return members.filter(isFunctionNode).filter(({ name }) => /^\S+$/.test(plainName(name) ?? ""));
}

export class Reach {
  readonly outcomes = new Map<UnitNode, Lowered | Failure>();
  /** The classes of which the compiler needs to know the fields, or some code. */
  readonly classes = new Set<ts.ClassLikeDeclaration>();
  /** The unexported functions that travel as IR. */
  readonly carried = new Set<UnitNode>();
  /** Those that are known by their field or by their text. */
  readonly lambdas = new Set<UnitNode>();
  private readonly nodes: ReadonlySet<ts.ClassLikeDeclaration>;
  private readonly scripts: ReadonlySet<ts.SourceFile>;
  private readonly unreached = new Map<string, Set<Member>>();
  private readonly pending = new Set<UnitNode>();

  constructor(
    private readonly units: Units,
    private readonly survey: Survey,
  ) {
    const { source } = units;
    this.nodes = new Set(survey.classes.filter((it) => source.extendsFrameworkClass(it, "Node")));
    const exported = [...this.nodes].filter((node) => units.bindings.ofDeclaration(node));
    this.scripts = findScripts(
      source,
      exported.map((node) => node.getSourceFile()),
    );
  }

  fromNodes(): void {
    for (const owner of this.survey.classes) {
      const isNode = this.nodes.has(owner);
      if (isNode) this.classes.add(owner);
      else if (this.scripts.has(owner.getSourceFile())) continue;
      for (const node of [...methodsOf(owner), ...fieldsOf(owner)]) {
        const name = plainName(node.name) ?? "";
        if (isNode && !isFunctionNode(node)) continue;
        if (isNode && !isStatic(node) && !hasModifier(node, ts.ModifierFlags.Private)) {
          this.pending.add(node as FunctionNode);
        } else {
          this.unreached.set(name, (this.unreached.get(name) ?? new Set()).add({ owner, node }));
        }
      }
    }
    this.drain();
  }

  /** A function that is used as a value may get into a node's field, as a builtin's code does. */
  fromPassedFunctions(): void {
    const { namespaceImports, passedNames, wholeNames } = this.survey;
    const passedFiles = new Set<ts.Node | undefined>(
      namespaceImports
        .filter(({ name }) => wholeNames.has(name.text))
        .map(
          ({ parent }) =>
            this.units.source.symbolAt(parent.parent.moduleSpecifier)?.valueDeclaration,
        ),
    );
    for (const node of this.exportedFunctions()) {
      const isPassed = passedNames.has(plainName(holderOf(node).name) ?? "");
      if (isPassed || passedFiles.has(node.getSourceFile())) this.pending.add(node);
    }
    this.drain();
  }

  /** Call this after the others, since a field counts only in a class that the compiler knows. */
  fromLambdas(): void {
    const { source, bindings } = this.units;
    for (const lambda of this.survey.lambdas) {
      const owner = fieldOf(lambda)?.parent;
      const isReached = owner
        ? this.classes.has(owner) && bindings.ofDeclaration(owner) !== undefined
        : mayReachNode(lambda, source) && isClosed(lambda, source);
      if (!isReached) continue;
      this.lambdas.add(lambda);
      this.pending.add(lambda);
    }
    this.drain();
  }

  /** The node code of other projects may use all of a library. */
  fromExports(): void {
    for (const node of this.exportedFunctions()) this.pending.add(node);
    for (const owner of this.survey.classes) {
      if (!this.isImportable(owner)) continue;
      this.pending.add(owner);
      for (const method of methodsOf(owner)) {
        if (!hasModifier(method, ts.ModifierFlags.Private)) this.pending.add(method);
      }
    }
    this.drain();
  }

  private exportedFunctions(): FunctionNode[] {
    return this.survey.freeFunctions.filter(
      (node) =>
        (ts.isFunctionDeclaration(node) || isConst(holderOf(node))) && this.isImportable(node),
    );
  }

  private isImportable(node: UnitNode): boolean {
    const isExported = this.units.bindings.ofDeclaration(node) !== undefined;
    return isExported && !this.scripts.has(node.getSourceFile());
  }

  private drain(): void {
    for (const node of this.pending) {
      if (this.outcomes.has(node)) continue;
      const outcome = this.units.outcomeOf(node);
      this.outcomes.set(node, outcome);
      const owner = ts.isClassLike(node) ? node : node.parent;
      if (ts.isClassLike(owner)) this.classes.add(owner);
      if (!("ir" in outcome)) continue;
      const { callees, carried, members } = outcome.references;
      for (const callee of carried.keys()) this.carried.add(callee);
      for (const callee of carried.keys()) this.pending.add(callee);
      // Such a function is off the fast path, and so are the constructors that it runs.
      const isCold = this.units.isSuspendable(node);
      for (const callee of callees)
        if (!isCold || !ts.isClassLike(callee)) this.pending.add(callee);
      for (const use of members) this.reachMembers(use);
    }
    this.pending.clear();
  }

  private reachMembers({ name, declarations }: MemberUse): void {
    const { source } = this.units;
    const candidates = this.unreached.get(name) ?? new Set();
    for (const member of candidates) {
      const mayBeMeant = (declaration: ts.Declaration): boolean => {
        const holder = ts.isParameter(declaration) ? declaration.parent.parent : declaration.parent;
        if (ts.isClassLike(holder)) return source.ancestorsOf(member.owner).has(holder);
        return !ts.isObjectLiteralExpression(holder) && !source.isBuiltIn(declaration);
      };
      if (declarations.length > 0 && !declarations.some(mayBeMeant)) continue;
      candidates.delete(member);
      this.classes.add(member.owner);
      if (isFunctionNode(member.node)) this.pending.add(member.node);
    }
  }
}
