/** The form of the standard records, and the signatures that they share. */
import type { Operator } from "perigord/ir";
import { type Builtin, signature } from "perigord/runtime/internal";
import type { RangeRule } from "./ranges";

export interface KernelBuiltin extends Builtin {
  /** The operator of the residual graph that it stands for. */
  readonly operator?: Operator;
  /** Its result for whole operands. That decides on an overload, and removes checks. */
  readonly range?: RangeRule;
  /** It gives the same for -0 as for 0. */
  readonly ignoresSignOfZero?: boolean;
  /** What worker threads run, if the text of `host` does not stand alone. */
  readonly threadSource?: string;
}

const NUMBERS = { T: ["i32", "i64", "f64"] } as const;

export const UNARY = signature("(T) -> T", NUMBERS);
export const BINARY = signature("(T, T) -> T", NUMBERS);
export const PREDICATE = signature("(T) -> bool", NUMBERS);
export const COMPARISON = signature("(T, T) -> bool", NUMBERS);
export const FLOAT_UNARY = signature("(f64) -> f64");
export const FLOAT_BINARY = signature("(f64, f64) -> f64");
export const BITWISE = signature("(i32, i32) -> i32");
export const TO_INT32 = signature("(T) -> i32", NUMBERS);

/** PTX for both integer types, and for doubles. */
export function byDomain(integer: string, float: string): Builtin["ptx"] {
  return { i32: integer, i64: integer, f64: float };
}

/** A double as an immediate. Written as bits, it is exact, and can be NaN or infinite. */
export function double(value: number): string {
  const bits = new BigUint64Array(Float64Array.of(value).buffer)[0];
  return `0d${bits.toString(16).toUpperCase().padStart(16, "0")}`;
}
