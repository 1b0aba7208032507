/**
 * Operations that stay in the code and may run anything: calls, getters, unknown constructors.
 * Before one, the code puts itself on the guest stack; after it, nothing is known about memory and
 * the code itself may have been invalidated.
 *
 * Handlers are compiled only for the types of exception that have come out of such calls in this
 * unit. Any other exits. So a `catch` for guest control flow costs calls inside it nothing.
 */
import type { Activation, Node } from "perigord/runtime/internal";
import {
  CallSite,
  ExceptionExit,
  ExposedCallSite,
  RESTORED,
  RestoredExit,
} from "../../deopt/exits";
import { guestsOf, Snapshot } from "../../deopt/snapshot";
import { Constant, type Operand, type Operation, type Variable } from "../../graph/graph";
import { ANY, BOOLEAN, NUMBER, type Type } from "../../graph/types";
import { framesMayBeCaptured, type Operator } from "perigord/ir";
import type { Outcome, Result, State } from "../state/state";
import { literal, UNDEFINED } from "../state/values";
import { leaveThrough, split, testType } from "./branches";
import { recordCallee } from "./callees";
import { escapeObjectsIn } from "./escape";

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
    : state.emit("operator", [depth, literal(offset)], NUMBER, "none", "+");
}

export function calleeDepth(state: State): Variable {
  return depthAbove(state, 1);
}

/** Whether slots of a live frame would be lost if an exception left the unit here. */
function holdsBorrowedSlots({ evaluation: { borrowedFrame }, heap }: State): boolean {
  return borrowedFrame !== undefined && heap.read(borrowedFrame).real === undefined;
}

/** Whether an exception from the present instruction cannot simply leave the unit. */
export function mustCatch(state: State): boolean {
  return state.isInsideTry || holdsBorrowedSlots(state);
}

/** Call this before code that could reach a running loop's frame by another reference. */
export function returnSharedFrame(state: State): void {
  if (!holdsBorrowedSlots(state) || !framesMayBeCaptured()) return;
  state.note(
    "allocation",
    "locals stay in the frame: the language keeps frames, and this may reach it",
  );
  escapeObjectsIn(state, state.evaluation.borrowedFrame!);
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
  let { inputs } = call;
  if (call.guestCall === undefined) {
    state.emit("store", [new Constant(stack.entries), depthAbove(state, 0), entry], ANY, "write");
    state.emit("store", [new Constant(stack), literal("depth"), calleeDepth(state)], ANY, "write");
  } else {
    inputs = inputs.toSpliced(FIRST_ARGUMENT, 0, calleeDepth(state), entry);
  }

  const value = state.emit(call.operation, inputs, call.type ?? ANY, "write", call.operator);
  evaluation.residualCalls.add(value);
  state.memory = undefined;
  state.isDirty = true;
  const thrown = mustCatch(state) ? catchExceptions(state, spill) : [];
  if (spill !== undefined) exitIfRestored(state, spill, value, false);
  return thrown.length === 0 ? value : [{ state, value, threw: false }, ...thrown];
}

/** A `@Leaf` may write to anything, or outgrow a limit of the host, but does nothing else. */
export function emitLeafCall(state: State, inputs: Operand[], type: Type = ANY): Result {
  returnSharedFrame(state);
  const value = state.emit("call", inputs, type, "write");
  state.memory = undefined;
  return mustCatch(state) ? [...catchExceptions(state), { state, value, threw: false }] : value;
}

/** Gives the paths on which the instruction just emitted throws. */
export function catchExceptions(state: State, spill?: Variable): Outcome[] {
  const { graph, code } = state.evaluation;
  const { block } = state;
  const exception = graph.newVariable(ANY);
  let caught = state.fork();
  caught.block.parameters.push(exception);
  block.terminator = { kind: "try", inputs: [], then: state.startBlock(), caught: caught.block };
  if (spill !== undefined) exitIfRestored(caught, spill, exception, true);

  const outcomes: Outcome[] = [];
  for (const type of code.speculations.exceptionsIn(code.unit)) {
    const matches = testType(caught, exception, type);
    if (matches.tag === "constant" && !matches.value) continue;
    outcomes.push({ state: caught, value: exception, threw: true });
    if (matches.tag === "constant") return outcomes;
    caught = split(caught, matches);
  }
  const snapshot = new Snapshot(caught, "after");
  leaveThrough(caught, new ExceptionExit(snapshot), [...snapshot.variables, exception]);
  return outcomes;
}

function describeActivations(state: State, callNode: Node | undefined): Activation[] {
  return guestsOf(state).map((guest, index, guests) => ({
    root: guest.root,
    callee: recordCallee(state, guest),
    location: index === 0 ? callNode : guests[index - 1].callNode,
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
    literal(contents.length),
  ];
  const spill = state.emit("call", inputs, ANY, "read");
  contents.forEach((value, index) =>
    state.emit("store", [spill, literal(RESTORED + index), value], ANY, "write"),
  );
  return spill;
}

function exitIfRestored(state: State, spill: Variable, value: Variable, threw: boolean): void {
  const restored = state.emit("load", [spill, literal(RESTORED)], ANY, "read");
  const isUntouched = state.emit("operator", [restored, UNDEFINED], BOOLEAN, "none", "===");
  leaveThrough(split(state, isUntouched), new RestoredExit(threw), [restored, value]);
}
