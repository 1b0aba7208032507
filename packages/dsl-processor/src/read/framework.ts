/** Recognizes Perigord's own names by their declarations, so aliases and re-exports do not matter. */
import { ts } from "ts-morph";
import { skipParentheses, symbolAt } from "./syntax";

const DSL_FILE = /\/dsl\/(src\/)?decorators(\.d)?\.ts$/;

const RUNTIME_FILES = {
  Node: /\/runtime\/(src\/)?nodes\/node(\.d)?\.ts$/,
  RootNode: /\/runtime\/(src\/)?calls\/root-node(\.d)?\.ts$/,
  Frame: /\/runtime\/(src\/)?calls\/frame(\.d)?\.ts$/,
  Assumption: /\/runtime\/(src\/)?speculation\/assumption(\.d)?\.ts$/,
};

export type RuntimeClass = keyof typeof RUNTIME_FILES;

/** A use of one of the DSL's decorators or functions. */
export interface DslUse {
  readonly name: string;
  readonly node: ts.Node;
  readonly args: readonly ts.Expression[];
  readonly typeArgument: ts.TypeNode | undefined;
}

function isDeclaredIn(symbol: ts.Symbol | undefined, file: RegExp): symbol is ts.Symbol {
  return file.test(symbol?.valueDeclaration?.getSourceFile().fileName ?? "");
}

export function dslUse(checker: ts.TypeChecker, expression: ts.Expression): DslUse | undefined {
  const node = skipParentheses(expression);
  const call = ts.isCallExpression(node) ? node : undefined;
  const symbol = symbolAt(checker, call?.expression ?? node);
  if (!isDeclaredIn(symbol, DSL_FILE)) return undefined;
  const typeArgument = call?.typeArguments?.[0];
  return { name: symbol.name, node, args: call?.arguments ?? [], typeArgument };
}

export function dslDecorators(checker: ts.TypeChecker, node: ts.Node): DslUse[] {
  const decorators = ts.canHaveDecorators(node) ? (ts.getDecorators(node) ?? []) : [];
  return decorators.flatMap(({ expression }) => dslUse(checker, expression) ?? []);
}

/** The class of a type and its superclasses, the topmost first. */
export function lineage(checker: ts.TypeChecker, type: ts.Type): ts.Symbol[] {
  const symbol = checker.getApparentType(type).getSymbol();
  if (symbol === undefined || !(symbol.flags & ts.SymbolFlags.Class)) return [];
  const [base] = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
  if (base === undefined) return [symbol];
  // The result of a mixin is an intersection of classes.
  const parts = base.isIntersection() ? base.types : [base];
  return [...new Set(parts.flatMap((part) => lineage(checker, part))), symbol];
}

function isRuntimeClass(symbol: ts.Symbol, name: RuntimeClass): boolean {
  return symbol.name === name && isDeclaredIn(symbol, RUNTIME_FILES[name]);
}

/** Whether every value of a type is an instance of one of the runtime's classes. */
export function isInstanceOf(checker: ts.TypeChecker, type: ts.Type, name: RuntimeClass): boolean {
  if (type.isUnion()) return type.types.every((member) => isInstanceOf(checker, member, name));
  if (type.isIntersection()) return type.types.some((part) => isInstanceOf(checker, part, name));
  const symbol = checker.getApparentType(type).getSymbol();
  const { Class, Interface } = ts.SymbolFlags;
  if (symbol !== undefined && (symbol.flags & (Class | Interface)) === Interface) {
    // Only a subclass has the private members of a class that an interface extends.
    const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
    return bases.some((base) => isInstanceOf(checker, base, name));
  }
  return lineage(checker, type).some((each) => isRuntimeClass(each, name));
}
