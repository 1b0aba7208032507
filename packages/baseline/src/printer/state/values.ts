/** What a register of an inlined method holds while its code is printed. */
import type { IrFunction, Operator, PrimitiveType } from "perigord/ir";
import type { Line } from "../../output/listing";

export type Class = { readonly name: string; readonly prototype: object };

/** A primitive type, or the exact class of an object. */
export type Type = PrimitiveType | Class;

export type Value = Constant | Variable | Test | Virtual;

export class Constant {
  readonly tag = "constant";

  constructor(
    readonly value: unknown,
    /** How many levels of arrays inside it are constant too. */
    readonly dimensions: number = 0,
    /** For a method: the name under which its receiver has it. */
    readonly methodName: string | undefined = undefined,
    /** It stands in the interpreter's source, and so may stand in the printed code. */
    readonly isLiteral: boolean = false,
  ) {}
}

export const UNDEFINED = new Constant(undefined);
export const TRUE = new Constant(true);
export const FALSE = new Constant(false);

export const NO_SLOT = -1;

/** A value that is known only at run time. The JavaScript variable keeps it for as long as it lives. */
export class Variable {
  readonly tag = "variable";
  isUsed = false;
  /**
   * Reading a frame's slot copies nothing: the result goes by the slot's own name. Only if the slot
   * is written while the result is alive does `copy` become `temporary = slot`.
   */
  slot = NO_SLOT;
  copy: Line | undefined = undefined;
  /** For a method of an object that is not a constant: where it was loaded from. */
  origin: MethodOrigin | undefined = undefined;
  name: string;

  constructor(
    readonly temporary: string,
    /** The temporary's bit in a set of those that are in use; 0 if it is never used again. */
    readonly bit: number,
    readonly type: Type | undefined,
  ) {
    this.name = temporary;
  }
}

export interface MethodOrigin {
  readonly receiver: Value;
  /** As in `.push`. */
  readonly access: string;
  readonly isLeaf: boolean;
  /** How many effects had been printed by then. */
  readonly effects: number;
}

/** `isType` compares the `typeof` of `left` with the constant `right`. */
export type TestOperator = Operator | "isType" | "isArray" | "isIndex";

/** An operator without effects, which is printed where it is used: most often in one `if`. */
export class Test {
  readonly tag = "test";

  constructor(
    readonly operator: TestOperator,
    readonly left: Value,
    readonly right: Value,
  ) {}
}

/**
 * An object that has not been allocated.
 *
 * - `array`: its elements are in the path's heap. If it escapes, it is made in its `home`.
 * - `box`: an instance of a `@ValueType`, with its fields as `parts`.
 * - `closure`: a function of the interpreter, with what it has captured as `parts`.
 * - `arguments`: the array of the unit's parameters, which are its `parts`.
 * - `frame`: the unit's own.
 */
export class Virtual {
  readonly tag = "virtual";

  constructor(
    readonly kind: "array" | "box" | "closure" | "arguments" | "frame",
    readonly parts: readonly Value[],
    readonly type: Class,
    readonly home: Variable | undefined = undefined,
    readonly closure: ClosureCode | undefined = undefined,
  ) {}
}

export interface ClosureCode {
  readonly ir: IrFunction;
  /** The method that makes the closure. */
  readonly maker: { leaksClosure: boolean };
}

export function asPrimitiveType(word: unknown): PrimitiveType | undefined {
  const isOne = word === "number" || word === "string" || word === "boolean" || word === "bigint";
  return isOne ? word : undefined;
}

export function isSame(a: Value, b: Value): boolean {
  return a === b || (a.tag === "constant" && b.tag === "constant" && Object.is(a.value, b.value));
}

export function isArray(value: Value): value is Virtual & { kind: "array" } {
  return value.tag === "virtual" && value.kind === "array";
}

/** A list that shares its tail, so that forking a path copies nothing. */
export interface List<T> {
  readonly first: T;
  readonly rest: List<T> | undefined;
}

/** The elements of the virtual arrays on one path, latest change first. */
export interface Heap {
  readonly array: Virtual;
  /** `undefined` once the array has escaped. */
  readonly elements: readonly Value[] | undefined;
  readonly rest: Heap | undefined;
}

export function elementsIn(heap: Heap | undefined, array: Virtual): readonly Value[] | undefined {
  while (heap!.array !== array) heap = heap!.rest;
  return heap!.elements;
}
