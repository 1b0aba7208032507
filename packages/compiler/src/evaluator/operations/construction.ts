/**
 * Evaluates `new`. An object escapes by running its constructor again, so it stays virtual only if
 * the constructor gives the same result at any later time. That holds if inlining the constructor
 * leaves no loads, stores, calls or branches, and reads no older virtual object.
 */
import type { Constant } from "../../graph/graph";
import { type Class, hasOnly, Kind, ofClass, ofKinds, REFERENCE } from "../../graph/types";
import { lookupFunction, memberOf } from "perigord/ir";
import { isNumericArrayClass } from "perigord/runtime/internal";
import type { GuestActivation } from "../state/invocation";
import { Contents } from "../state/heap";
import type { Result, State } from "../state/state";
import { Box, findBoxLayout, UNDEFINED, type Value, type Virtual } from "../state/values";
import { toOperands } from "./escape";
import { Body, inline } from "./inlining";
import { emitLeafCall, emitResidualCall } from "./residual-calls";

const MAX_CONSTRUCTOR_SIZE = 200;
const MAX_CONSTRUCTOR_STEPS = 5000;

export function construct(state: State, callee: Value, args: readonly Value[]): Result {
  const type =
    callee.tag === "constant" && typeof callee.value === "function"
      ? (callee.value as Class)
      : undefined;
  if (type !== undefined) {
    const layout = state.evaluation.catalog.recall(findBoxLayout, type);
    if (layout !== undefined)
      return new Box(
        layout,
        layout.keys.map((_, index) => args[index] ?? UNDEFINED),
      );
    const object = constructVirtual(state, type, args);
    if (object !== undefined) return object;
  }
  const advice =
    type?.prototype instanceof Error ? " (for control flow, extend ControlFlowException)" : "";
  state.note("allocation", `new ${type?.name ?? "of an unknown class"}${advice}`);
  // It stays off the guest stack, so that a loop which makes such an array can still be offloaded.
  if (isNumericArrayClass(type) && args.length === 1 && hasOnly(state.typeOf(args[0]), Kind.Number))
    return emitLeafCall(state, toOperands(state, [callee, ...args]), ofClass(type!, true), "new");
  const isKnown = type !== undefined && lookupFunction(type) !== undefined;
  return emitResidualCall(state, {
    operation: "new",
    inputs: toOperands(state, [callee, ...args]),
    type: isKnown ? ofClass(type, true) : ofKinds(REFERENCE),
  });
}

export function constructVirtual(
  state: State,
  type: Class,
  args: readonly Value[],
  guest?: GuestActivation,
): Virtual | undefined {
  const { evaluation } = state;
  const { budget, oldestTouched } = evaluation;
  const { effects } = budget;
  const rollBack = evaluation.savePoint();
  const trial = state.fork();
  const start = trial.block;
  const origin = { kind: "new", class: type, args } as const;
  const object = trial.allocate(ofClass(type, true), origin, new Contents([], []), guest?.path);

  evaluation.oldestTouched = object.id;
  evaluation.constructorDepth++;
  const built = budget.within(MAX_CONSTRUCTOR_SIZE, MAX_CONSTRUCTOR_STEPS, () =>
    runConstructor(trial, type, object, args, guest),
  );
  evaluation.constructorDepth--;
  const isRepeatable = budget.effects === effects && evaluation.oldestTouched === object.id;
  evaluation.oldestTouched = Math.min(oldestTouched, evaluation.oldestTouched);
  if (built === undefined || !isRepeatable) {
    rollBack();
    return undefined;
  }

  state.jumpTo(start);
  state.continueAs(built);
  const { keys, values } = state.heap.read(object);
  // Running the constructor again would make new objects in place of those that it made here, so
  // these fields must be stored.
  const isFresh = (value: Value): boolean =>
    value.tag === "box" || (value.tag === "virtual" && value.id >= object.id);
  object.initial = values.map((value) => (isFresh(value) ? undefined : value));
  const constants = new Map<string, Constant>();
  values.forEach((value, index) => {
    const key = keys![index];
    if (value.tag === "constant" && memberOf(type.prototype, key).isReadonly)
      constants.set(key, value);
  });
  object.constants = constants;
  return object;
}

/** Gives the state after the constructor, or fails the trial. */
export function runConstructor(
  state: State,
  type: unknown,
  receiver: Value,
  args: readonly Value[],
  guest?: GuestActivation,
): State {
  const { budget, catalog } = state.evaluation;
  const constructor = lookupFunction(type);
  if (constructor === undefined || !("ir" in constructor)) return budget.failTrial();
  const outcomes = inline(state, new Body(catalog.methodOf(constructor.ir)), receiver, args, guest);
  if (outcomes.length !== 1 || outcomes[0].threw) return budget.failTrial();
  const { state: after, value } = outcomes[0];
  const returnsAnother = value !== receiver && (after.typeOf(value).kinds & REFERENCE) !== 0;
  return returnsAnother ? budget.failTrial() : after;
}
