/** The operations that kernels have. Each means what its namesake means in JavaScript. */
import type { Instruction } from "perigord/compiler";
import type { ValueType } from "./kernel";

export interface Signature {
  readonly arity: number;
  readonly result: ValueType;
  /**
   * - `float`: it computes on doubles.
   * - `either`: it can also compute on integers, if its operands are integers.
   * - `int32`: it wraps its operands to 32 bits, and gives an integer.
   * - `boolean`: its operands are booleans.
   */
  readonly domain: "float" | "either" | "int32" | "boolean";
  /** Integer operands can give -0, which an integer register cannot hold. */
  readonly makesNegativeZero?: boolean;
  readonly builtin?: unknown;
}

const UNARY = { arity: 1, result: "number" } as const;
const BINARY = { arity: 2, result: "number" } as const;
const BITWISE = { ...BINARY, domain: "int32" } as const;
const COMPARISON = { arity: 2, result: "boolean", domain: "either" } as const;
const PREDICATE = { ...COMPARISON, arity: 1 } as const;

const SIGNATURES = {
  "+": { ...BINARY, domain: "either" },
  "-": { ...BINARY, domain: "either" },
  "*": { ...BINARY, domain: "either", makesNegativeZero: true },
  "%": { ...BINARY, domain: "either", makesNegativeZero: true },
  "/": { ...BINARY, domain: "float" },
  negate: { ...UNARY, domain: "either", makesNegativeZero: true },
  "~": { ...UNARY, domain: "int32" },
  "&": BITWISE,
  "|": BITWISE,
  "^": BITWISE,
  "<<": BITWISE,
  ">>": BITWISE,
  ">>>": BITWISE,
  "<": COMPARISON,
  "<=": COMPARISON,
  ">": COMPARISON,
  ">=": COMPARISON,
  "===": COMPARISON,
  "!==": COMPARISON,
  "!": { ...PREDICATE, domain: "boolean" },
  differs: { ...COMPARISON, domain: "boolean" },
  isTruthy: PREDICATE,
  abs: { ...UNARY, domain: "either", builtin: Math.abs },
  min: { ...BINARY, domain: "either", builtin: Math.min },
  max: { ...BINARY, domain: "either", builtin: Math.max },
  sqrt: { ...UNARY, domain: "float", builtin: Math.sqrt },
  floor: { ...UNARY, domain: "float", builtin: Math.floor },
  ceil: { ...UNARY, domain: "float", builtin: Math.ceil },
  trunc: { ...UNARY, domain: "float", builtin: Math.trunc },
  fround: { ...UNARY, domain: "float", builtin: Math.fround },
  imul: { ...BITWISE, builtin: Math.imul },
  isSafeInteger: { ...PREDICATE, builtin: Number.isSafeInteger },
  isInteger: { ...PREDICATE, builtin: Number.isInteger },
  isFinite: { ...PREDICATE, builtin: Number.isFinite },
  isNaN: { ...PREDICATE, builtin: Number.isNaN },
  is: { ...COMPARISON, domain: "float", builtin: Object.is },
} as const satisfies Record<string, Signature>;

export type OperationName = keyof typeof SIGNATURES;
export type DomainOf<Name extends OperationName> = (typeof SIGNATURES)[Name]["domain"];

export const OPERATIONS: Readonly<Record<OperationName, Signature>> = SIGNATURES;

const NAMES = Object.keys(OPERATIONS) as OperationName[];

/** The operation for an `operator` or `builtin` instruction, if kernels have it. */
export function operationOf({ operator, inputs }: Instruction): OperationName | undefined {
  if (operator !== undefined) return NAMES.find((name) => name === operator);
  const [callee] = inputs;
  return NAMES.find(
    (name) => callee.tag === "constant" && OPERATIONS[name].builtin === callee.value,
  );
}
