/** The values of partial evaluation: the graph's operands, and objects that do not exist yet. */
import { Constant, type Operand, type Variable } from "../../graph/graph";
import { type Class, NEVER, ofClass, type Type } from "../../graph/types";
import { type IrFunction, valueTypeFields } from "perigord/ir";

export type Value = Operand | Virtual | Box;

export const UNDEFINED = new Constant(undefined);
export const TRUE = new Constant(true);
export const FALSE = new Constant(false);

/** Fills a field or a register that nothing reads on this path. */
export const UNUSED = new Constant(0, 0, NEVER);

/** How to make a virtual object real, should it escape. */
export type Origin =
  | { readonly kind: "array" | "object" }
  /** Running the constructor again gives the object the hidden class that V8 knows already. */
  | { readonly kind: "new"; readonly class: Class; readonly args: readonly Value[] }
  | { readonly kind: "closure"; readonly ir: IrFunction; readonly args: readonly Value[] }
  /** The object exists, but compiled code has taken its contents into variables. */
  | { readonly kind: "borrowed"; readonly object: Variable };

/** An object with an identity that compiled code has not allocated. Its contents are in a `Heap`. */
export class Virtual {
  readonly tag = "virtual";
  /** The contents that its origin gives it, which need not be stored again. */
  initial: readonly (Value | undefined)[] = [];
  /** The object's constant `readonly` fields, which still fold after it has escaped. */
  constants: ReadonlyMap<string, Constant> | undefined = undefined;

  constructor(
    /** A younger object has a higher id. */
    readonly id: number,
    /** Names the allocation, in the same way in every pass over a loop. */
    readonly site: string,
    readonly type: Type,
    readonly origin: Origin,
  ) {}
}

export interface BoxLayout {
  readonly class: Class;
  readonly type: Type;
  /** The field that each constructor parameter is stored in. */
  readonly keys: readonly string[];
  /**
   * For a box of one field: the layout of a choice between it and any other value, with the fields
   * `[field, isBox, other]`. A sum that starts as the integer 0 and goes on in floats is one.
   */
  choice?: BoxLayout;
  /** For a choice: the layout of its box. */
  readonly boxed?: BoxLayout;
}

/** An instance of a `@ValueType`. It has no identity, so each escape just allocates a copy. */
export class Box {
  readonly tag = "box";

  constructor(
    readonly layout: BoxLayout,
    readonly fields: readonly Value[],
  ) {}
}

export function isChoice(value: Value): value is Box {
  return value.tag === "box" && value.layout.boxed !== undefined;
}

export function isSameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.tag !== "constant" || b.tag !== "constant") return false;
  return (
    a !== UNUSED && b !== UNUSED && Object.is(a.value, b.value) && a.dimensions === b.dimensions
  );
}

/** The layout of a `@ValueType` whose constructor stores its parameters and does nothing else. */
export function findBoxLayout(type: Class): BoxLayout | undefined {
  const keys = valueTypeFields(type);
  if (keys === undefined) return undefined;
  const layout: BoxLayout = { class: type, type: ofClass(type, true), keys };
  if (keys.length === 1)
    layout.choice = { ...layout, keys: [keys[0], "isBox", "other"], boxed: layout };
  return layout;
}
