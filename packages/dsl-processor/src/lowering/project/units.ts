/** Lowers one function of the project at a time. */
import { posix } from "node:path";
import { FRAMEWORK_FOLDER, type IrFunction, Link, type Opaque } from "perigord/ir";
import { ts } from "ts-morph";
import { lowerConstructor, lowerFieldLambda, lowerFunction } from "../constructs/functions";
import { Constants } from "../source/constants";
import type { DeclaredTypes } from "../source/declared-types";
import type { SourceProgram } from "../source/program";
import { holderOf, plainName, Unsupported } from "../source/syntax";
import { type Bindings, Names } from "./bindings";
import { fieldOf } from "./lambdas";
import { type ProjectScope, References, type UnitNode } from "./references";

export interface Lowered {
  readonly ir: IrFunction;
  readonly references: References;
}

export interface Failure extends Opaque {
  /** What is to blame, if the author can do something about it. */
  readonly culprit?: ts.Node;
}

export function unitName(node: UnitNode): string {
  const field = fieldOf(node);
  if (field) return `${unitName(field.parent).slice("new ".length)}.${plainName(field.name)}`;
  const name = plainName(holderOf(node).name) ?? "default";
  if (ts.isClassLike(node)) return `new ${name}`;
  return ts.isClassLike(node.parent)
    ? `${unitName(node.parent).slice("new ".length)}.${name}`
    : name;
}

export class Units implements ProjectScope {
  readonly constants: Constants;
  readonly innerNames = new Names();
  private readonly attempts = new Map<UnitNode, Lowered | Failure>();
  private readonly files = new Map<string, string>();
  private readonly carriedLinks = new Map<UnitNode, Link>();

  constructor(
    readonly source: SourceProgram,
    readonly types: DeclaredTypes,
    readonly bindings: Bindings,
    /** File names in IR are relative to this folder. */
    private readonly rootFolder: string,
  ) {
    this.constants = new Constants(source);
  }

  fileOf(node: ts.Node): string {
    const { fileName } = node.getSourceFile();
    if (!this.files.has(fileName))
      this.files.set(
        fileName,
        (this.source.isFramework ? FRAMEWORK_FOLDER : "") +
          posix.relative(this.rootFolder, fileName),
      );
    return this.files.get(fileName)!;
  }

  /** A function has IR only if all the unexported functions that it leads to have it too. */
  outcomeOf(node: UnitNode): Lowered | Failure {
    const outcome = this.attempt(node);
    if (!("ir" in outcome)) return outcome;
    const carried = new Map(outcome.references.carried);
    for (const [callee, use] of carried) {
      const inner = this.attempt(callee);
      if (!("ir" in inner)) {
        const reason = `${unitName(callee)} is not exported, and has no IR (${inner.reason}): export it`;
        return blame(new Unsupported(use, reason));
      }
      for (const next of inner.references.carried.keys()) {
        if (!carried.has(next)) carried.set(next, use);
      }
    }
    return outcome;
  }

  carriedLink(node: UnitNode): Link {
    if (!this.carriedLinks.has(node)) {
      this.carriedLinks.set(node, new Link("function", this.innerNames.unique(unitName(node))));
    }
    return this.carriedLinks.get(node)!;
  }

  isNeverInline(node: UnitNode): boolean {
    const { source } = this;
    if (source.isMarked(node, "NeverInline") || source.isMarked(node, "Leaf")) return true;
    if (this.isSuspendable(node)) return false;
    const isCovered = ts.isClassLike(node.parent) && source.isMarked(node.parent, "NeverInline");
    return isCovered && !source.isMarked(node, "Inline");
  }

  isSuspendable(node: UnitNode): boolean {
    return this.source.isMarked(node, "Suspendable");
  }

  private attempt(node: UnitNode): Lowered | Failure {
    if (!this.attempts.has(node)) this.attempts.set(node, this.lower(node));
    return this.attempts.get(node)!;
  }

  private lower(node: UnitNode): Lowered | Failure {
    const { source } = this;
    if (this.isNeverInline(node)) {
      const isLeaf = source.isMarked(node, "Leaf");
      const reason = `it is marked @${isLeaf ? "Leaf" : "NeverInline"}`;
      return {
        reason,
        deliberate: true,
        isLeaf,
        gives: isLeaf && ts.isFunctionLike(node) ? this.types.primitiveResultOf(node) : undefined,
      };
    }
    if (ts.isClassLike(node) && [...source.ancestorsOf(node)].some((it) => source.isBuiltIn(it))) {
      return { reason: "it extends a built-in class", deliberate: false };
    }
    try {
      const owner = ts.isClassLike(node) ? node : node.parent;
      if (ts.isClassLike(owner) && this.bindings.ofDeclaration(owner) === undefined) {
        const name = plainName(holderOf(owner).name) ?? "its class";
        throw new Unsupported(node.name ?? node, `${name} is not exported: export it`);
      }
      const decorator = source.foreignDecorator(node);
      if (decorator) throw new Unsupported(decorator, `${decorator.getText()} may replace it`);
      const references = new References(this, this.fileOf(node));
      const name = unitName(node);
      if (ts.isClassLike(node)) return { ir: lowerConstructor(node, name, references), references };
      const field = fieldOf(node);
      const ir = field
        ? lowerFieldLambda(node, field.parent, name, references)
        : lowerFunction(node, name, references);
      return { ir, references };
    } catch (error) {
      if (error instanceof Unsupported)
        return { ...blame(error), deliberate: this.isSuspendable(node) };
      throw error;
    }
  }
}

function blame({ node, message }: Unsupported): Failure {
  return { reason: message, deliberate: false, culprit: node };
}
