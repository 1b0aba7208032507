/**
 * Instructions that may throw. Where an exception may not simply leave the unit, the instruction
 * gets a `try`, whose other arm is one of two things:
 *
 * - An instruction that changes nothing, such as joining two strings, exits. The interpreter runs
 *   the instruction again, and so throws the same error from the same place.
 * - A call cannot run twice. Its handlers are compiled for the types of exception that have come out
 *   of calls in this unit, and any other exception exits. So a `catch` for guest control flow costs
 *   the calls inside it nothing.
 */
import type { Operator } from "perigord/ir";
import { exhaustedResource, type Node } from "perigord/runtime/internal";
import { ExceptionExit } from "../../deopt/exits";
import { Snapshot } from "../../deopt/snapshot";
import { Constant, type Operand, type Operation, type Variable } from "../../graph/graph";
import {
  ANY,
  contains,
  difference,
  hasOnly,
  NULLISH,
  ofClass,
  ofKinds,
  type Type,
} from "../../graph/types";
import type { Outcome, State } from "../state/state";
import type { Value } from "../state/values";
import { exit, leaveThrough, markRestartPoint, split, testType } from "./branches";

const HOST_LIMIT = ofClass(RangeError, true);

/** Whether slots of a live frame would be lost if an exception left the unit here. */
export function holdsBorrowedSlots({ evaluation: { borrowedFrame }, heap }: State): boolean {
  return borrowedFrame !== undefined && heap.read(borrowedFrame).real === undefined;
}

/** Whether an exception from the present instruction cannot simply leave the unit. */
export function mustCatch(state: State): boolean {
  return state.isInsideTry || holdsBorrowedSlots(state);
}

/**
 * Emits a computation that changes nothing but may throw. It gets a `try` even where no handler
 * waits, since the error of a host limit takes its position from the activations that it leaves.
 */
export function emitThrowing(
  state: State,
  operation: Operation,
  inputs: Operand[],
  type: Type,
  operator?: Operator,
): Variable {
  markRestartPoint(state);
  const value = state.emit(operation, inputs, type, "throw", operator);
  exit(forkOnException(state), { reason: "an operation threw" });
  return value;
}

/** Leaves to the interpreter a property access that would throw for want of an object. */
export function exitIfNullish(state: State, object: Value): void {
  const isNullish = testType(state, object, ofKinds(NULLISH));
  if (isNullish.tag === "constant") return;
  markRestartPoint(state);
  const otherwise = split(state, isNullish);
  exit(state, { reason: "a property of undefined or null" });
  state.continueAs(otherwise);
}

/** Past a property access, its object is neither `undefined` nor `null`. */
export function learnNotNullish(state: State, object: Value): void {
  if (object.tag !== "variable" || hasOnly(state.typeOf(object), NULLISH)) return;
  state.narrow(object, difference(state.typeOf(object), ofKinds(NULLISH)));
}

/** `state` goes on where the instruction just emitted returns. Gives the path where it throws. */
export function forkOnException(state: State): State {
  const { block } = state;
  const caught = state.fork();
  caught.block.parameters.push(state.evaluation.graph.newVariable(ANY));
  block.terminator = { kind: "try", inputs: [], then: state.startBlock(), caught: caught.block };
  return caught;
}

/** Gives the paths on which a call's exception goes on in compiled code, and exits on the others. */
export function dispatchException(
  caught: State,
  exception: Variable,
  guestCall?: { readonly node: Node | undefined },
): Outcome[] {
  const { speculations, unit } = caught.evaluation.code;
  const hasHandler = mustCatch(caught);
  const leave = (state: State): void => {
    const snapshot = new Snapshot(state, "after");
    const resume = new ExceptionExit(snapshot, hasHandler, guestCall);
    leaveThrough(state, resume, [...snapshot.variables, exception]);
  };
  const outcomes: Outcome[] = [];
  for (const type of hasHandler ? speculations.exceptionsIn(unit) : []) {
    const matches = testType(caught, exception, type);
    if (matches.tag === "constant" && !matches.value) continue;
    const others = matches.tag === "constant" ? undefined : split(caught, matches);
    let matched = caught;
    // Only an exit turns the error of a host limit into the guest error that a caller must see.
    if (contains(type, HOST_LIMIT)) {
      const inputs = [new Constant(exhaustedResource), exception];
      matched = split(caught, caught.emit("builtin", inputs, ANY, "none"));
      leave(caught);
    }
    outcomes.push({ state: matched, value: exception, threw: true });
    if (others === undefined) return outcomes;
    caught = others;
  }
  leave(caught);
  return outcomes;
}
