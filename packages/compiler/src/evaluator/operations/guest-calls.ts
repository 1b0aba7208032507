/** Calls of guest functions: inlined, or made straight to the callee's code with plain arguments. */
import { CallSiteNode, CallTarget, Frame, type Node, VARIADIC } from "perigord/runtime/internal";
import { Constant, type Operand } from "../../graph/graph";
import { ANY } from "../../graph/types";
import { lookupFunction } from "perigord/ir";
import { GuestActivation } from "../state/invocation";
import { Bailout } from "../state/budget";
import type { Evaluation } from "../state/evaluation";
import type { Result, State } from "../state/state";
import { UNDEFINED, type Value } from "../state/values";
import { constructVirtual } from "./construction";
import { toOperand, toOperands } from "./escape";
import { Body, inline } from "./inlining";
import { decideInlining } from "./inlining-policy";
import { emitResidualCall } from "./residual-calls";

export function callGuest(state: State, target: Value, args: Value, caller: Value): Result {
  const node = caller.tag === "constant" ? (caller.value as Node | undefined) : undefined;
  // An indirect call's target is known where a function that was handed a closure is inlined.
  if (target.tag === "constant" && node instanceof CallSiteNode) {
    const { root } = target.value as CallTarget;
    root.prepareTree();
    const { guest } = state.invocation;
    const frequency =
      guest.frequency * Math.min(1, node.calls / Math.max(1, guest.root.getCallTarget().calls));
    const obstacle = decideInlining(state, root, frequency);
    if (obstacle === undefined) {
      state.note("inlined", root.name, undefined, root);
      const path = state.evaluation.extendPath(guest.path, node);
      return activate(state, new GuestActivation(root, guest, node, path, frequency), args);
    }
    state.note("call", `${root.name} is not inlined: ${obstacle}`);
  } else {
    state.note("call", "an indirect guest call");
  }
  return emitGuestCall(state, target, args, node);
}

/** Evaluates one invocation of a guest function. */
function activate(state: State, guest: GuestActivation, args: Value): Result {
  const receiver = new Constant(guest.root);
  const frame = constructVirtual(state, Frame, [receiver, args], guest);
  // Only a trial that is running out of budget can keep a frame from being virtual.
  guest.frame = frame ?? state.evaluation.budget.failTrial();
  return inline(
    state,
    frameworkBody(state.evaluation, guest.root.activate),
    receiver,
    [guest.frame],
    guest,
  );
}

/** The body of a method of the framework. */
export function frameworkBody({ catalog }: Evaluation, method: unknown): Body {
  const found = lookupFunction(method);
  if (found === undefined || !("ir" in found)) throw new Bailout("the framework's IR is missing");
  return new Body(catalog.methodOf(found.ir));
}

function emitGuestCall(state: State, target: Value, args: Value, node: Node | undefined): Result {
  const array = state.resolve(args);
  const count = array.tag === "virtual" ? state.touch(array).values.length : Infinity;
  const isForeign =
    target.tag === "constant" &&
    (target.value as CallTarget).root.context !== state.evaluation.context;
  if (array.tag !== "virtual" || count > VARIADIC || isForeign) {
    const inputs = [new Constant(CallTarget.prototype.enter), target, args, new Constant(node)];
    return emitResidualCall(state, { operation: "call", inputs: toOperands(state, inputs) });
  }
  const operands = toOperands(state, state.touch(array).values);
  const code = state.emit(
    "load",
    [unitOf(state, toOperand(state, target), count), state.literal("code")],
    ANY,
    "read",
  );
  const inputs = [code, UNDEFINED, ...operands];
  return emitResidualCall(state, { operation: "call", inputs, guestCall: { node } });
}

function unitOf(state: State, target: Operand, count: number): Operand {
  if (target.tag === "constant") return new Constant((target.value as CallTarget).unitFor(count));
  const unitFor = state.emit("load", [target, state.literal("unitFor")], ANY, "read");
  return state.emit("call", [unitFor, target, new Constant(count)], ANY, "read");
}
