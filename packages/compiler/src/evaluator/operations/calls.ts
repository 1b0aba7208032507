/** Calls of the interpreter's own functions: which are inlined, and which stay. */
import { Node } from "perigord/runtime/internal";
import { Constant } from "../../graph/graph";
import { classNamed, type IrFunction, lookupFunction, type Opaque } from "perigord/ir";
import { type Invocation, nodeOf } from "../state/invocation";
import type { Result, State } from "../state/state";
import { isChoice, UNDEFINED, type Value } from "../state/values";
import { builtinFor } from "./builtins";
import { onEachChoice } from "./choices";
import { toOperands } from "./escape";
import { Body, inline } from "./inlining";
import { type Intrinsic, INTRINSICS } from "./intrinsics";
import { DECLARED_TYPES } from "./operators";
import { emitLeafCall, emitResidualCall } from "./residual-calls";

/**
 * The longest helper that is inlined, in IR instructions. The limit does not apply to the methods
 * of nodes, nor to `@Inline` functions.
 */
const MAX_HELPER_LENGTH = 400;
/** How often an `@Inline` function is inlined into itself. */
const MAX_REQUESTED_RECURSION = 8;
/** How deep inlined methods may nest. Each level takes a few frames of the host's stack. */
const MAX_DEPTH = 20_000;

/** How much of its text names a function that has no name. */
const QUOTED_LENGTH = 60;

export function call(state: State, callee: Value, receiver: Value, args: readonly Value[]): Result {
  const intrinsic =
    callee.tag === "constant" && typeof callee.value === "function"
      ? findIntrinsic(callee.value)
      : undefined;
  if (intrinsic !== undefined && args.some(isChoice)) {
    return onEachChoice(state, args, (side, resolved) => call(side, callee, receiver, resolved));
  }
  const result = intrinsic?.(state, receiver, args);
  if (result !== undefined) return result;
  const body = bodyOf(state, state.resolve(callee));
  const obstacle =
    body instanceof Body ? obstacleToInlining(state, body.method.ir, receiver) : body.reason;
  if (obstacle === undefined) return inline(state, body as Body, receiver, args);

  if ("isLeaf" in body && body.isLeaf) {
    return emitLeafCall(
      state,
      toOperands(state, [callee, receiver, ...args]),
      body.gives && DECLARED_TYPES[body.gives],
    );
  }
  const name = nameOf(state.resolve(callee));
  const isDeliberate = "deliberate" in body && body.deliberate;
  // A node that is handed the frame runs part of the guest function, which thus stays interpreted.
  const takesFrame = args.includes(state.invocation.guest.frame);
  const isBailout = !isDeliberate && takesFrame && mayBeNode(receiver);
  const advice = isBailout ? `; ${adviceOn(receiver, callee)}` : "";
  state.note(isBailout ? "bailout" : "call", `${name} stays a call: ${obstacle}${advice}`);
  return emitResidualCall(state, {
    operation: "call",
    inputs: toOperands(state, [callee, receiver, ...args]),
  });
}

export function apply(state: State, callee: Value, receiver: Value, args: Value): Result {
  const array = state.resolve(args);
  if (array.tag === "virtual")
    return call(state, callee, receiver, state.touch(array).values.slice());
  return call(state, new Constant(Reflect.apply), UNDEFINED, [callee, receiver, args]);
}

function findIntrinsic(fn: object): Intrinsic | undefined {
  return INTRINSICS.get(fn) ?? builtinFor(fn);
}

function bodyOf({ evaluation: { catalog } }: State, callee: Value): Body | Opaque {
  if (callee.tag === "virtual" && callee.origin.kind === "closure") {
    return new Body(catalog.methodOf(callee.origin.ir), callee.origin.args);
  }
  if (callee.tag !== "constant" || typeof callee.value !== "function") {
    return { reason: "its target is not a constant", deliberate: false };
  }
  const found = lookupFunction(callee.value) ?? { reason: "it has no IR", deliberate: false };
  if (!("ir" in found)) return found;
  const captured = found.captured.map((value) => new Constant(value));
  return new Body(catalog.methodOf(found.ir), captured);
}

function obstacleToInlining(
  { invocation }: State,
  ir: IrFunction,
  receiver: Value,
): string | undefined {
  if (invocation.depth >= MAX_DEPTH) return "calls are nested too deeply";
  const node = nodeOf(receiver);
  // A step to another node is no recursion: the tree is finite.
  if (node !== undefined && node !== invocation.node) return undefined;
  if (copiesOf(ir, invocation) > (ir.alwaysInline ? MAX_REQUESTED_RECURSION : 0))
    return "it is recursive";
  const isTooLarge = node === undefined && !ir.alwaysInline && ir.code.length > MAX_HELPER_LENGTH;
  return isTooLarge ? "it is too large; mark it @Inline to insist" : undefined;
}

/** How many invocations of a function are running within the present node. */
function copiesOf(ir: IrFunction, innermost: Invocation): number {
  let copies = 0;
  let invocation: Invocation | undefined = innermost;
  for (
    ;
    invocation !== undefined && invocation.node === innermost.node;
    invocation = invocation.caller?.invocation
  ) {
    if (invocation.method.ir === ir && invocation.guest === innermost.guest) copies++;
  }
  return copies;
}

function nameOf(callee: Value): string {
  if (callee.tag === "virtual" && callee.origin.kind === "closure") return callee.origin.ir.name;
  if (callee.tag === "constant" && typeof callee.value === "function") {
    const text = Function.prototype.toString.call(callee.value).replace(/\s+/g, " ");
    return callee.value.name || `the lambda ${text.slice(0, QUOTED_LENGTH)}`;
  }
  const load =
    callee.tag === "variable" && callee.definition?.operation === "load"
      ? callee.definition
      : undefined;
  return load?.inputs[1].tag === "constant" ? String(load.inputs[1].value) : "a function";
}

function adviceOn(receiver: Value, callee: Value): string {
  const node = nodeOf(receiver);
  if (node === undefined)
    return "hold the node in a @Child or @Children field, and mark a loop over children @ExplodeLoop";
  if (callee.tag !== "constant") return "make the field that holds the function readonly";
  const { name } = node.constructor;
  const explain = "see `perigord generate --explain`";
  return classNamed(name) === undefined ? `export ${name}, and ${explain}` : explain;
}

function mayBeNode(receiver: Value): boolean {
  return receiver.tag !== "constant" || receiver.value instanceof Node;
}
