/** Variables and properties: what can be read, assigned and called. */
import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { thisContainer, Unsupported, unwrap } from "../source/syntax";
import type { Context } from "./context";

export type AccessNode = ts.PropertyAccessExpression | ts.ElementAccessExpression;

export interface Place {
  read(): IrOperand;
  /** `isLastUse` promises that the caller does not use `value` again. */
  write(value: IrOperand, isLastUse: boolean): void;
}

/** A property whose object and key have been evaluated. */
export class Property implements Place {
  constructor(
    private readonly cx: Context,
    readonly object: IrOperand,
    readonly key: IrOperand,
    private readonly kind: "data" | "accessor" | "untyped",
    /** The declared class of the object, where that is worth telling the compiler. */
    private readonly className: string | undefined,
  ) {}

  read(): IrOperand {
    return this.cx.code.compute(this.kind === "data" ? "get" : "getter", this.object, this.key);
  }

  readToCall(): IrOperand {
    if (this.kind === "accessor") return this.read();
    const hint = this.className === undefined ? [] : [this.cx.code.constant(this.className)];
    return this.cx.code.compute("method", this.object, this.key, ...hint);
  }

  write(value: IrOperand): void {
    this.cx.code.perform(this.kind === "data" ? "set" : "setter", this.object, this.key, value);
  }
}

export function isAccess(node: ts.Node): node is AccessNode {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isSuper(node: ts.Node): boolean {
  return node.kind === ts.SyntaxKind.SuperKeyword;
}

/** The property of an object of the given type. A key is a name, or an expression to evaluate. */
export function propertyOf(
  cx: Context,
  object: IrOperand,
  type: ts.Type,
  key: string | ts.Expression,
): Property {
  const { types, outside } = cx;
  const operand = typeof key === "string" ? cx.code.constant(key) : cx.value(key);
  const names = typeof key === "string" ? [key] : types.keyNames(key);
  const isUntyped = types.isUntyped(type) || (names === undefined && !types.isIndexable(type));
  let isAccessor = false;
  for (const name of names ?? []) {
    const declarations = types.declarationsOf(type, name);
    if (isUntyped || declarations.length > 0) outside.useMember(name, declarations);
    isAccessor ||= types.mayBeAccessor(name, declarations);
  }
  return new Property(
    cx,
    object,
    operand,
    isUntyped ? "untyped" : isAccessor ? "accessor" : "data",
    object > 0 ? types.classNameOf(type) : undefined, // `this` and constants are known anyway.
  );
}

/** The property that `node` names, given the value of what stands before the dot or bracket. */
export function accessedProperty(cx: Context, node: AccessNode, object: IrOperand): Property {
  const key = keyOf(node);
  const holder = node.expression;
  const type = typeof key === "string" ? cx.types.ofHolder(holder, key) : cx.types.of(holder);
  return propertyOf(cx, object, type, key);
}

function keyOf(node: AccessNode): string | ts.Expression {
  if (ts.isElementAccessExpression(node)) return node.argumentExpression;
  if (ts.isIdentifier(node.name)) return node.name.text;
  throw new Unsupported(node.name, `${node.name.text} is #private: declare it \`private\` instead`);
}

/** `super.name`. Its accessors run on `this`, so they are called as functions. */
export function superPlace(cx: Context, node: AccessNode): Place {
  const { code, outside, types } = cx;
  const member = thisContainer(node) as ts.ClassElement;
  const name = keyOf(node);
  if (typeof name !== "string" || !ts.isClassLike(member.parent)) {
    throw new Unsupported(node, "only `super.name` in a class can be lowered");
  }
  const declarations = types.declarationsOf(types.of(node.expression), name);
  outside.useMember(name, declarations);
  const callAccessor = (kind: "get" | "set", ...args: IrOperand[]): IrOperand => {
    const accessor = code.constant(outside.superOf(member, { kind, name }));
    return code.compute("call", accessor, cx.scope.holder("this", node), ...args);
  };
  const isAccessor = declarations.some(ts.isAccessor);
  return {
    read: () =>
      isAccessor
        ? callAccessor("get")
        : code.compute("method", code.constant(outside.superOf(member)), code.constant(name)),
    write: (value) => {
      if (!isAccessor) throw new Unsupported(node, "it assigns to a data property of `super`");
      callAccessor("set", value);
    },
  };
}

export function readName(cx: Context, name: ts.Identifier): IrOperand {
  const variable = cx.scope.variables.of(name);
  return variable ? cx.scope.read(variable, name) : cx.code.constant(cx.outside.constantFor(name));
}

/** Evaluates the target of an assignment. */
export function placeOf(cx: Context, target: ts.Expression): Place {
  const node = unwrap(target);
  if (isAccess(node)) {
    if (isSuper(node.expression)) return superPlace(cx, node);
    return accessedProperty(cx, node, cx.value(node.expression));
  }
  const variable = ts.isIdentifier(node) ? cx.scope.variables.of(node) : undefined;
  if (variable === undefined) {
    throw new Unsupported(
      node,
      `it assigns to the module variable ${node.getText()}: keep that in an exported const object`,
    );
  }
  return {
    read: () => cx.scope.read(variable, node as ts.Identifier),
    write: (value, isLastUse) => cx.scope.write(variable, node, value, isLastUse),
  };
}
