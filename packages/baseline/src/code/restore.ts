/** Turns an activation of printed code back into the interpreter's state, and finishes it there. */
import {
  applyOperator,
  finishMethod,
  type IrFunction,
  makeClosure,
  NO_HANDLER,
  type Outcome,
} from "perigord/ir";
import { Frame, type GuestCaller, isIndex, type Unit } from "perigord/runtime/internal";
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
  let { call, registers, position } = snapshot;
  let live = call.method.liveness.before(position);
  const methods: { ir: IrFunction; registers: unknown[]; position: number }[] = [];
  for (;;) {
    const values: unknown[] = registers.map(() => undefined);
    for (const register of live) values[register] = state.valueOf(registers[register]);
    methods.push({ ir: call.method.ir, registers: values, position });
    if (call.caller === undefined) break;
    [registers, position, call] = [call.callerRegisters, call.callerPosition, call.caller];
    live = call.method.liveness.across(position);
  }

  const { stack } = unit.root.context;
  const depth = variables.get("inner") as number;
  if (unit.node === unit.root) {
    stack.entries[depth - 1] = state.valueOf(frame) as Frame;
    stack.callers[depth - 1] = variables.get("caller") as GuestCaller;
  }
  let outcome: Outcome | undefined;
  for (const method of methods) {
    // Whoever catches an exception may still need to see where it was thrown.
    if (!outcome?.threw || method.ir.code[method.position].handler !== NO_HANDLER)
      stack.depth = depth;
    outcome = finishMethod(method.ir, method.registers, method.position, outcome);
  }
  if (outcome!.threw) throw outcome!.value;
  return outcome!.value;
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
