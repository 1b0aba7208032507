/**
 * Residual calls: operations that stay in the code and may run anything, such as calls, getters and
 * unknown constructors. Before one, the code puts itself on the guest stack. After one, nothing is
 * known about memory, and the code itself may have been invalidated.
 */
import { type Operator, suspendableBodyOf } from "perigord/ir";
import { type Activation, callSuspendably, type Node, SUSPENDED } from "perigord/runtime/internal";
import {
  CallSite,
  ExposedCallSite,
  RESTORED,
  RestoredExit,
  SuspensionExit,
} from "../../deopt/exits";
import { guestsOf, Snapshot } from "../../deopt/snapshot";
import { Constant, type Operand, type Operation, type Variable } from "../../graph/graph";
import { ANY, BOOLEAN, NUMBER, type Type } from "../../graph/types";
import type { Outcome, Result, State } from "../state/state";
import { UNDEFINED } from "../state/values";
import { leaveThrough, split } from "./branches";
import { recordCallee, stackArray } from "./callees";
import { escapeObjectsIn } from "./escape";
import { dispatchException, forkOnException, holdsBorrowedSlots, mustCatch } from "./exceptions";

export interface ResidualCall {
  readonly operation: Operation;
  readonly inputs: Operand[];
  readonly operator?: Operator;
  readonly type?: Type;
  /** Set for a call of a guest function, which is handed its depth and this site as arguments. */
  readonly guestCall?: { readonly node: Node | undefined };
}

/** The place of a call's first argument among its inputs. */
const FIRST_ARGUMENT = 2;

/** The place on the guest stack that lies `levels` above the function being evaluated. */
function depthAbove(state: State, levels: number): Variable {
  const { depth } = state.evaluation;
  const offset = state.invocation.guest.depth + levels;
  return offset === 0
    ? depth
    : state.emit("operator", [depth, new Constant(offset)], NUMBER, "none", "+");
}

export function calleeDepth(state: State): Variable {
  return depthAbove(state, 1);
}

const FRAME_IS_SHARED =
  "locals stay in the frame: the language keeps frames, and this may reach it";

/** Call this before code that could reach a running loop's frame by another reference. */
export function returnSharedFrame(state: State): void {
  const { borrowedFrame, isFrameShared, notes } = state.evaluation;
  if (!isFrameShared) return;
  // The last pass over a loop finds the frame returned already, and only its notes are kept.
  if (!notes.some(({ message }) => message === FRAME_IS_SHARED))
    state.note("allocation", FRAME_IS_SHARED);
  if (holdsBorrowedSlots(state)) escapeObjectsIn(state, borrowedFrame!);
}

export function emitResidualCall(state: State, call: ResidualCall): Result {
  returnSharedFrame(state);
  const { evaluation } = state;
  const { stack } = evaluation.context;
  const activations = describeActivations(state, call.guestCall?.node);
  const snapshot = evaluation.assume(stack.localsArePrivate)
    ? undefined
    : new Snapshot(state, "after");
  const spill = snapshot && spillVariables(state, snapshot);
  const entry = new Constant(
    snapshot ? new ExposedCallSite(activations, snapshot) : new CallSite(activations),
  );
  const canUnwind = call.operation === "call" && !evaluation.assume(stack.hasNoDrivers);
  let { inputs } = call;
  if (call.guestCall === undefined) {
    const [callee] = inputs;
    if (canUnwind && (callee.tag !== "constant" || suspendableBodyOf(callee.value) !== undefined)) {
      inputs = [new Constant(callSuspendably), UNDEFINED, new Constant(stack), ...inputs];
    }
    state.emit("store", [stackArray(state, "entries"), depthAbove(state, 0), entry], ANY, "write");
    state.emit(
      "store",
      [new Constant(stack), state.literal("depth"), calleeDepth(state)],
      ANY,
      "write",
    );
  } else {
    evaluation.callsGuest = true;
    inputs = inputs.toSpliced(FIRST_ARGUMENT, 0, calleeDepth(state), entry);
  }

  const value = state.emit(call.operation, inputs, call.type ?? ANY, "any", call.operator);
  state.memory = undefined;
  state.isDirty = true;
  const thrown = catchesCalls(state) ? catchFromCall(state, spill, call.guestCall) : [];
  if (spill !== undefined) exitIfRestored(state, spill, value, false);
  if (canUnwind) exitIfSuspended(state, value, call.guestCall);
  return thrown.length === 0 ? value : [{ state, value, threw: false }, ...thrown];
}

