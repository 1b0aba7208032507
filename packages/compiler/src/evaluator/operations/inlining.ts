import { Node } from "perigord/runtime";
import { ofClass } from "../../graph/types";
import type { IrFunction } from "../../ir";
import { Activation, type GuestActivation, Method } from "../state/activation";
import { Contents } from "../state/heap";
import type { Outcome, State } from "../state/state";
import { UNDEFINED, type Value, type Virtual } from "../state/values";

export function newArray(state: State, elements: Value[]): Virtual {
  return state.allocate(ofClass(Array, true), { kind: "array" }, new Contents(undefined, elements));
}

export interface Callee {
  readonly ir: IrFunction;
  readonly receiver: Value;
  readonly args: readonly Value[];
  readonly captured?: readonly Value[];
  /** Set if the callee belongs to another guest function than its caller. */
  readonly guest?: GuestActivation;
}

export function initialRegisters(state: State, { ir, receiver, args, captured }: Callee): Value[] {
  const registers = [receiver];
  const fixed = ir.parameterCount - (ir.hasRest ? 1 : 0);
  for (let index = 0; index < fixed; index++) registers.push(args[index] ?? UNDEFINED);
  if (ir.hasRest) registers.push(newArray(state, args.slice(fixed)));
  if (captured !== undefined) registers.push(...captured);
  while (registers.length < ir.registerCount) registers.push(UNDEFINED);
  return registers;
}

/** Evaluates a callee in place. The outcomes are back in the caller, still at the call. */
export function inline(state: State, callee: Callee): Outcome[] {
  const { activation, registers, position, evaluation } = state;
  const { ir, receiver, guest = activation.guest } = callee;
  state.registers = initialRegisters(state, callee);
  state.activation = new Activation(Method.of(ir), receiver, guest, {
    activation,
    registers,
    position,
  });
  state.position = 0;
  dependOnTree(state, activation.node);

  const outcomes = evaluation.evaluateMethod(state);
  for (const { state } of outcomes) {
    state.activation = activation;
    state.registers = registers.slice();
    state.position = position;
  }
  return outcomes;
}

/** Code that holds a node goes when its tree changes. A step to a child stays in the same tree. */
export function dependOnTree({ activation, evaluation }: State, from: Node | undefined): void {
  const { node } = activation;
  if (!(node instanceof Node) || node === from || (from !== undefined && node.getParent() === from))
    return;
  const root = from?.getParent() === node ? undefined : node.getRoot();
  if (root !== undefined) evaluation.assume(root.assumeUnchanged());
}
