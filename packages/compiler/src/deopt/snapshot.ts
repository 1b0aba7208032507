/**
 * Deoptimization. A snapshot is the evaluator's own state at an exit: the stack of inlined methods,
 * with registers that hold constants, variables and virtual objects. Compiled code supplies just
 * the variables. From those the snapshot rebuilds the objects, pushes the guest frames, and lets
 * the IR evaluator finish each method, innermost first:
 *
 *     return exit3(depth, v1, v7);     checkedInt       at its `throw`
 *                                      AddNode.execute  after its call, left = v1
 *                                      ...
 *                                      Root.activate    after its call, frame = Frame [v1, v7]
 */
import type { Frame, GuestCaller, Node } from "perigord/runtime/internal";
import type { Operand, Variable } from "../graph/graph";
import type { Class } from "../graph/types";
import { type IrFunction, makeClosure, type PendingMethod, PendingMethods } from "perigord/ir";
import type { Caller, GuestActivation } from "../evaluator/state/invocation";
import type { Heap } from "../evaluator/state/heap";
import { Materializer } from "../evaluator/state/materializer";
import type { State } from "../evaluator/state/state";
import type { Value } from "../evaluator/state/values";
import { choose } from "../support/boxes";
import type { CompiledCode } from "./compiled-code";

/** How the instruction at a snapshot ended, if it has run. */
export interface Completion {
  readonly threw: boolean;
  readonly value: unknown;
  /** Set if the instruction is the call of a guest function. */
  readonly guestCall?: { readonly node: Node | undefined };
}

export class Snapshot {
  readonly code: CompiledCode;
  readonly top: Caller;
  readonly heap: Heap;
  /** The registers of `top` that the interpreter will read. */
  readonly live: readonly number[];
  readonly linkage: readonly Variable[];
  private collected: readonly Variable[] | undefined = undefined;

  constructor(state: State, when: "before" | "after") {
    const { invocation, registers, position, evaluation } = state;
    const { method } = invocation;
    this.code = evaluation.code;
    this.top = { invocation, registers: registers.slice(), position };
    this.heap = state.heap.fork();
    this.live =
      when === "before" ? method.liveness.before(position) : method.liveness.across(position);
    this.linkage = evaluation.linkage;
  }

  /** What compiled code must supply, starting with the linkage. */
  get variables(): readonly Variable[] {
    if (this.collected !== undefined) return this.collected;
    const { invocation, registers } = this.top;
    const collector = new VariableCollector(this.heap);
    for (const root of [...this.linkage, ...invocation.roots(registers, this.live)])
      collector.materialize(root);
    return (this.collected = [...collector.variables]);
  }
}

/**
 * Finds the variables that rebuilding the objects will need, by a rehearsal that builds nothing.
 */
class VariableCollector extends Materializer<void> {
  readonly variables = new Set<Variable>();

  protected operand(operand: Operand): void {
    if (operand.tag === "variable") this.variables.add(operand);
  }

  protected construct(): void {}
  protected choose(): void {}
  protected literal(): void {}
  protected closure(): void {}
  protected store(): void {}
}

/** One invocation of compiled code, turned back into the interpreter's state. */
export class RestoredState extends Materializer<unknown> {
  private readonly values = new Map<Variable, unknown>();
  private readonly depth: number;
  private readonly caller: GuestCaller;

  constructor(
    readonly snapshot: Snapshot,
    values: readonly unknown[],
  ) {
    super(snapshot.heap);
    snapshot.variables.forEach((variable, index) => this.values.set(variable, values[index]));
    this.depth = values[0] as number;
    this.caller = values[1] as GuestCaller;
  }

  /** The guest frames, innermost first. */
  frames(): Frame[] {
    return guestsOf(this.snapshot.top).map((guest) => this.materialize(guest.frame) as Frame);
  }

  /** Runs the unit to its end. `completion` is for a snapshot taken after its instruction. */
  finish(completion?: Completion): unknown {
    const { top, live, code } = this.snapshot;
    const { stack } = code.unit.root.context;
    if (code.unit.kind === "function") stack.callers[this.depth] = this.caller;
    // Every object is rebuilt before anything runs, since running may change what they hold.
    const levels = new Map(
      guestsOf(top).map((guest) => [guest, { root: guest.root, depth: this.depth + guest.depth }]),
    );
    const pending: PendingMethod[] = [];
    for (
      let caller: Caller | undefined = top;
      caller !== undefined;
      caller = caller.invocation.caller
    ) {
      const { invocation, registers, position } = caller;
      const needed = caller === top ? live : invocation.method.liveness.across(position);
      const level = levels.get(invocation.guest)!;
      pending.push({
        ir: invocation.method.ir,
        registers: this.restore(registers, needed),
        position,
        level,
      });
    }
    for (const { depth, frame, callNode } of guestsOf(top).reverse()) {
      stack.entries[this.depth + depth] = this.materialize(frame) as Frame;
      if (depth > 0) stack.callers[this.depth + depth] = callNode;
    }
    const { root, depth } = pending[0].level;
    const callee = completion?.guestCall && { root, depth: depth + 1 };
    if (callee !== undefined) stack.callers[callee.depth] = completion!.guestCall!.node;
    return new PendingMethods(stack, pending, callee, code.unit.kind === "function").finish(
      completion,
    );
  }

  private restore(registers: readonly Value[], live: readonly number[]): unknown[] {
    const restored: unknown[] = registers.map(() => undefined);
    for (const register of live) restored[register] = this.materialize(registers[register]);
    return restored;
  }

  protected operand(operand: Operand): unknown {
    return operand.tag === "constant" ? operand.value : this.values.get(operand);
  }

  protected construct(type: Class, args: unknown[]): unknown {
    return Reflect.construct(type, args);
  }

  protected choose(type: Class, fields: unknown[]): unknown {
    return Reflect.apply(choose, undefined, [type, ...fields]);
  }

  protected literal(keys: readonly string[] | undefined, values: unknown[]): unknown {
    return keys === undefined ? values : Object.fromEntries(keys.map((key, i) => [key, values[i]]));
  }

  protected closure(ir: IrFunction, captured: unknown[]): unknown {
    return makeClosure(ir, captured);
  }

  protected store(object: unknown, key: string | number, value: unknown): void {
    (object as Record<string, unknown>)[key] = value;
  }
}

/** The guest functions that are inlined at a point, innermost first. */
export function guestsOf({ invocation }: Pick<Caller, "invocation">): GuestActivation[] {
  const guests = [invocation.guest];
  for (let guest = invocation.guest.caller; guest !== undefined; guest = guest.caller)
    guests.push(guest);
  return guests;
}