/** A `@Leaf` may write to anything, or outgrow a limit of the host, but does nothing else. */
export function emitLeafCall(
  state: State,
  inputs: Operand[],
  type: Type = ANY,
  operation: Operation = "call",
): Result {
  returnSharedFrame(state);
  const value = state.emit(operation, inputs, type, "write+throw");
  state.memory = undefined;
  if (catchesCalls(state)) return [...catchFromCall(state), { state, value, threw: false }];
  // A leaf is not on the guest stack, where the error of a host limit finds its position.
  const caught = forkOnException(state);
  const site = new CallSite(placesOf(state, undefined));
  const publish = [new Constant(site.publish), new Constant(site), ...state.evaluation.linkage];
  caught.emit("call", publish, ANY, "write");
  caught.block.terminator = { kind: "throw", inputs: [...caught.block.parameters] };
  return value;
}

/** The caller of a compiled loop resets the guest stack, so the loop must see exceptions first. */
function catchesCalls(state: State): boolean {
  return mustCatch(state) || state.evaluation.code.unit.kind === "loop";
}

/** Gives the paths on which the call just emitted throws. */
function catchFromCall(
  state: State,
  spill?: Variable,
  guestCall?: ResidualCall["guestCall"],
): Outcome[] {
  const caught = forkOnException(state);
  const [exception] = caught.block.parameters;
  if (spill !== undefined) exitIfRestored(caught, spill, exception, true);
  return dispatchException(caught, exception, guestCall);
}

/** The guest functions that are running, innermost first, each with the call that it waits for. */
function placesOf(state: State, callNode: Node | undefined): Activation[] {
  return guestsOf(state).map(({ root }, index, guests) => ({
    root,
    location: index === 0 ? callNode : guests[index - 1].callNode,
  }));
}

function describeActivations(state: State, callNode: Node | undefined): Activation[] {
  const guests = guestsOf(state);
  return placesOf(state, callNode).map((place, index) => ({
    ...place,
    callee: recordCallee(state, guests[index]),
  }));
}

/** Stores the snapshot's variables where a stack walk will find them, and gives that place. */
function spillVariables(state: State, { variables, linkage }: Snapshot): Variable {
  const { context, depth } = state.evaluation;
  const contents = [UNDEFINED, ...variables.slice(linkage.length)];
  const inputs = [
    new Constant(context.stack.spillArea),
    new Constant(context.stack),
    depth,
    new Constant(contents.length),
  ];
  const spill = state.emit("call", inputs, ANY, "read");
  contents.forEach((value, index) =>
    state.emit("store", [spill, new Constant(RESTORED + index), value], ANY, "write"),
  );
  return spill;
}

function exitIfRestored(state: State, spill: Variable, value: Variable, threw: boolean): void {
  const restored = state.emit("load", [spill, new Constant(RESTORED)], ANY, "read");
  const isUntouched = state.emit("operator", [restored, UNDEFINED], BOOLEAN, "none", "===");
  leaveThrough(split(state, isUntouched), new RestoredExit(threw), [restored, value]);
}

function exitIfSuspended(
  state: State,
  value: Variable,
  guestCall: ResidualCall["guestCall"],
): void {
  for (const { root } of guestsOf(state)) state.evaluation.assume(root.assumeSeldomSuspends());
  const goesOn = state.emit("operator", [value, new Constant(SUSPENDED)], BOOLEAN, "none", "!==");
  const suspended = split(state, goesOn);
  const snapshot = new Snapshot(suspended, "after");
  leaveThrough(suspended, new SuspensionExit(snapshot, guestCall), [...snapshot.variables]);
}
