/** Functions that the evaluator does not look into, because it knows what they mean. */
import {
  asBoundsCheck,
  asQuotient,
  asRemainder,
  asStorage,
  Assumption,
  callIndirectly,
  CallTarget,
  canUnwind,
  depthOf,
  filledArray,
  inInterpreter,
  intToBigInt,
  isCompilationConstant,
  isKnownToLack,
  knownEntry,
  isPlainInt,
  Meter,
  noteManyShapes,
  prepareToStore,
  readStable,
  transferToInterpreter,
  transferToInterpreterAndInvalidate,
} from "perigord/runtime/internal";
import { Constant, type Variable } from "../../graph/graph";
import {
  ANY,
  BOOLEAN,
  hasOnly,
  Kind,
  NUMBER,
  ofClass,
  REFERENCE,
  type Type,
} from "../../graph/types";
import type { Result, State } from "../state/state";
import { FALSE, TRUE, UNDEFINED, type Value, type Virtual } from "../state/values";
import { fromInt } from "./bigints";
import { ensureValid, exit, testInt } from "./branches";
import { escapeObjectsIn, toOperand, toOperands } from "./escape";
import { callGuest } from "./guest-calls";
import { newArray } from "./inlining";
import { learnQuotient, learnRemainder } from "./integers";
import { isIdentical } from "./operators";
import { calleeDepth, emitLeafCall } from "./residual-calls";
import { knowsEntry, knowsToLack, readIfStable } from "./stable-properties";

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
  if (!state.evaluation.assume(receiver.value as Assumption, state)) return FALSE;
  ensureValid(state);
  return TRUE;
};

const prepare: Intrinsic = (state, _, [holder, value]) => {
  if (state.resolve(holder).tag !== "virtual") escapeObjectsIn(state, value);
  return UNDEFINED;
};

/**
 * A step of the meter is no residual call: it runs no guest code, and changes nothing but the
 * meter.
 */
const step: Intrinsic = (state, meter) =>
  state.emit(
    "call",
    toOperands(state, [new Constant(Meter.prototype.step), meter]),
    BOOLEAN,
    "write",
  );

const fill: Intrinsic = (state, _, [length, value = UNDEFINED]) => {
  if (length?.tag !== "constant" || typeof length.value !== "number") return undefined;
  const isSmall = length.value >>> 0 === length.value && length.value <= MAX_VIRTUAL_LENGTH;
  return isSmall ? newArray(state, filledArray(length.value, value)) : undefined;
};

function virtualArray(state: State, value: Value): Virtual | undefined {
  const array = state.resolve(value);
  return array.tag === "virtual" && state.touch(array).keys === undefined ? array : undefined;
}

const push: Intrinsic = (state, receiver, args) => {
  const array = virtualArray(state, receiver);
  return array && new Constant(state.heap.edit(array).values.push(...args));
};

const pop: Intrinsic = (state, receiver) => {
  const array = virtualArray(state, receiver);
  // A borrowed array is written back element by element, which could not make it shorter.
  return array?.origin.kind === "array"
    ? (state.heap.edit(array).values.pop() ?? UNDEFINED)
    : undefined;
};

const at: Intrinsic = (state, receiver, [index]) => {
  const array = virtualArray(state, receiver);
  if (array === undefined || index?.tag !== "constant" || typeof index.value !== "number")
    return undefined;
  return state.heap.read(array).values.at(index.value) ?? UNDEFINED;
};

const slice: Intrinsic = (state, receiver, args) => {
  const array = virtualArray(state, receiver);
  if (
    array === undefined ||
    !args.every((arg) => arg.tag === "constant" && typeof arg.value === "number")
  )
    return undefined;
  return newArray(
    state,
    state.heap.read(array).values.slice(...args.map((arg) => (arg as Constant).value as number)),
  );
};

/** On an array that is not virtual, these methods are leaves. */
function arrayMethod(
  name: "push" | "pop" | "at" | "slice",
  onVirtual: Intrinsic,
  result?: Type,
): [unknown, Intrinsic] {
  const onAny: Intrinsic = (state, receiver, args) => {
    if (state.typeOf(receiver).class !== Array) return undefined;
    const [array, ...inputs] = toOperands(state, [receiver, ...args]);
    // The method is loaded from the array, because V8 inlines it only after the check that such a
    // load makes.
    return emitLeafCall(
      state,
      [state.emit("load", [array, state.literal(name)], ANY, "read"), array, ...inputs],
      result,
    );
  };
  return [Array.prototype[name], (...call) => onVirtual(...call) ?? onAny(...call)];
}

function marking(hint: Variable["hint"]): Intrinsic {
  return (_state, _, [value]) => {
    if (value.tag === "variable") value.hint = hint;
    return value;
  };
}

const isArray: Intrinsic = (state, _, [value = UNDEFINED]) => {
  if (value.tag === "constant") return Array.isArray(value.value) ? TRUE : FALSE;
  const type = state.typeOf(value);
  if (value.tag !== "variable") return type.class === Array ? TRUE : FALSE;
  if (type.class === Array && hasOnly(type, Kind.Object)) return TRUE;
  const mayBeArray =
    type.class === undefined || type.class === Array || type.class.prototype instanceof Array;
  if ((type.kinds & Kind.Object) === 0 || !mayBeArray) return FALSE;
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
  [
    canUnwind,
    ({ evaluation }) => (evaluation.assume(evaluation.context.stack.hasNoDrivers) ? FALSE : TRUE),
  ],
  [isCompilationConstant, (_state, _, [value]) => (value?.tag === "constant" ? TRUE : FALSE)],
  [transferToInterpreter, transfer(false)],
  [transferToInterpreterAndInvalidate, transfer(true)],
  [Assumption.prototype.isValid, isValid],
  [
    CallTarget.prototype.enter,
    (state, target, [args, caller = UNDEFINED]) => callGuest(state, target, args, caller),
  ],
  [callIndirectly, (state, _, [target, args, caller]) => callGuest(state, target, args, caller)],
  [depthOf, calleeDepth],
  [prepareToStore, prepare],
  [isKnownToLack, knowsToLack],
  [knownEntry, knowsEntry],
  [readStable, readIfStable],
  [Meter.prototype.step, step],
  [filledArray, fill],
  [noteManyShapes, marking("many shapes")],
  [asBoundsCheck, marking("bounds check")],
  [asStorage, marking("numeric storage")],
  [isPlainInt, (state, _, [value = UNDEFINED]) => testInt(state, value)],
  [
    asQuotient,
    (state, _, [result, left, right]) => (learnQuotient(state, result, left, right), result),
  ],
  [
    asRemainder,
    (state, _, [result, left, right]) => (learnRemainder(state, result, left, right), result),
  ],
  [intToBigInt, (state, _, [value]) => fromInt(state, toOperand(state, value))],
  arrayMethod("push", push, NUMBER),
  arrayMethod("pop", pop),
  arrayMethod("at", at),
  arrayMethod("slice", slice, ofClass(Array, true)),
  [Array.isArray, isArray],
  [Object.is, objectIs],
]);
