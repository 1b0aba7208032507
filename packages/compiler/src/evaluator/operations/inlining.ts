import type { Node } from "perigord/runtime/internal";
import { ofClass } from "../../graph/types";
import { Invocation, type GuestActivation, type Method } from "../state/invocation";
import { Contents } from "../state/heap";
import type { Outcome, State } from "../state/state";
import { UNDEFINED, type Value, type Virtual } from "../state/values";

const ARRAY = ofClass(Array, true);

export function newArray(state: State, elements: Value[]): Virtual {
  return state.allocate(ARRAY, { kind: "array" }, new Contents(undefined, elements));
}

/** A function that can be inlined. */
export class Body {
  constructor(
    readonly method: Method,
    readonly captured: readonly Value[] = [],
  ) {}

  initialRegisters(state: State, receiver: Value, args: readonly Value[]): Value[] {
    state.evaluation.admitLiterals(this.method);
    const { parameterCount, hasRest } = this.method.ir;
    const registers = this.method.blankRegisters.slice();
    const fixed = hasRest ? parameterCount - 1 : parameterCount;
    registers[0] = receiver;
    for (let index = 0; index < fixed; index++)
      registers[index + 1] = index < args.length ? args[index] : UNDEFINED;
    if (hasRest) registers[parameterCount] = newArray(state, args.slice(fixed));
    for (let index = 0; index < this.captured.length; index++) {
      registers[parameterCount + 1 + index] = this.captured[index];
    }
    return registers;
  }
}

/**
 * Evaluates a callee in place. The outcomes are back in the caller, still at the call.
 * `guest` is given if the callee belongs to another guest function than its caller.
 */
export function inline(
  state: State,
  body: Body,
  receiver: Value,
  args: readonly Value[],
  guest: GuestActivation = state.invocation.guest,
): Outcome[] {
  const { invocation, registers, position } = state;
  state.registers = body.initialRegisters(state, receiver, args);
  state.invocation = new Invocation(body.method, receiver, guest, {
    invocation,
    registers,
    position,
  });
  state.position = 0;
  dependOnTree(state, invocation.node);

  const outcomes = state.evaluation.evaluateMethod(state);
  for (let index = 0; index < outcomes.length; index++) {
    const after = outcomes[index].state;
    after.invocation = invocation;
    after.registers = registers.slice();
    after.position = position;
  }
  return outcomes;
}

/**
 * Makes the code depend on the tree of the present node, so that replacing a node discards the code. The
 * tree of `from`'s child or parent is a dependency already.
 */
export function dependOnTree({ invocation, evaluation }: State, from: Node | undefined): void {
  const { node } = invocation;
  if (node === undefined || node === from) return;
  if (from !== undefined && (node.getParent() === from || from.getParent() === node)) return;
  const root = node.getRoot();
  if (root !== undefined) evaluation.assume(root.assumeSameNodes());
}
