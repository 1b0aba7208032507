/** Functions, closures and constructors: where the lowering of constructs starts. */
import { ANONYMOUS, type IrFunction, type IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { assemble } from "../code/assemble";
import { Builder, type Label } from "../code/builder";
import type { DeclaredTypes } from "../source/declared-types";
import {
  constructorOf,
  type FunctionNode,
  givenName,
  hasModifier,
  plainName,
  positionOf,
  superclassOf,
  Unsupported,
} from "../source/syntax";
import { Variables } from "../source/variables";
import { runSuperConstructor, superArity } from "./calls";
import type { Context, Surroundings } from "./context";
import { Exits } from "./exits";
import { expression } from "./expressions";
import { initializedFields, initializeFields } from "./fields";
import { condition } from "./operators";
import { applyDefault, destructure } from "./patterns";
import { Scope } from "./scope";
import { returnValue, statement } from "./statements";

/** Generated code always passes these parameters of a specialization. */
const CACHE_FUNCTIONS = new Set<string | undefined>(["cached", "cachedIfPresent"]);

export function lowerFunction(node: FunctionNode, name: string, outside: Surroundings): IrFunction {
  const lowering = new FunctionLowering(node, name, outside, new Variables([node]));
  lowering.parameters(node);
  return lowering.finish(node);
}

/** A lambda that initializes a field. It has captured `this`, and nothing else. */
export function lowerFieldLambda(
  node: FunctionNode,
  owner: ts.ClassLikeDeclaration,
  name: string,
  outside: Surroundings,
): IrFunction {
  const variables = new Variables([node]);
  const parent = new FunctionLowering(owner, name, outside, variables);
  const lowering = new FunctionLowering(node, name, outside, variables, parent);
  lowering.parameters(node);
  lowering.scope.holder("this", node);
  return lowering.finish(node);
}

export function lowerConstructor(
  owner: ts.ClassLikeDeclaration,
  name: string,
  outside: Surroundings,
): IrFunction {
  const node = constructorOf(owner);
  const fields = initializedFields(owner, outside.source);
  const roots = [...(node ? [node] : []), ...fields.filter(ts.isPropertyDeclaration)];
  const lowering = new FunctionLowering(owner, name, outside, new Variables(roots));
  lowering.initializeFields = () => initializeFields(lowering, fields);
  if (node !== undefined) lowering.parameters(node);
  if (superclassOf(owner) === undefined) {
    lowering.initializeFields();
  } else if (node === undefined) {
    const args = Array.from({ length: superArity(lowering, owner) }, () => lowering.addParameter());
    runSuperConstructor(lowering, owner, args);
  }
  return lowering.finish(node);
}

class FunctionLowering implements Context {
  readonly code = new Builder();
  readonly exits = new Exits(this.code);
  readonly scope: Scope;
  readonly types: DeclaredTypes;
  readonly explodesLoops: boolean;
  initializeFields: (() => void) | undefined = undefined;
  private readonly parameterRegisters: number[] = [];

  constructor(
    private readonly declaration: FunctionNode | ts.ClassLikeDeclaration,
    private readonly name: string,
    readonly outside: Surroundings,
    variables: Variables,
    parent?: FunctionLowering,
  ) {
    this.scope = new Scope(this.code, variables, parent?.scope, ts.isArrowFunction(declaration));
    this.types = outside.types;
    this.explodesLoops =
      parent?.explodesLoops || outside.source.isMarked(declaration, "ExplodeLoop");
    this.locate(declaration.name ?? declaration);
  }

  value(node: ts.Expression): IrOperand {
    return expression(this, node, true);
  }

  effect(node: ts.Expression): void {
    expression(this, node, false);
  }

  condition(node: ts.Expression, whenTrue: Label, whenFalse: Label, unroll: boolean = false): void {
    condition(this, node, whenTrue, whenFalse, unroll);
  }

  statement(node: ts.Statement): void {
    statement(this, node);
  }

  locate(node: ts.Node): void {
    this.code.line = positionOf(node).line;
  }

  closure(node: FunctionNode): IrOperand {
    const { code, scope, outside } = this;
    const name = `${this.name}.${givenName(node) ?? ANONYMOUS}`;
    const inner = new FunctionLowering(node, name, outside, scope.variables, this);
    inner.parameters(node);
    const parameters = node.parameters.filter((each) => plainName(each.name) !== "this");
    const length = parameters.findIndex((each) => each.initializer !== undefined);
    const ir = outside.addClosure({ ...inner.finish(node), ...(length >= 0 && { length }) });
    const captured = [...inner.scope.captures.keys()].map((each) => scope.holder(each, node));
    return code.compute("closure", code.constant(ir), ...captured);
  }

  addParameter(): number {
    const register = this.code.register();
    this.parameterRegisters.push(register);
    return register;
  }

  parameters(node: FunctionNode): void {
    if (node.asteriskToken) throw new Unsupported(node, "it is, or contains, a generator");
    if (hasModifier(node, ts.ModifierFlags.Async)) {
      throw new Unsupported(node, "it is, or contains, an async function");
    }
    this.scope.enter(node);
    for (const { name, initializer } of node.parameters) {
      if (ts.isIdentifier(name) && name.text === "this") continue;
      const register = this.addParameter();
      if (initializer && !CACHE_FUNCTIONS.has(this.outside.source.frameworkCallee(initializer))) {
        applyDefault(this, register, initializer);
      }
      if (ts.isIdentifier(name)) this.scope.initializeParameter(name, register);
      else destructure(this, name, register);
    }
  }

  /** Lowers the body. An implicit constructor has none. */
  finish(node: FunctionNode | undefined): IrFunction {
    if (node !== undefined) {
      if (ts.isBlock(node.body)) this.statement(node.body);
      else returnValue(this, node.body);
    }
    returnValue(this, undefined);
    const pinned = [0, ...this.parameterRegisters, ...this.scope.captures.values()];
    return {
      name: this.name,
      file: this.outside.file,
      parameterCount: this.parameterRegisters.length,
      hasRest: node?.parameters.at(-1)?.dotDotDotToken !== undefined,
      alwaysInline: this.outside.source.isMarked(this.declaration, "Inline"),
      constants: this.code.constants,
      ...assemble(this.code.drafts, pinned),
    };
  }
}
