/**
 * The IR: an author's method as a flat list of register instructions, with JavaScript's semantics.
 *
 *     sum(limit: number) {                  r2 = move 0
 *       let total = 0;                 L1:  loop L3
 *       while (total < limit) {             r3 = operator "<" r2 r1
 *         total += this.step;               branch r3 L2 L3
 *       }                              L2:  r3 = get r0 "step"
 *       return total;                       r2 = operator "+" r2 r3
 *     }                                     jump L1
 *                                      L3:  return r2
 *
 * A position and a register file are all there is to an activation, so an exit can resume one
 * anywhere. The layout is structured, which the partial evaluator relies on: control only moves
 * forward, to handlers too, except for jumps to the `loop` instruction of a loop that contains
 * them; a loop is entered only at that instruction; and loops nest.
 */
import type { Operator } from "./operators";

/** A register if it is 0 or more; otherwise `~operand` is an index into the function's constants. */
export type IrOperand = number;

/** The names of the framework's own files start with this. */
export const FRAMEWORK_FOLDER = "perigord/";

export const NO_REGISTER = -1;
export const NO_HANDLER = -1;

export type Opcode =
  /** `[value]` */
  | "move"
  /** `[operand]` or `[left, right]`, combined by `operator`. */
  | "operator"
  /** `[object, key]`: reads what the types say is a field, an element or a data property. */
  | "get"
  /** `[object, key, value]` */
  | "set"
  /**
   * `[object, key]`: like `get`, for a function that is about to be called on the object. A third
   * operand, if there is one, is the name of the class that the object is declared to have.
   */
  | "method"
  /** `[object, key]`: like `get`, where the types say that a getter may run, or say nothing. */
  | "getter"
  /** `[object, key, value]`: like `set`, where a setter may run. */
  | "setter"
  /** `[function, receiver, ...arguments]` */
  | "call"
  /** `[function, receiver, array of arguments]` */
  | "apply"
  /** `[class, ...arguments]` */
  | "new"
  /** `[superclass, ...arguments]`: runs that constructor on `this`. Only in constructors. */
  | "super"
  /** `[...elements]` */
  | "array"
  /** `[key, value, key, value, ...]`: an object literal, or the cell of a captured variable. */
  | "object"
  /** `[an IrFunction constant, ...captured values]` */
  | "closure"
  /** The header of a loop. `target` is the first position after the loop. */
  | "loop"
  /** Goes to `target`. */
  | "jump"
  /** `[condition]`: goes to `target` if it is truthy, or else to `otherwise`. */
  | "branch"
  /** The first instruction of a handler. Its result is the exception. */
  | "catch"
  /** `[value]` */
  | "return"
  /** `[exception]` */
  | "throw";

export type PrimitiveType = "number" | "bigint" | "string" | "boolean";

/** All instructions have all fields, in this order, which keeps both evaluators monomorphic. */
export interface IrInstruction {
  readonly opcode: Opcode;
  /** The register written, or `NO_REGISTER`. */
  readonly result: number;
  readonly operands: readonly IrOperand[];
  readonly operator: Operator | undefined;
  /** An operator's result type, if its operands are declared primitive: it runs no other code. */
  readonly type: PrimitiveType | undefined;
  readonly target: number;
  readonly otherwise: number;
  /**
   * On `loop`: unroll it while its condition is constant. On `branch`: this is the condition of
   * the innermost loop, and that loop is such a one.
   */
  readonly unroll: boolean;
  /** The position of the `catch` that takes exceptions from here, or `NO_HANDLER`. */
  readonly handler: number;
  /** The TypeScript line. */
  readonly line: number;
}

/**
 * Register 0 is `this`. The parameters follow, then a closure's captured values, then locals.
 * Registers that nothing initializes start as `undefined`.
 */
export interface IrFunction {
  /** As in `AddNode.addInt`. */
  readonly name: string;
  readonly file: string;
  /** A rest parameter counts as one. */
  readonly parameterCount: number;
  readonly hasRest: boolean;
  /** For a closure with a default: how many parameters precede the first, which is its `length`. */
  readonly length?: number;
  readonly registerCount: number;
  /** Marked `@Inline`. */
  readonly alwaysInline: boolean;
  /** Literals, the values of module-level constants and globals, and the IR of closures. */
  readonly constants: readonly unknown[];
  readonly code: readonly IrInstruction[];
}

/** A function value made from IR, by the `closure` instruction or for an unexported function. */
export interface Closure {
  readonly ir: IrFunction;
  readonly captured: readonly unknown[];
}

/** The last part of the IR's name for a closure that JavaScript gives no name. */
export const ANONYMOUS = "closure";
