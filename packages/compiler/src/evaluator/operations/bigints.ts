/**
 * Algebra on bigints, for hashes, random numbers and modular arithmetic, where only what lies
 * between an int and the next is big. In `(seed * a + c) % m` no bigint is computed at all:
 *
 * - `t - t / m * m` is `t % m`, by the definition of truncating division.
 * - A small expression over ints is carried as two numbers: see `wide-integers.ts`.
 * - Otherwise, modulo a power of two up to 2^64, it is `BigInt.asUintN`, which V8 does in a word.
 *
 * The operations that these replace become dead, or move into the exits that still mention them.
 */
import { intToBigInt } from "perigord/runtime/internal";
import { Constant, type Operand, type Variable } from "../../graph/graph";
import { SAFE } from "../../graph/ranges";
import { BIGINT, BOOLEAN, hasOnly, Kind, NUMBER, type Type } from "../../graph/types";
import type { Operator } from "perigord/ir";
import {
  SURELY_SAFE,
  WIDE_LIMIT,
  wideQuotient,
  wideRemainder,
  wideValue,
} from "../../support/wide-integers";
import type { State } from "../state/state";
import { isSameValue, type Value } from "../state/values";
import {
  INT_BITS,
  intOf,
  isNatural,
  knownSize,
  recordSize,
  sizeOfDivision,
  sizeOfResult,
  WORD_BITS,
} from "./bigint-sizes";
import { exit, speculate, split } from "./branches";
import { narrowRange } from "./integers";

/** Deep enough for `(a * b + c) * d`, and shallow enough for the error bound of wide integers. */
const MAX_DEPTH = 3;
const ZERO = new Constant(0);

/** Sums, differences and products of bigints. */
type Tree =
  | Operand
  | {
      readonly tag: "tree";
      readonly operator: Operator;
      readonly left: Tree;
      readonly right: Tree;
    };

export function isBigInt(state: State, value: Value | undefined): value is Operand {
  return value !== undefined && hasOnly(state.typeOf(value), Kind.BigInt);
}

export function fromInt(state: State, value: Operand): Operand {
  if (value.tag === "constant") return new Constant(BigInt(value.value as number));
  return (
    state.evaluation.facts.bigIntSources.get(value) ?? builtin(state, intToBigInt, [value], BIGINT)
  );
}

/** `Number(value)` */
export function toNumber(state: State, value: Operand): Operand {
  if (value.tag === "constant") return new Constant(Number(value.value));
  const number = intOf(value);
  if (number !== undefined) return number;
  const [dividend, divisor] = operandsOf(value, "/") ?? [];
  const wide =
    dividend === undefined
      ? applyWide(state, wideValue, value)
      : applyWide(state, wideQuotient, dividend, divisor);
  const result = wide ?? builtin(state, Number, [value], NUMBER);
  state.evaluation.facts.bigIntSources.set(result, value);
  if ((knownSize(state, value) ?? Infinity) <= INT_BITS) {
    narrowRange(state, result, SAFE);
    return result;
  }
  // A test on the operands shows that the quotient is a safe integer. The quotient is then dead
  // code wherever only the remainder is used.
  if (
    wide !== undefined &&
    dividend !== undefined &&
    speculateAtCall(state, "quotients fit", () => quotientFits(state, wide))
  ) {
    narrowRange(state, wide, SAFE);
  }
  return result;
}

function quotientFits(state: State, wide: Variable): Operand {
  const [, approximation, , divisor] = wide.definition!.inputs;
  const [a, b] = [approximation, divisor].map((number) =>
    builtin(state, Math.abs, [number], NUMBER),
  );
  return compute(state, "<", a, compute(state, "*", b, new Constant(SURELY_SAFE), NUMBER), BOOLEAN);
}

