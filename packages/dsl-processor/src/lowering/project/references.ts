import { type IrFunction, Link } from "perigord/ir";
import { ts } from "ts-morph";
import { arrayMethodOf } from "../constructs/array-methods";
import type { NameNode, Surroundings } from "../constructs/context";
import type { Constants } from "../source/constants";
import type { DeclaredTypes } from "../source/declared-types";
import type { SourceProgram } from "../source/program";
import {
  definitionOf,
  type FunctionNode,
  hasModifier,
  isConst,
  isStatic,
  Unsupported,
  unwrap,
  wrapped,
} from "../source/syntax";
import type { Binding, Bindings, Names } from "./bindings";

/** A class stands for its constructor. */
export type UnitNode = FunctionNode | ts.ClassLikeDeclaration;

export interface MemberUse {
  readonly name: string;
  readonly declarations: readonly ts.Declaration[];
}

/** What all functions of a project share. */
export interface ProjectScope {
  readonly source: SourceProgram;
  readonly types: DeclaredTypes;
  readonly constants: Constants;
  readonly bindings: Bindings;
  readonly innerNames: Names;
  /** The link to an unexported function, which travels as IR. */
  carriedLink(node: UnitNode): Link;
}

/** What one function, with its closures, takes from the rest of the project. */
export class References implements Surroundings {
  readonly source: SourceProgram;
  readonly types: DeclaredTypes;
  isCold = false;
  /** By the name of their link. */
  readonly closures = new Map<string, IrFunction>();
  /** The unexported functions that it calls, each with its first use. */
  readonly carried = new Map<UnitNode, ts.Node>();
  /** The exported functions and the constructors that compiled code may run. */
  readonly callees = new Set<UnitNode>();
  readonly members: MemberUse[] = [];

  constructor(
    private readonly project: ProjectScope,
    readonly file: string,
  ) {
    this.source = project.source;
    this.types = project.types;
  }

  isQualifiedName(node: ts.PropertyAccessExpression): boolean {
    const { source } = this;
    const holder = node.expression;
    const isName =
      ts.isIdentifier(holder) ||
      (ts.isPropertyAccessExpression(holder) && this.isQualifiedName(holder));
    const symbol = isName ? source.symbolAt(holder) : undefined;
    if (symbol === undefined) return false;
    const { flags, valueDeclaration } = source.resolve(symbol);
    if (valueDeclaration && source.isBuiltIn(valueDeclaration)) {
      return this.project.constants.ofName(node) !== undefined;
    }
    const member =
      flags & (ts.SymbolFlags.ValueModule | ts.SymbolFlags.Enum) && source.declarationOf(node);
    if (!member || ts.isClassElement(member) || ts.isTypeElement(member)) return false;
    return !ts.isEnumMember(member) || this.project.constants.ofName(node) !== undefined;
  }

  constantFor(name: NameNode): unknown {
    const { source, project } = this;
    const known = project.constants.ofName(name);
    if (known !== undefined) return known.value;
    const text = ts.isIdentifier(name) ? name.text : name.name.text;
    const declaration = source.declarationOf(name);
    if (declaration !== undefined && this.isMutable(declaration)) {
      throw new Unsupported(
        name,
        `${text} is a mutable binding: keep it in an exported const object`,
      );
    }
    if (
      declaration &&
      ts.isEnumDeclaration(declaration) &&
      hasModifier(declaration, ts.ModifierFlags.Const)
    ) {
      throw new Unsupported(
        name,
        `the const enum ${text} is used other than as \`${text}.Member\``,
      );
    }
    const isOwn = declaration !== undefined && source.isOwn(declaration);
    const definition = isOwn ? definitionOf(declaration) : undefined;
    const fn = definition && !ts.isClassLike(definition) ? definition : undefined;
    const binding = project.bindings.ofName(name);
    if (binding !== undefined) {
      if (fn !== undefined && !this.isCold) this.callees.add(fn);
      const isVariable = declaration !== undefined && isVariableLike(declaration);
      const mayBeUndefined = isVariable && this.types.mayBeUndefined(name);
      return project.bindings.link(binding, text, mayBeUndefined);
    }
    if (fn !== undefined && ts.isFunctionExpression(declaration!)) {
      throw new Unsupported(name, `the function expression ${text} uses its own name`);
    }
    if (fn === undefined || !this.isOnlyCalled(name)) {
      throw new Unsupported(name, `${text} is not exported: export it`);
    }
    if (!this.carried.has(fn)) this.carried.set(fn, name);
    return project.carriedLink(fn);
  }

  superOf(member: ts.ClassElement, accessor?: { kind: "get" | "set"; name: string }): Link {
    const owner = member.parent as ts.ClassLikeDeclaration;
    const parent = isStatic(member) ? "" : ".prototype";
    if (accessor === undefined) return this.linkAbove(owner, parent, "");
    const lookUp = accessor.kind === "get" ? "__lookupGetter__" : "__lookupSetter__";
    return this.linkAbove(owner, parent, `.${lookUp}(${JSON.stringify(accessor.name)})`);
  }

  superclassOf(owner: ts.ClassLikeDeclaration): Link {
    return this.linkAbove(owner, "", "");
  }

  addClosure(ir: IrFunction): Link {
    const name = this.project.innerNames.unique(ir.name);
    this.closures.set(name, ir);
    return new Link("ir", name);
  }

  useMember(name: string, declarations: readonly ts.Declaration[]): void {
    if (!this.isCold) this.members.push({ name, declarations });
  }

  useConstructor(expression: ts.Expression): void {
    const declaration = this.types.of(unwrap(expression)).getSymbol()?.valueDeclaration;
    if (this.isCold || declaration === undefined || !this.source.isOwn(declaration)) return;
    if (ts.isClassLike(declaration)) this.callees.add(declaration);
  }

  /** Goes through the class itself, so that its superclass need not be exported. */
  private linkAbove(owner: ts.ClassLikeDeclaration, before: string, after: string): Link {
    const { bindings } = this.project;
    const { root, expression } = bindings.ofDeclaration(owner)!;
    const binding: Binding = {
      root,
      expression: `Object.getPrototypeOf(${expression}${before})${after}`,
    };
    return bindings.link(binding, `${expression}${before}_super`);
  }

  /** Hosts declare their globals with `var`. Those that hold objects are taken for constants. */
  private isMutable(declaration: ts.Declaration): boolean {
    if (!isVariableLike(declaration) || isConst(declaration)) return false;
    const isHostGlobal =
      this.source.isBuiltIn(declaration) ||
      declaration.getSourceFile().fileName.includes("/@types/");
    return !isHostGlobal || this.types.primitiveOf(declaration) !== undefined;
  }

  /** A copy of a function may stand in for it only where nobody sees its identity. */
  private isOnlyCalled(name: NameNode): boolean {
    const use = wrapped(name);
    const call = use.parent;
    if (!ts.isCallExpression(call)) return false;
    const isCallback = call.arguments[0] === use && arrayMethodOf(this.types, call) !== undefined;
    return isCallback || call.expression === use;
  }
}

function isVariableLike(declaration: ts.Declaration): boolean {
  return ts.isVariableDeclaration(declaration) || ts.isBindingElement(declaration);
}
