/** Calls of guest functions: inlined, or made straight to the callee's code with plain arguments. */
import {
  CallSiteNode,
  CallTarget,
  DirectCallNode,
  Frame,
  LoopNode,
  type Node,
  type RootNode,
  VARIADIC,
} from "perigord/runtime";
import { Constant, type Operand } from "../../graph/graph";
import { ANY } from "../../graph/types";
import { lookupFunction } from "../../ir";
import { GuestActivation, Method } from "../state/activation";
import { Bailout } from "../state/budget";
import type { Result, State } from "../state/state";
import { literal, UNDEFINED, type Value } from "../state/values";
import { constructVirtual } from "./construction";
import { toOperand, toOperands } from "./escape";
import { Body, inline } from "./inlining";
import { emitRealCall } from "./real-calls";

/** Functions of this many nodes cost less than a call, and are inlined wherever they are met. */
const TRIVIAL_NODES = 16;
const MAX_CALLEE_NODES = 600;
const MAX_INLINED_NODES = 1500;
/** Well below the 60 KB of bytecode past which V8 does not optimize a function. */
const MAX_SIZE_FOR_INLINING = 24_000;
const MAX_INLINING_DEPTH = 12;
/** Small functions are inlined into themselves, twice over. In larger ones the call matters less. */
const MAX_RECURSIVE_NODES = 140;
const MAX_RECURSIVE_COPIES = 2;
/** Iterations per call. */
const LONG_LOOP = 30;
const MIN_FREQUENCY = 0.05;
const MIN_RECURSIVE_FREQUENCY = 0.15;

export function callGuest(state: State, target: Value, args: Value, caller: Value): Result {
  const node = caller.tag === "constant" ? (caller.value as Node | undefined) : undefined;
  // An indirect call's target is known where a function that was handed a closure is inlined.
  if (target.tag === "constant" && node instanceof CallSiteNode) {
    const { root } = target.value as CallTarget;
    const { guest } = state.activation;
    const frequency =
      guest.frequency * Math.min(1, node.calls / Math.max(1, guest.root.getCallTarget().calls));
    const obstacle = obstacleToInlining(state, root, frequency);
    if (obstacle === undefined) {
      state.note("inlined", root.name);
      const path = state.evaluation.extendPath(guest.path, node);
      return activate(state, new GuestActivation(root, guest, node, path, frequency), args);
    }
    state.note("call", `${root.name} is not inlined: ${obstacle}`);
  } else {
    state.note("call", "an indirect guest call");
  }
  return emitGuestCall(state, target, args, node);
}

/** Evaluates one activation of a guest function. */
function activate(state: State, guest: GuestActivation, args: Value): Result {
  const receiver = new Constant(guest.root);
  const frame = constructVirtual(state, Frame, [receiver, args], guest);
  // Only a trial that is running out of budget can keep a frame from being virtual.
  guest.frame = frame ?? state.evaluation.budget.failTrial();
  return inline(state, bodyOf(guest.root.activate), receiver, [guest.frame], guest);
}

/** The body of a method of the framework. */
export function bodyOf(method: unknown): Body {
  const found = lookupFunction(method);
  if (found === undefined || !("ir" in found)) throw new Bailout("the framework's IR is missing");
  return new Body(Method.of(found.ir));
}

function obstacleToInlining(state: State, root: RootNode, frequency: number): string | undefined {
  const { budget, context } = state.evaluation;
  const { guest } = state.activation;
  let copies = 0;
  for (let outer: GuestActivation | undefined = guest; outer !== undefined; outer = outer.caller) {
    if (outer.root === root) copies++;
  }
  const tree = nodesOf(root);
  const nodes = tree.length;
  if (root.context !== context) return "it belongs to another context";
  // A loop is evaluated at least twice, so its nodes count double.
  const mayRecur =
    nodes * (tree.some((node) => node instanceof LoopNode) ? 2 : 1) <= MAX_RECURSIVE_NODES;
  if (copies > (mayRecur ? MAX_RECURSIVE_COPIES : 0)) return "it is recursive";
  // Its time goes into its own unit, so a copy of its first level elsewhere would gain nothing.
  const callsItself = tree.some(
    (node) => node instanceof DirectCallNode && node.target.root === root,
  );
  if (callsItself && copies === 0) return "it is recursive";
  if (guest.depth >= MAX_INLINING_DEPTH) return "calls are nested too deeply";
  if (nodes <= TRIVIAL_NODES && copies === 0) return undefined;
  if (nodes > MAX_CALLEE_NODES) return "it is too large";
  if (frequency < (copies > 0 ? MIN_RECURSIVE_FREQUENCY : MIN_FREQUENCY))
    return "it is seldom called here";
  // A call costs a function with a long loop next to nothing, so it leaves room for the others.
  const share = root.heat > LONG_LOOP * root.getCallTarget().calls ? 1 / 3 : copies > 0 ? 1 / 2 : 1;
  if (
    budget.inlinedNodes + nodes > share * MAX_INLINED_NODES ||
    budget.size > share * MAX_SIZE_FOR_INLINING
  ) {
    return "the unit has used its budget";
  }
  budget.inlinedNodes += nodes;
  return undefined;
}

/** The nodes of a tree, or enough of them to tell that it is too large. */
function nodesOf(root: Node): Node[] {
  const nodes = [root];
  for (let next = 0; next < nodes.length && nodes.length <= MAX_CALLEE_NODES; next++) {
    for (const child of nodes[next].getChildren()) nodes.push(child);
  }
  return nodes;
}

function emitGuestCall(state: State, target: Value, args: Value, node: Node | undefined): Result {
  const array = state.resolve(args);
  const count = array.tag === "virtual" ? state.touch(array).values.length : Infinity;
  const isForeign =
    target.tag === "constant" &&
    (target.value as CallTarget).root.context !== state.evaluation.context;
  if (array.tag !== "virtual" || count > VARIADIC || isForeign) {
    const inputs = [new Constant(CallTarget.prototype.enter), target, args, new Constant(node)];
    return emitRealCall(state, { operation: "call", inputs: toOperands(state, inputs) });
  }
  const operands = toOperands(state, state.touch(array).values);
  const code = state.emit(
    "load",
    [unitOf(state, toOperand(state, target), count), literal("code")],
    ANY,
    "read",
  );
  const inputs = [code, UNDEFINED, ...operands];
  return emitRealCall(state, { operation: "call", inputs, guestCall: { node } });
}

function unitOf(state: State, target: Operand, count: number): Operand {
  if (target.tag === "constant") return new Constant((target.value as CallTarget).unitFor(count));
  const unitFor = state.emit("load", [target, literal("unitFor")], ANY, "read");
  return state.emit("call", [unitFor, target, literal(count)], ANY, "read");
}