/** Computes an operator on bigints. Gives `undefined` if the operator may throw. */
export function computeOnBigInts(
  state: State,
  operator: Operator,
  inputs: Operand[],
): Operand | undefined {
  const [left, right] = inputs;
  if (operator === "/" || operator === "%") {
    if (!excludeZero(state, right)) return undefined;
    return operator === "%" ? remainder(state, left, right) : quotient(state, left, right);
  }
  // The laws of truncating division: `a / b * b` is no larger than `a`, and `a` less that is `a % b`.
  if (operator === "*" && divisionIn([left, right]) !== undefined) {
    const multiple = state.evaluation.facts.bigIntMultiples.get(left);
    if (multiple !== undefined) return multiple;
  }
  const taken = operator === "-" ? divisionIn(operandsOf(right, "*")) : undefined;
  if (taken !== undefined && isSameInteger(taken[0], left)) return remainder(state, left, taken[1]);

  const bits = sizeOfResult(state, operator, inputs);
  if (bits === undefined) return undefined;
  return recordSize(state, state.compute(operator, inputs, BIGINT), bits);
}

/** `[a, b]`, if the factors are `a / b` and `b`. */
function divisionIn([first, factor]: readonly Operand[] = []): Operand[] | undefined {
  const division = operandsOf(first, "/");
  return division !== undefined && isSameInteger(division[1], factor) ? division : undefined;
}

/** With a zero divisor left to the interpreter, a division cannot throw, and so may move or die. */
function excludeZero(state: State, divisor: Operand): boolean {
  if (divisor.tag === "constant") return divisor.value !== 0n;
  const number = intOf(divisor);
  const isNotZero =
    number === undefined
      ? compute(state, "!==", divisor, new Constant(0n), BOOLEAN)
      : compute(state, "!==", number, ZERO, BOOLEAN);
  exit(split(state, isNotZero), { reason: "a division by zero" });
  return true;
}

/** The multiple is made along with the quotient, so that all paths from here share one. */
function quotient(state: State, dividend: Operand, divisor: Operand): Operand {
  const result = divide(state, "/", dividend, divisor);
  const multiple = compute(state, "*", result, divisor, BIGINT);
  recordSize(state, multiple, knownSize(state, dividend));
  state.evaluation.facts.bigIntMultiples.set(result, multiple);
  return result;
}

function divide(state: State, operator: "/" | "%", dividend: Operand, divisor: Operand): Operand {
  const result = compute(state, operator, dividend, divisor, BIGINT);
  return recordSize(state, result, sizeOfDivision(state, operator, dividend, divisor));
}

/** A quotient that has become a number is still that quotient, and so is its multiple. */
export function learnSource(
  state: State,
  result: Variable,
  operator: Operator,
  [left, right]: readonly Operand[],
): void {
  const { bigIntSources, bigIntMultiples } = state.evaluation.facts;
  const source = left.tag === "variable" ? bigIntSources.get(left) : undefined;
  if (source === undefined) return;
  if (operator === "+" && isSameValue(right, ZERO)) bigIntSources.set(result, source);
  if (operator !== "*" || !bigIntMultiples.has(source)) return;
  const divisor = intOf(operandsOf(source, "/")![1]);
  if (divisor !== undefined && isSameValue(divisor, right)) {
    bigIntSources.set(result, bigIntMultiples.get(source)!);
  }
}

function remainder(state: State, dividend: Operand, divisor: Operand): Operand {
  const wide = applyWide(state, wideRemainder, dividend, divisor);
  if (wide !== undefined) {
    narrowRange(state, wide, SAFE);
    return fromInt(state, wide);
  }
  return lowBits(state, dividend, divisor) ?? divide(state, "%", dividend, divisor);
}

function applyWide(
  state: State,
  fn: unknown,
  value: Operand,
  divisor?: Operand,
): Variable | undefined {
  const tree = treeOf(value, MAX_DEPTH);
  const leaves = leavesOf(tree);
  if ([...leaves, ...(divisor ? [divisor] : [])].some((leaf) => intOf(leaf) === undefined))
    return undefined;
  const evaluate = (
    leaf: (number: Operand) => Operand,
    combine: (operator: Operator, a: Operand, b: Operand) => Operand,
  ): Operand => fold(tree, (operand) => leaf(intOf(operand)!), combine);

  const isSmallEnough = (): Operand => {
    const bound = evaluate(
      (number) => builtin(state, Math.abs, [number], NUMBER),
      (operator, a, b) => compute(state, operator === "-" ? "+" : operator, a, b, NUMBER),
    );
    return compute(state, "<", bound, new Constant(WIDE_LIMIT), BOOLEAN);
  };
  if (!speculateAtCall(state, "integers stay below 2^80", isSmallEnough)) return undefined;
  const approximation = evaluate(
    (number) => number,
    (operator, a, b) => compute(state, operator, a, b, NUMBER),
  );
  const truncate = (number: Operand): Operand => compute(state, "|", number, ZERO, NUMBER);
  const low = evaluate(truncate, (operator, a, b) =>
    operator === "*"
      ? builtin(state, Math.imul, [a, b], NUMBER)
      : truncate(compute(state, operator, a, b, NUMBER)),
  );
  return builtin(state, fn, [approximation, low, ...(divisor ? [intOf(divisor)!] : [])], NUMBER);
}

