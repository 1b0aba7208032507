/** Functions of the standard library that, given primitives, touch nothing and run no other code. */
import { resultOfBuiltin } from "perigord/runtime/internal";
import { Constant } from "../../graph/graph";
import { isWithin, SAFE } from "../../graph/ranges";
import {
  ANY,
  BIGINT,
  BOOLEAN,
  hasOnly,
  Kind,
  NUMBER,
  REFERENCE,
  STRING,
  type Type,
} from "../../graph/types";
import type { Result, State } from "../state/state";
import { FALSE, TRUE, type Value } from "../state/values";
import { recordSize, WORD_BITS } from "./bigint-sizes";
import { isBigInt, toNumber } from "./bigints";
import { toOperands } from "./escape";
import { emitThrowing } from "./exceptions";
import { rangeOf } from "./integers";
import type { Intrinsic } from "./intrinsics";

interface Builtin {
  readonly result: Type;
  /**
   * The kinds of argument for which the function is pure. `ANY` means that the declared parameter
   * types are trusted.
   */
  readonly accepts: number;
  readonly mayThrow: boolean;
  readonly isMethod: boolean;
}

const PRIMITIVES = ANY.kinds & ~(REFERENCE | Kind.Symbol);
const BUILTINS = new Map<unknown, Builtin>();

function define(result: Type, functions: unknown[], traits: Partial<Builtin> = {}): void {
  for (const fn of functions) {
    BUILTINS.set(fn, { result, accepts: PRIMITIVES, mayThrow: false, isMethod: false, ...traits });
  }
}

const text = String.prototype;
const mathematics = Object.getOwnPropertyNames(Math)
  .map((name) => Math[name as keyof Math])
  .filter((member) => typeof member === "function" && member !== Math.random);

// Math is declared to take numbers alone, so its arguments are trusted to be numbers.
define(NUMBER, mathematics, { accepts: ANY.kinds });
define(BOOLEAN, [Number.isSafeInteger, Number.isInteger, Number.isFinite, Number.isNaN], {
  accepts: ANY.kinds,
});
define(NUMBER, [Number]);
define(STRING, [String, String.fromCharCode]);
define(BOOLEAN, [Boolean]);
define(BIGINT, [BigInt, BigInt.asIntN, BigInt.asUintN], { mayThrow: true });
const TEXT_METHOD = { isMethod: true, accepts: ANY.kinds };
define(NUMBER, [text.charCodeAt, text.indexOf, text.lastIndexOf], TEXT_METHOD);
define(STRING, [text.charAt, text.slice, text.substring], TEXT_METHOD);
define(BOOLEAN, [text.startsWith, text.endsWith, text.includes], TEXT_METHOD);
define(STRING, [Number.prototype.toString, BigInt.prototype.toString], {
  isMethod: true,
  mayThrow: true,
});

/** The framework's own mathematics, and what languages have added to it. They take numbers too. */
function fromTable(fn: unknown): Builtin | undefined {
  const gives = resultOfBuiltin(fn);
  const result = gives === "number" ? NUMBER : BOOLEAN;
  return gives && { result, accepts: ANY.kinds, mayThrow: false, isMethod: false };
}

/** Folds or emits calls of `fn`, if it is one of these functions. */
export function builtinFor(fn: unknown): Intrinsic | undefined {
  const builtin = BUILTINS.get(fn) ?? fromTable(fn);
  return (
    builtin &&
    ((state, receiver, args) => callBuiltin(state, builtin, new Constant(fn), receiver, args))
  );
}

function callBuiltin(
  state: State,
  builtin: Builtin,
  callee: Constant,
  receiver: Value,
  args: readonly Value[],
): Result | undefined {
  const { result, accepts, mayThrow, isMethod } = builtin;
  if (callee.value === Number && args.length === 1) {
    if (hasOnly(state.typeOf(args[0]), Kind.Number)) return args[0];
    if (isBigInt(state, args[0])) return toNumber(state, args[0]);
  }
  if (
    callee.value === Number.isSafeInteger &&
    args.length > 0 &&
    isWithin(rangeOf(state, args[0]), SAFE)
  )
    return TRUE;
  if (callee.value === Number.isNaN && args.length > 0 && !mayBeNaN(state.typeOf(args[0])))
    return FALSE;
  const used = isMethod ? [receiver, ...args] : args;
  const isPure = (value: Value): boolean =>
    hasOnly(state.typeOf(value), value.tag === "variable" ? accepts : PRIMITIVES);
  if (!used.every(isPure)) return undefined;

  if (used.every((value) => value.tag === "constant")) {
    const values = args.map((value) => (value as Constant).value);
    try {
      return new Constant(
        Reflect.apply(callee.value as () => unknown, (receiver as Constant).value, values),
      );
    } catch {
      // The error is the program's, if it ever gets here.
    }
  }
  const inputs = toOperands(state, [callee, ...used]);
  const operation = isMethod ? "call" : "builtin";
  const bits = truncationWidth(state, callee, args);
  return mayThrow && bits === undefined
    ? emitThrowing(state, operation, inputs, result)
    : recordSize(state, state.emit(operation, inputs, result, "none"), bits);
}

/** The width of a call that cuts a bigint to a machine word or less, which cannot throw. */
function truncationWidth(
  state: State,
  { value: fn }: Constant,
  [width, value]: readonly Value[],
): number | undefined {
  if ((fn !== BigInt.asIntN && fn !== BigInt.asUintN) || !isBigInt(state, value)) return undefined;
  const range = rangeOf(state, width);
  return isWithin(range, { min: 0, max: WORD_BITS }) ? range!.max : undefined;
}

function mayBeNaN({ kinds, range }: Type): boolean {
  return (kinds & Kind.Number) !== 0 && range === undefined;
}
