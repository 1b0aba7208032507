/** What a generated `ir.gen.ts` hands to the library: the result of its module's `load()`. */

import type { Closure, PrimitiveType } from "./instructions";

export { VERSION } from "perigord/runtime/internal";

/** A function that has no IR, and stays a call. */
export interface Opaque {
  readonly reason: string;
  /** Its author marked it `@NeverInline` or `@Leaf`. */
  readonly deliberate: boolean;
  readonly isLeaf?: boolean;
  /** A leaf's declared result. */
  readonly gives?: PrimitiveType;
  /** The IR of a function that is marked `@Suspendable`, which only the evaluator may run. */
  readonly suspendable?: () => Closure | Opaque;
}

/** IR in its text form, or why there is none, or the IR of a function that is never inlined. */
export type StoredCode = string | Opaque | { readonly suspendable: string };

export interface StoredFunction {
  /** The name of the binding that holds it. */
  readonly binding: string;
  readonly file: string;
  readonly code: StoredCode;
}

export interface StoredClass {
  readonly binding: string;
  readonly file: string;
  readonly isValueType?: boolean;
  /** The fields that the class itself declares, as `name` or `static name`. */
  readonly readonlyFields?: readonly string[];
  readonly mutableFields?: readonly string[];
  /** By `constructor`, `name`, `get name` or `set name`; the last three also after `static`. */
  readonly members: Readonly<Record<string, StoredCode>>;
  /** The lambdas that initialize `readonly` fields, by field. Each has captured `this`. */
  readonly lambdas?: Readonly<Record<string, StoredCode>>;
}

/** A lambda that uses nothing from outside, so that any function of the same text is the same. */
export interface StoredLambda {
  readonly copy: unknown;
  readonly file: string;
  readonly code: StoredCode;
}

export interface StoredModule {
  readonly capturesFrames: boolean;
  /** Inherited `readonly` fields that some class outside `classes` redeclares as mutable. */
  readonly reopenedFields: readonly string[];
  /** A name that ends in `?` belongs to a value that may rightly be `undefined`. */
  readonly bindings: Readonly<Record<string, () => unknown>>;
  readonly classes: readonly StoredClass[];
  readonly functions: readonly StoredFunction[];
  readonly lambdas?: readonly StoredLambda[];
  /** Closures and unexported functions, which only links lead to. */
  readonly inner: Readonly<Record<string, { readonly file: string; readonly code: string }>>;
  /** Absent if the sources have shown that the IR is up to date. */
  readonly copies?: StoredCopies;
}

/** The text that the IR was made from, which has been through the same tools as the running code. */
export interface StoredCopies {
  /** A function of known text, which shows what kind of tools those were. */
  readonly canary: unknown;
  /** By a function's binding, or by a class's binding, a space and the key of the member. */
  readonly functions: Readonly<Record<string, StoredCopy | undefined>>;
}

/**
 * What a function takes from its module, and then functions that give its copy, with one parameter
 * for each of those names. In the second, the constants are written out, as a minifier may do.
 */
export type StoredCopy = readonly [readonly StoredOuterName[], ...(() => unknown)[]];

export interface StoredOuterName {
  /** Separated by spaces: how the function calls it, and how it is exported and declared. */
  readonly names: string;
  readonly binding?: string;
  /** Present for a constant, whose value is in the IR. */
  readonly value?: unknown;
  /** Whether it is an unexported function or class, which a minifier may inline. */
  readonly isHelper?: boolean;
}
