/* eslint-disable @typescript-eslint/no-explicit-any -- These are JavaScript's untyped operators. */

/** What each operator computes. Evaluating IR and folding constants both go through this table. */
export const OPERATORS = {
  "!": (a: any) => !a,
  "~": (a: any) => ~a,
  negate: (a: any) => -a,
  toNumber: (a: any) => +a,
  /** As a template literal converts. */
  toText: (a: any) => `${a}`,
  typeof: (a: any) => typeof a,
  "+": (a: any, b: any) => a + b,
  "-": (a: any, b: any) => a - b,
  "*": (a: any, b: any) => a * b,
  "/": (a: any, b: any) => a / b,
  "%": (a: any, b: any) => a % b,
  "**": (a: any, b: any) => a ** b,
  "&": (a: any, b: any) => a & b,
  "|": (a: any, b: any) => a | b,
  "^": (a: any, b: any) => a ^ b,
  "<<": (a: any, b: any) => a << b,
  ">>": (a: any, b: any) => a >> b,
  ">>>": (a: any, b: any) => a >>> b,
  "<": (a: any, b: any) => a < b,
  "<=": (a: any, b: any) => a <= b,
  ">": (a: any, b: any) => a > b,
  ">=": (a: any, b: any) => a >= b,
  "===": (a: any, b: any) => a === b,
  "!==": (a: any, b: any) => a !== b,
  "==": (a: any, b: any) => a == b,
  "!=": (a: any, b: any) => a != b,
  in: (a: any, b: any) => a in b,
  instanceof: (a: any, b: any) => a instanceof b,
  delete: (a: any, b: any) => delete a[b],
} satisfies Record<string, (a: any, b: any) => unknown>;

export type Operator = keyof typeof OPERATORS;

export function applyOperator(operator: Operator, left: unknown, right?: unknown): unknown {
  return OPERATORS[operator](left, right);
}
