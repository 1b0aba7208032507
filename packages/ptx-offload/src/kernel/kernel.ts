/**
 * A kernel: what one thread does. It is in SSA form, like the graph that it comes from, but knows
 * only numbers, booleans and typed arrays. It is plain data, so its JSON identifies it.
 */
import type { OperationName } from "./operations";

/** An index into `Kernel.values`. */
export type ValueId = number;
export type ValueType = "number" | "boolean";
export type ElementType = "f64" | "f32" | "s32";
/** `integer` is a safe integer other than -0. */
export type ScalarRange = "int32" | "integer" | "float";

export type Value = { readonly type: ValueType; readonly inputs: ValueId[] } & (
  | { readonly kind: "counter" }
  | { readonly kind: "literal"; readonly value: number | boolean }
  /** A number that the host computes for each launch. */
  | { readonly kind: "scalar"; readonly index: number; readonly range: ScalarRange }
  /** At the header of an inner loop, its first input is the value on entry. */
  | { readonly kind: "phi"; readonly isLoop: boolean }
  | { readonly kind: "operation"; readonly name: OperationName }
  /** Its inputs are the index and, for a store, the value. */
  | { readonly kind: "load" | "store"; readonly array: number }
);

export interface Jump {
  readonly kind: "jump";
  readonly target: number;
  readonly isBackEdge: boolean;
  readonly moves: { readonly phi: ValueId; readonly value: ValueId }[];
}

export type BlockEnd =
  | Jump
  | {
      readonly kind: "branch";
      readonly condition: ValueId;
      readonly then: number;
      readonly otherwise: number;
    }
  /** A thread that fails voids the launch. */
  | { readonly kind: "finish" | "fail" };

export interface KernelBlock {
  /** That of the block that it was made from. */
  readonly id: number;
  /** Its operations, loads and stores. */
  readonly body: ValueId[];
  readonly end: BlockEnd;
}

export interface KernelArray {
  readonly element: ElementType;
  isWritten: boolean;
}

export interface Kernel {
  /** Thread `t` has the counter `start + t * step`. */
  readonly step: number;
  /** Each after its inputs, back edges aside. */
  readonly values: Value[];
  /** In reverse post-order. */
  readonly blocks: KernelBlock[];
  readonly arrays: KernelArray[];
}
