/**
 * A kernel with a type for every register, an overload for every call, and nothing that ranges have
 * shown needless. The PTX and the JavaScript for threads are both printed from it. It holds no
 * sizes, so launches of different sizes mostly share one.
 */
import type { ScalarType } from "perigord/runtime/internal";
import type { BuiltinId } from "../builtins/table";
import type { ElementType, KernelArray, OutputKind } from "../kernel/kernel";

/** An index into `Program.types`. */
export type Register = number;

export type Step =
  | {
      readonly kind: "call";
      readonly result: Register;
      readonly inputs: readonly Register[];
      readonly builtin: BuiltinId;
      readonly overload: number;
      /** The result is to be checked: it may be no safe integer, or a product may even wrap. */
      readonly overflow: "none" | "unsafe" | "wraps";
    }
  /** Between registers of any types. If checked, it fails the thread unless the value fits. */
  | {
      readonly kind: "move";
      readonly result: Register;
      readonly input: Register;
      readonly isChecked: boolean;
    }
  | {
      readonly kind: "load" | "store";
      readonly array: number;
      readonly index: Register;
      readonly value: Register;
    }
  | {
      readonly kind: "check";
      readonly input: Register;
      readonly expected: boolean;
      /** The thread may go on, and fail when it has run all its rows. */
      readonly mayWait: boolean;
    };

export type End =
  | { readonly kind: "jump"; readonly target: number }
  /** A back edge. One that polls gives up once an earlier row has failed, since it may never end. */
  | { readonly kind: "repeat"; readonly target: number; readonly polls: boolean }
  | {
      readonly kind: "branch";
      readonly condition: Register;
      readonly then: number;
      readonly otherwise: number;
    }
  | { readonly kind: "finish" | "fail" };

export interface ProgramBlock {
  readonly id: number;
  /** The headers of the loops that hold it, the outermost first. */
  readonly loops: readonly number[];
  readonly steps: Step[];
  readonly end: End;
}

export interface ProgramOutput {
  readonly kind: OutputKind;
  /** An `i64` for a sum. For `min` and `max` it starts as `initial`, and lasts over iterations. */
  readonly register: Register;
  readonly initial: Register | undefined;
}

export interface ProgramArray {
  readonly kind: KernelArray["kind"];
  readonly element: ElementType;
  readonly isWritten: boolean;
  /** Set only for a `scratch` array, whose length is part of the code. */
  readonly length?: number;
}

export interface Program {
  readonly types: ScalarType[];
  /** The thread's index in each dimension, the row first. */
  readonly indices: Register[];
  readonly literals: { readonly register: Register; readonly text: string }[];
  readonly scalars: { readonly register: Register; readonly index: number }[];
  readonly arrays: ProgramArray[];
  readonly blocks: ProgramBlock[];
  readonly outputs: ProgramOutput[];
  readonly mayFail: boolean;
}

export function resultOf(step: Step): Register | undefined {
  return step.kind === "load" ? step.value : "result" in step ? step.result : undefined;
}

export function forwardTargets(end: End): number[] {
  if (end.kind === "branch") return [end.then, end.otherwise];
  return end.kind === "jump" ? [end.target] : [];
}
