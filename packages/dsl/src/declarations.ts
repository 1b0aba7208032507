/** What the decorators said, kept for reflection. The generator reads the source instead. */
import type { NodeChildOptions, SpecializationOptions } from "./options";

export type Declaration =
  | ({ readonly kind: "specialization"; readonly name: string } & SpecializationOptions)
  | ({ readonly kind: "child"; readonly name: string } & NodeChildOptions)
  | { readonly kind: "shortCircuit"; readonly name: string; readonly child: string }
  | { readonly kind: "typeSystem"; readonly name: string; readonly typeSystem: AnyClass }
  | {
      readonly kind: "fallback" | "field" | "assumption" | "typeCheck" | "implicitCast";
      readonly name: string;
    };

export type AnyClass = abstract new (...args: never[]) => unknown;

/** The second argument of a method decorator: a name if experimental, a context if standard. */
export type MemberKey = string | symbol | { name: string | symbol; metadata: object | undefined };

// A standard method decorator is not given its class, only the class's metadata object.
const declared = new WeakMap<object, Declaration[]>();

function listOf(owner: object): Declaration[] {
  if (!declared.has(owner)) declared.set(owner, []);
  return declared.get(owner)!;
}

/** Class decorators run from the bottom up, so each goes before those recorded so far. */
export function declareOnClass(target: AnyClass, ...declarations: Declaration[]): void {
  listOf(target).unshift(...declarations);
}

export function declareOnMethod(
  target: unknown,
  key: MemberKey,
  describe: (name: string) => Declaration,
): void {
  if (typeof key === "object") {
    listOf(key.metadata!).push(describe(String(key.name)));
  } else {
    const owner = typeof target === "function" ? target : (target as object).constructor;
    listOf(owner).push(describe(String(key)));
  }
}

/** The key under which reflect-metadata has a class's declarations, inherited ones included. */
export const DECLARATIONS_KEY = "perigord:declarations";

/** The declarations of a class, superclass first. One that is overridden keeps its place. */
export function declarationsOf(target: AnyClass): Declaration[] {
  const all = new Map<string, Declaration>();
  for (const declaration of ancestry(target).flatMap(ownDeclarations)) {
    const { kind, name } = declaration;
    all.set(kind === "typeSystem" ? kind : `${kind} ${name}`, declaration);
  }
  return [...all.values()];
}

const unpublished: AnyClass[] = [];

/**
 * Hands the declarations of a class, its superclasses and its type system to reflect-metadata.
 * Loading that takes as long as loading a small language, so this waits until someone else has.
 */
export function publishDeclarations(...classes: AnyClass[]): void {
  unpublished.push(...classes);
  const { defineMetadata } = Reflect as {
    defineMetadata?(key: string, value: unknown, on: object): void;
  };
  if (defineMetadata === undefined) return;
  const pending = new Set(unpublished.splice(0).flatMap(ancestry));
  for (const target of pending) {
    const declarations = declarationsOf(target);
    if (declarations.length > 0) defineMetadata(DECLARATIONS_KEY, declarations, target);
    for (const each of declarations) if (each.kind === "typeSystem") pending.add(each.typeSystem);
  }
}

function ancestry(target: AnyClass): AnyClass[] {
  const parent = Object.getPrototypeOf(target);
  return parent === Function.prototype ? [target] : [...ancestry(parent), target];
}

function ownDeclarations(target: object): Declaration[] {
  const metadataKey = (Symbol as { metadata?: symbol }).metadata!;
  const metadata = Object.getOwnPropertyDescriptor(target, metadataKey)?.value;
  return [...(declared.get(target) ?? []), ...(declared.get(metadata) ?? [])];
}
