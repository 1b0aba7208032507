import type { IrFunction, Link, IrOperand } from "perigord/ir";
import type { ts } from "ts-morph";
import type { Builder, Label } from "../code/builder";
import type { DeclaredTypes } from "../source/declared-types";
import type { SourceProgram } from "../source/program";
import type { FunctionNode } from "../source/syntax";
import type { Exits } from "./exits";
import type { Scope } from "./scope";

export type NameNode = ts.Identifier | ts.PropertyAccessExpression;

/** All that the lowering of one function needs from the rest of the project. */
export interface Surroundings {
  readonly source: SourceProgram;
  readonly types: DeclaredTypes;
  /** The function's file, as the IR names it. */
  readonly file: string;
  /** While set, the code runs only after an exit, so what it calls needs no IR. */
  isCold: boolean;
  /** Whether this is a member of an enum or a namespace, and so a name like any other. */
  isQualifiedName(node: ts.PropertyAccessExpression): boolean;
  /** The literal or the link that a name from outside the function stands for. */
  constantFor(name: NameNode): unknown;
  /** What `super` means in a member, or with `accessor` the getter or setter that it finds. */
  superOf(member: ts.ClassElement, accessor?: { kind: "get" | "set"; name: string }): Link;
  superclassOf(owner: ts.ClassLikeDeclaration): Link;
  addClosure(ir: IrFunction): Link;
  /** The code uses a property with these declarations; with none if its object is untyped. */
  useMember(name: string, declarations: readonly ts.Declaration[]): void;
  useConstructor(expression: ts.Expression): void;
}

/** One function being lowered. The constructs recur into each other through it. */
export interface Context {
  readonly code: Builder;
  readonly scope: Scope;
  readonly exits: Exits;
  readonly outside: Surroundings;
  readonly types: DeclaredTypes;
  /** It is marked `@ExplodeLoop`. */
  readonly explodesLoops: boolean;
  /** Only in a constructor: what follows `super(...)`. */
  readonly initializeFields: (() => void) | undefined;
  value(expression: ts.Expression): IrOperand;
  /** For an expression whose value is not used. */
  effect(expression: ts.Expression): void;
  /** `unroll` marks the branches as the condition of a loop that unrolls. */
  condition(expression: ts.Expression, whenTrue: Label, whenFalse: Label, unroll?: boolean): void;
  statement(statement: ts.Statement): void;
  closure(node: FunctionNode): IrOperand;
  /** The next instructions come from this node's line. */
  locate(node: ts.Node): void;
}
