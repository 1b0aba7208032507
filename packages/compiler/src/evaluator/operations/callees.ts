/**
 * Lets a stack walk tell which closure each activation runs, for the roots that have a `soleClosure`.
 * A walk can start only inside a residual call, so code without one does nothing. Nor does code
 * that knows the closure, as it does for a function that has only one. Any other closure is stored.
 */
import { VARIADIC } from "perigord/runtime/internal";
import { Constant, type Operand } from "../../graph/graph";
import { ANY, NUMBER } from "../../graph/types";
import type { GuestActivation } from "../state/invocation";
import type { State } from "../state/state";
import { UNDEFINED, type Value } from "../state/values";
import { toOperand } from "./escape";

/** Gives the activation's closure if that is a constant, and otherwise has the code store it. */
export function recordCallee(state: State, { root, frame, depth }: GuestActivation): unknown {
  if (root.soleClosure === undefined) return undefined;
  const { evaluation } = state;
  const sole = depth === 0 ? root.soleClosure.get() : undefined;
  if (sole !== undefined && evaluation.assume(root.soleClosure.isSole)) return sole;
  const { unit } = evaluation.code;
  if (depth === 0 && unit.kind === "function" && unit.arity > 0 && unit.arity < VARIADIC) {
    evaluation.storesOwnCallee = true;
    return undefined;
  }
  const callee = toOperand(state, read(state, read(state, frame, "args"), 0));
  if (callee.tag === "constant") return callee.value;
  const place = state.emit(
    "operator",
    [evaluation.depth, new Constant(depth)],
    NUMBER,
    "none",
    "+",
  );
  state.emit("store", [stackArray(state, "callees"), place, callee], ANY, "write");
  return undefined;
}

function read(state: State, holder: Value, key: "args" | 0): Value {
  const object = state.resolve(holder);
  if (object.tag !== "virtual")
    return state.emit(
      "load",
      [toOperand(state, object), key === 0 ? new Constant(key) : state.literal(key)],
      ANY,
      "read",
    );
  const { keys, values } = state.touch(object);
  return values[key === 0 ? key : keys!.indexOf(key)] ?? UNDEFINED;
}

/** One of the guest stack's arrays. Each continuation has its own. */
export function stackArray(state: State, name: "entries" | "callees"): Operand {
  const { stack } = state.evaluation.context;
  return state.evaluation.assume(stack.hasNoDrivers)
    ? new Constant(stack[name])
    : state.emit("load", [new Constant(stack), state.literal(name)], ANY, "read");
}
