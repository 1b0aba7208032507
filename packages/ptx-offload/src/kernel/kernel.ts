/**
 * A kernel: what one thread does in one launch. It is in SSA form, like the graph that it comes
 * from, but knows only numbers, booleans and arrays. It is plain data, so its JSON identifies it.
 */
import type { Reduction } from "perigord/ptx-offload/loops";
import type { BuiltinId } from "../builtins/table";

/** An index into `Kernel.values`. */
export type ValueId = number;
export type ValueType = "number" | "boolean";
export type ElementType = "f64" | "f32" | "s32";
export const ELEMENT_BYTES = { f64: 8, f32: 4, s32: 4 };
export type OutputKind = Reduction["kind"] | "last";

export type Value = { readonly type: ValueType; readonly inputs: ValueId[] } &
  /** The thread's place in one dimension of the grid, from 0. */
  (
    | { readonly kind: "index"; readonly dimension: number }
    /** As text, since JSON has no -0, NaN or infinities. */
    | { readonly kind: "literal"; readonly text: string }
    /** A number that the host computes for each launch. `whole` is its value, if that is an integer. */
    | { readonly kind: "scalar"; readonly index: number; readonly whole: number | undefined }
    | { readonly kind: "phi" }
    /** A minimum or maximum over the thread's earlier iterations. Its input is the initial value. */
    | { readonly kind: "accumulator" }
    | { readonly kind: "call"; readonly builtin: BuiltinId }
    /** Its inputs are the index and, for a store, the value. */
    | { readonly kind: "load" | "store"; readonly array: number }
    /** Fails the thread unless its input is `expected`. If only a sum depends on that, it `mayWait`. */
    | { readonly kind: "check"; readonly expected: boolean; readonly mayWait?: boolean }
  );

export interface Move {
  readonly phi: ValueId;
  readonly value: ValueId;
}

export interface Jump {
  readonly kind: "jump";
  readonly target: number;
  readonly isBackEdge: boolean;
  readonly moves: Move[];
}

export type BlockEnd =
  | Jump
  | {
      readonly kind: "branch";
      readonly condition: ValueId;
      readonly then: number;
      readonly otherwise: number;
    }
  /** A thread that fails leaves its iteration, and all after it, to the CPU. */
  | { readonly kind: "finish" | "fail" };

export interface KernelBlock {
  readonly id: number;
  /** The headers of the inner loops that hold it, the outermost first. */
  readonly loops: readonly number[];
  readonly body: ValueId[];
  readonly end: BlockEnd;
}

export interface KernelArray {
  /**
   * - `guest`: one for the launch, which all threads share.
   * - `scratch`: each thread has its own, in which no iteration relies on what another has left.
   * - `terms`: each iteration has its own, which the host reads.
   * - `record`: each thread has its own, which the host reads. Its first element starts as NaN.
   */
  readonly kind: "guest" | "scratch" | "terms" | "record";
  readonly element: ElementType;
  readonly length: number;
}

/** A number that comes back from the iterations. */
export interface Output {
  readonly kind: OutputKind;
  /** What a finished iteration adds to a sum, or else leaves as the value. */
  readonly value: ValueId;
  readonly accumulator: ValueId | undefined;
}

export interface Kernel {
  /** The size of each dimension. The first counts rows: iterations of the outermost loop. */
  readonly counts: number[];
  /** Each after its inputs, back edges aside. */
  readonly values: Value[];
  /** Each after its predecessors, back edges aside, and those of a loop together. */
  readonly blocks: KernelBlock[];
  readonly arrays: KernelArray[];
  readonly outputs: Output[];
}
