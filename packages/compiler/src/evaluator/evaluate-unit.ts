/**
 * The partial evaluator. It runs the interpreter's IR with the guest's tree as a constant and the
 * guest's data unknown. What depends only on the tree is done now; the rest is left in a graph.
 *
 *     execute(frame) {                                          for the tree of `a + 1`:
 *       const left = this.left.execute(frame);
 *       const right = this.right.execute(frame);                v2 = test v1 number;  or exit
 *       if (isInt(left) && isInt(right)) {                      v3 = v1 + 1
 *         try { return addExact(left, right); } ...             v4 = isSafeInteger v3;  or exit
 *
 * `state/` is what a path knows, `operations/` evaluates single instructions, and `control/` drives
 * paths through branches, merges and loops.
 */
import { Frame, type FunctionUnit, type LoopUnit, VARIADIC } from "perigord/runtime/internal";
import type { CompiledCode } from "../deopt/compiled-code";
import { Constant, type Variable } from "../graph/graph";
import { ANY, ofClass, type Type } from "../graph/types";
import { evaluateMethod } from "./control/method-walk";
import { toOperand } from "./operations/escape";
import { frameworkBody } from "./operations/guest-calls";
import { constructVirtual } from "./operations/construction";
import { dependOnTree, newArray } from "./operations/inlining";
import { mayKeepFrames } from "./frame-sharing";
import { Invocation, GuestActivation } from "./state/invocation";
import type { Catalog } from "./state/catalog";
import { Evaluation } from "./state/evaluation";
import { Region } from "./state/facts";
import { Contents, Heap } from "./state/heap";
import { State } from "./state/state";
import { type Value, type Virtual } from "./state/values";

export function evaluateUnit(code: CompiledCode, catalog: Catalog): Evaluation {
  const { unit } = code;
  const evaluation = new Evaluation(code, catalog, evaluateMethod);
  const receiver = new Constant(unit.node);
  const body = frameworkBody(
    evaluation,
    unit.kind === "loop" ? unit.loop.executeRemainder : unit.root.activate,
  );
  const guest = new GuestActivation(unit.root, undefined, undefined, 0, 1);
  const start = (): Invocation => new Invocation(body.method, receiver, guest, undefined);

  const state = new State(
    evaluation,
    evaluation.graph.entry,
    new Region(),
    start(),
    [],
    new Heap(),
  );
  state.registers = body.initialRegisters(state, receiver, []);
  const frame = unit.kind === "loop" ? borrowFrame(state, unit) : makeFrame(state, unit);
  guest.frame = state.registers[1] = frame;
  state.invocation = start(); // Now with the frame among the values that it holds.
  dependOnTree(state, undefined);

  for (const { state: end, value, threw } of evaluateMethod(state)) {
    const inputs = [toOperand(end, value)];
    if (unit.kind === "loop") toOperand(end, frame);
    end.block.terminator = { kind: threw ? "throw" : "return", inputs };
  }
  return evaluation;
}

function addParameter({ evaluation: { graph } }: State, type: Type): Variable {
  graph.entry.parameters.push(graph.newVariable(type));
  return graph.entry.parameters.at(-1)!;
}

function makeFrame(state: State, { root, arity }: FunctionUnit): Virtual {
  const args =
    arity === VARIADIC
      ? addParameter(state, ofClass(Array, true))
      : newArray(
          state,
          Array.from({ length: arity }, () => addParameter(state, ANY)),
        );
  return constructVirtual(state, Frame, [new Constant(root), args])!;
}

/**
 * A running loop has a real frame, which the unit borrows: the slots move into variables, and are
 * written back where the virtual frame escapes.
 */
function borrowFrame(state: State, { root }: LoopUnit): Virtual {
  const borrow = (
    object: Variable,
    keys: (keyof Frame)[] | undefined,
    values: Value[],
    path: number,
  ): Virtual => {
    const virtual = state.allocate(
      object.type,
      { kind: "borrowed", object },
      new Contents(keys, values),
      path,
    );
    // The array of slots counts as changed from the start, so that writing back the frame writes
    // back the slots too.
    virtual.initial = values.map((value) => (value.tag === "virtual" ? undefined : value));
    return virtual;
  };
  const load = (object: Variable, key: keyof Frame | number, type: Type): Variable =>
    state.emit(
      "load",
      [object, typeof key === "string" ? state.literal(key) : new Constant(key)],
      type,
      "read",
    );

  const real = addParameter(state, ofClass(Frame, true));
  const realSlots = load(real, "slots", ofClass(Array, true));
  const slots = borrow(
    realSlots,
    undefined,
    root.layout.names.map((_, slot) => load(realSlots, slot, ANY)),
    -1,
  );
  const args = load(real, "args", ofClass(Array, true));
  const frame = borrow(real, ["root", "args", "slots"], [new Constant(root), args, slots], -2);
  frame.constants = new Map([["root", new Constant(root)]]);
  state.evaluation.isFrameShared = mayKeepFrames(root);
  return (state.evaluation.borrowedFrame = frame);
}
