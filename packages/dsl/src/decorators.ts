/**
 * The decorators that `perigord generate` reads. At run time they only record what they were told.
 * Each works as a standard and as an experimental decorator.
 */
import type { Node } from "perigord/runtime/internal";
import {
  type AnyClass,
  type Declaration,
  declareOnClass,
  declareOnMethod,
  type MemberKey,
} from "./declarations";
import type { NodeChildOptions, SpecializationOptions } from "./options";

export type NodeClassDecorator = (target: AnyClass, context?: ClassDecoratorContext) => void;

export type MemberDecorator = (target: unknown, key: MemberKey, descriptor?: unknown) => void;

/** One signature for both modes: with overloads, guards would not get their parameter types. */
export type SpecializationDecorator<This, Args extends unknown[]> = <Result>(
  target: This | ((this: This, ...args: Args) => Result),
  key: string | symbol | ClassMethodDecoratorContext<This, (this: This, ...args: Args) => Result>,
  descriptor?: TypedPropertyDescriptor<(...args: Args) => Result>,
) => void;

function onMethod(describe: (name: string) => Declaration): MemberDecorator {
  return (target, key) => declareOnMethod(target, key, describe);
}

function onClass(...declarations: Declaration[]): NodeClassDecorator {
  return (target) => declareOnClass(target, ...declarations);
}

/** One case of a node's operation. It applies when its types, guards and assumptions all hold. */
export function Specialization<This, Args extends unknown[]>(
  options?: SpecializationOptions<This, Args>,
): SpecializationDecorator<This, Args>;
export function Specialization(target: unknown, key: MemberKey, descriptor?: unknown): void;
export function Specialization(first?: unknown, key?: MemberKey): unknown {
  const options = key === undefined ? (first as SpecializationOptions | undefined) : undefined;
  const decorator = onMethod((name) => ({ kind: "specialization", name, ...options }));
  return key === undefined ? decorator : decorator(first, key);
}

/** Runs when no specialization accepts the values. */
export const Fallback: MemberDecorator = onMethod((name) => ({ kind: "fallback", name }));

/** A predicate over the earlier operands. When it is false, `child` does not run. */
export function ShortCircuit(child: string): MemberDecorator {
  return onMethod((name) => ({ kind: "shortCircuit", name, child }));
}

/** A child whose value is an operand. The type argument is its class, or an array of that. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- The generator reads it.
export function NodeChild<Child extends Node | readonly Node[] = Node>(
  name: string,
  options?: NodeChildOptions,
): NodeClassDecorator {
  return onClass({ kind: "child", name, ...options });
}

/** A constant that the factory takes. Its type is the type argument, or that of its member. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- The generator reads it.
export function NodeField<Field>(name: string): NodeClassDecorator {
  return onClass({ kind: "field", name });
}

/** Assumptions that the factory takes, for specializations to name. */
export function NodeAssumptions(...names: string[]): NodeClassDecorator {
  return onClass(...names.map((name): Declaration => ({ kind: "assumption", name })));
}

/** Also generates one shared instance that keeps no state. */
export const GenerateUncached: NodeClassDecorator = onClass();

/** The class only passes its declarations on to subclasses, and gets no factory. */
export const NodeTemplate: NodeClassDecorator = onClass();

/** A class whose static methods are a language's type checks and implicit casts. */
export const TypeSystem: NodeClassDecorator = onClass();

/** Gives a node class and its subclasses the checks and casts of a `@TypeSystem`. */
export function TypeSystemReference(typeSystem: AnyClass): NodeClassDecorator {
  return onClass({ kind: "typeSystem", name: typeSystem.name, typeSystem });
}

/** A static type predicate, which becomes the run-time test for its type. */
export const TypeCheck: MemberDecorator = onMethod((name) => ({ kind: "typeCheck", name }));

/** A static method from `S` to `T`. A parameter of type `T` then accepts an `S`, converted. */
export const ImplicitCast: MemberDecorator = onMethod((name) => ({ kind: "implicitCast", name }));

/**
 * As a parameter's default: evaluated once per cache entry, and a constant of compiled code. It
 * cannot be `undefined`, because passing that would run the default again.
 */
export function cached<T extends NonNullable<unknown> | null>(value: T): T {
  return value;
}

/** Like `cached`, but if the value is `null` or `undefined` the specialization does not apply. */
export function cachedIfPresent<T>(value: T): NonNullable<T> {
  return value as NonNullable<T>;
}
