/** Turns an activation of printed code back into the interpreter's state, and finishes it there. */
import { applyOperator, makeClosure, type PendingMethod, PendingMethods } from "perigord/ir";
import { Frame, type GuestCaller, isIndex, SUSPENDED, type Unit } from "perigord/runtime/internal";
import { isSuspension, liveAt } from "../printer/operations/exits";
import { slotName } from "../printer/operations/frames";
import type { Snapshot } from "../printer/state/printing";
import { elementsIn, type Test, type Value, type Virtual } from "../printer/state/values";

/** `variables` has the value of each JavaScript variable, by name. */
export function finishInInterpreter(
  unit: Unit,
  snapshot: Snapshot,
  variables: ReadonlyMap<string, unknown>,
  frame: Virtual,
  args: Value,
): unknown {
  const state = new RestoredState(unit, snapshot, variables, args);
  const { root } = unit;
  const { stack } = root.context;
  const level = { root, depth: (variables.get("inner") as number) - 1 };
  let { call, registers, position } = snapshot;
  let live = liveAt(call, position, snapshot.reason);
  const methods: PendingMethod[] = [];
  for (;;) {
    const values: unknown[] = registers.map(() => undefined);
    for (const register of live) values[register] = state.valueOf(registers[register]);
    methods.push({ ir: call.method.ir, registers: values, position, level });
    if (call.caller === undefined) break;
    [registers, position, call] = [call.callerRegisters, call.callerPosition, call.caller];
    live = call.method.liveness.across(position);
  }

  const isFunction = unit.node === root;
  if (isFunction) {
    stack.entries[level.depth] = state.valueOf(frame) as Frame;
    stack.callers[level.depth] = variables.get("caller") as GuestCaller;
  }
  const callee =
    snapshot.reason === "suspended guest" ? { root, depth: level.depth + 1 } : undefined;
  const outcome = isSuspension(snapshot.reason) ? { threw: false, value: SUSPENDED } : undefined;
  return new PendingMethods(stack, methods, callee, isFunction).finish(outcome);
}

class RestoredState {
  private readonly objects = new Map<Virtual, unknown>();

  constructor(
    private readonly unit: Unit,
    private readonly snapshot: Snapshot,
    private readonly variables: ReadonlyMap<string, unknown>,
    private readonly args: Value,
  ) {}

  valueOf(value: Value): unknown {
    if (value.tag === "constant") return value.value;
    if (value.tag === "variable") return this.variables.get(value.name);
    if (value.tag === "test") return this.outcomeOf(value);
    if (!this.objects.has(value)) this.objects.set(value, this.rebuild(value));
    return this.objects.get(value);
  }

  private outcomeOf({ operator, left, right }: Test): unknown {
    const [a, b] = [this.valueOf(left), this.valueOf(right)];
    if (operator === "isType") return typeof a === b;
    if (operator === "isIndex") return isIndex(a);
    return operator === "isArray" ? Array.isArray(a) : applyOperator(operator, a, b);
  }

  private rebuild(object: Virtual): unknown {
    const all = (values: readonly Value[]): unknown[] => values.map((each) => this.valueOf(each));
    switch (object.kind) {
      case "array": {
        const elements = elementsIn(this.snapshot.heap, object);
        return elements === undefined ? this.valueOf(object.home!) : all(elements);
      }
      case "box":
        return Reflect.construct(object.type as typeof Object, all(object.parts));
      case "closure":
        return makeClosure(object.closure!.ir, all(object.parts));
      case "arguments":
        return this.variables.get("args") ?? all(object.parts);
      default:
        return this.variables.get("frame") ?? this.rebuildFrame();
    }
  }

  private rebuildFrame(): Frame {
    const { root } = this.unit;
    const frame = new Frame(root, this.valueOf(this.args) as unknown[]);
    for (let slot = 0; slot < root.layout.size; slot++) {
      frame.set(slot, this.variables.get(slotName(slot)));
    }
    return frame;
  }
}
