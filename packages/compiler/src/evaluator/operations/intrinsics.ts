/** Functions that the evaluator does not look into, because it knows what they mean. */
import {
  Assumption,
  callIndirectly,
  CallTarget,
  filledArray,
  inInterpreter,
  intToBigInt,
  isCompilationConstant,
  transferToInterpreter,
  transferToInterpreterAndInvalidate,
} from "perigord/runtime";
import { Constant } from "../../graph/graph";
import { BOOLEAN, hasOnly, Kind, REFERENCE } from "../../graph/types";
import type { Result, State } from "../state/state";
import { FALSE, literal, TRUE, UNDEFINED, type Value } from "../state/values";
import { fromInt } from "./bigints";
import { ensureValid, exit } from "./branches";
import { toOperand, toOperands } from "./escape";
import { callGuest } from "./guest-calls";
import { newArray } from "./inlining";
import { isIdentical } from "./operators";

/** Gives `undefined` to have the call treated like any other. */
export type Intrinsic = (
  state: State,
  receiver: Value,
  args: readonly Value[],
) => Result | undefined;

/** Far above the locals of any function. */
const MAX_VIRTUAL_LENGTH = 65_536;

function transfer(invalidates: boolean): Intrinsic {
  return (state) => {
    exit(state, {
      reason: invalidates ? "a new case" : "a transfer to the interpreter",
      invalidates,
    });
    return [];
  };
}

const isValid: Intrinsic = (state, receiver) => {
  if (receiver.tag !== "constant") return undefined;
  if (!state.evaluation.assume(receiver.value as Assumption)) return FALSE;
  ensureValid(state);
  return TRUE;
};

const fill: Intrinsic = (state, _, [length, value = UNDEFINED]) => {
  if (length?.tag !== "constant" || typeof length.value !== "number") return undefined;
  const isSmall = length.value >>> 0 === length.value && length.value <= MAX_VIRTUAL_LENGTH;
  return isSmall ? newArray(state, filledArray(length.value, value)) : undefined;
};

const push: Intrinsic = (state, receiver, args) => {
  const array = state.resolve(receiver);
  if (array.tag !== "virtual" || state.touch(array).keys !== undefined) return undefined;
  return literal(state.heap.edit(array).values.push(...args));
};

const isArray: Intrinsic = (state, _, [value = UNDEFINED]) => {
  if (value.tag === "constant") return Array.isArray(value.value) ? TRUE : FALSE;
  const type = state.typeOf(value);
  if (value.tag !== "variable") return type.class === Array ? TRUE : FALSE;
  if ((type.kinds & Kind.Object) === 0) return FALSE;
  return state.emit("builtin", [new Constant(Array.isArray), value], BOOLEAN, "none");
};

const objectIs: Intrinsic = (state, _, [left = UNDEFINED, right = UNDEFINED]) => {
  if (left.tag === "constant" && right.tag === "constant")
    return Object.is(left.value, right.value) ? TRUE : FALSE;
  const mayBeNumbers = state.typeOf(left).kinds & state.typeOf(right).kinds & Kind.Number;
  if (!mayBeNumbers || hasOnly(state.typeOf(left), REFERENCE))
    return isIdentical(state, left, right);
  return state.emit(
    "builtin",
    toOperands(state, [new Constant(Object.is), left, right]),
    BOOLEAN,
    "none",
  );
};

export const INTRINSICS: ReadonlyMap<unknown, Intrinsic> = new Map<unknown, Intrinsic>([
  [inInterpreter, () => FALSE],
  [isCompilationConstant, (_state, _, [value]) => (value?.tag === "constant" ? TRUE : FALSE)],
  [transferToInterpreter, transfer(false)],
  [transferToInterpreterAndInvalidate, transfer(true)],
  [Assumption.prototype.isValid, isValid],
  [
    CallTarget.prototype.call,
    (state, target, [args, caller = UNDEFINED]) => callGuest(state, target, args, caller),
  ],
  [callIndirectly, (state, _, [target, args, caller]) => callGuest(state, target, args, caller)],
  [filledArray, fill],
  [intToBigInt, (state, _, [value]) => fromInt(state, toOperand(state, value))],
  [Array.prototype.push, push],
  [Array.isArray, isArray],
  [Object.is, objectIs],
]);