function lowBits(state: State, dividend: Operand, divisor: Operand): Operand | undefined {
  const modulus = divisor.tag === "constant" ? (divisor.value as bigint) : 0n;
  if (modulus > 1n << BigInt(WORD_BITS)) return undefined;
  const bits = modulus.toString(2).length - 1;
  if (modulus !== 1n << BigInt(bits)) return undefined;
  const tree = treeOf(dividend, MAX_DEPTH, false);
  for (const leaf of leavesOf(tree)) {
    if (leaf.tag === "constant" && (leaf.value as bigint) < 0n) return undefined;
    const number = intOf(leaf);
    const test = (): Operand =>
      number === undefined ? isNatural(state, leaf) : compute(state, ">=", number, ZERO, BOOLEAN);
    if (leaf.tag === "variable" && !speculateAtCall(state, "dividends are not negative", test))
      return undefined;
  }
  // V8 computes an operation in a machine word only if nothing else uses its result, so the tree is
  // copied.
  const copy = fold(
    tree,
    (leaf) => leaf,
    (operator, a, b) => compute(state, operator, a, b, BIGINT),
  );
  return recordSize(
    state,
    builtin(state, BigInt.asUintN, [new Constant(bits), copy], BIGINT),
    bits,
  );
}

/**
 * A guest function such as `mod(a, b)` serves numbers of all sizes, so a failure is recorded for
 * the node that calls the function.
 */
function speculateAtCall(state: State, what: string, condition: () => Operand): boolean {
  const { guest, node, method } = state.invocation;
  return speculate(state, guest.callNode ?? node ?? method, what, condition);
}

function compute(
  state: State,
  operator: Operator,
  left: Operand,
  right: Operand,
  type: Type,
): Variable {
  return state.emit("operator", [left, right], type, "none", operator);
}

function builtin(state: State, fn: unknown, args: Operand[], type: Type): Variable {
  return state.emit("builtin", [new Constant(fn), ...args], type, "none");
}

function operandsOf(value: Operand | undefined, operator: Operator): Operand[] | undefined {
  const isMatch =
    value?.tag === "variable" && value.type === BIGINT && value.definition?.operator === operator;
  return isMatch ? value.definition!.inputs : undefined;
}

function isSameInteger(a: Operand, b: Operand): boolean {
  return isSameValue(intOf(a) ?? a, intOf(b) ?? b);
}

function treeOf(value: Operand, depth: number, subtracts: boolean = true): Tree {
  for (const operator of subtracts ? (["+", "*", "-"] as const) : (["+", "*"] as const)) {
    const operands = depth > 0 ? operandsOf(value, operator) : undefined;
    if (operands === undefined) continue;
    const [left, right] = operands.map((operand) => treeOf(operand, depth - 1, subtracts));
    return { tag: "tree", operator, left, right };
  }
  return value;
}

function fold<T>(
  tree: Tree,
  leaf: (operand: Operand) => T,
  combine: (operator: Operator, a: T, b: T) => T,
): T {
  if (tree.tag !== "tree") return leaf(tree);
  return combine(tree.operator, fold(tree.left, leaf, combine), fold(tree.right, leaf, combine));
}

function leavesOf(tree: Tree): Operand[] {
  return fold(
    tree,
    (leaf) => [leaf],
    (_, a, b) => [...a, ...b],
  );
}
