import { Constant, type Operand, type Operation } from "../../graph/graph";
import {
  ANY,
  type Class,
  contains,
  Kind,
  ofClass,
  ofKinds,
  type Type,
  union,
} from "../../graph/types";
import { type IrFunction, makeClosure } from "perigord/ir";
import { choose } from "../../support/boxes";
import { Contents } from "../state/heap";
import { Materializer } from "../state/materializer";
import { Access, recall } from "../state/memory";
import type { State } from "../state/state";
import {
  FALSE,
  TRUE,
  UNUSED,
  type BoxLayout,
  isChoice,
  UNDEFINED,
  type Value,
  type Virtual,
} from "../state/values";

/** The operand for a value that residual code is about to use. A virtual object escapes here. */
export function toOperand(state: State, value: Value): Operand {
  const resolved = state.resolve(value);
  if (resolved.tag === "constant" || resolved.tag === "variable") return resolved;
  return new Escape(state).materialize(resolved);
}

export function toOperands(state: State, values: readonly Value[]): Operand[] {
  return values.map((value) => toOperand(state, value));
}

/**
 * Makes the virtual objects in a value escape, but leaves boxes scalar-replaced. Returns whether
 * any object escaped.
 */
export function escapeObjectsIn(state: State, value: Value): boolean {
  if (value.tag === "box")
    return value.fields.filter((field) => escapeObjectsIn(state, field)).length > 0;
  if (value.tag !== "virtual" || state.heap.read(value).real !== undefined) return false;
  toOperand(state, value);
  return true;
}

/** Loads a named field, unless this path has just loaded or stored it. */
export function loadField(
  state: State,
  object: Operand,
  key: Constant,
  effect: "read" | "throw" = "read",
): Operand {
  const name = String(key.value);
  const known = recall(state.memory, object, name);
  if (known !== undefined) return state.simplify(known);
  const value = state.emit("load", [object, key], ANY, effect);
  state.memory = new Access(false, object, name, value, state.memory);
  return value;
}

export function canUnbox(state: State, value: Value, layout: BoxLayout): boolean {
  if (layout.boxed !== undefined) return true;
  return value.tag !== "virtual" && !isChoice(value) && contains(layout.type, state.typeOf(value));
}

/** The fields of a box, whether it is virtual, constant or only known to have the class. */
export function unbox(state: State, value: Value, layout: BoxLayout): readonly Value[] {
  if (value.tag === "box" && value.layout === layout) return value.fields;
  if (layout.boxed !== undefined) {
    return canUnbox(state, value, layout.boxed)
      ? [...unbox(state, value, layout.boxed), TRUE, UNUSED]
      : [UNUSED, FALSE, toOperand(state, value)];
  }
  const box = toOperand(state, value);
  return layout.keys.map((key) =>
    box.tag === "constant"
      ? new Constant((box.value as Record<string, unknown>)[key])
      : loadField(state, box, state.literal(key)),
  );
}

class Escape extends Materializer<Operand> {
  constructor(private readonly state: State) {
    super(state.heap);
  }

  protected operand(operand: Operand): Operand {
    return this.state.simplify(operand);
  }

  protected construct(type: Class, args: Operand[]): Operand {
    return this.allocate(
      "new",
      [new Constant(type), ...args],
      ofClass(type, true),
      `an instance of ${type.name} escapes`,
    );
  }

  protected choose(type: Class, fields: Operand[]): Operand {
    const inputs = [new Constant(choose), UNDEFINED, new Constant(type), ...fields];
    const either = union(ofClass(type, true), this.state.typeOf(fields[2]));
    return this.allocate("call", inputs, either, `an instance of ${type.name} may escape`);
  }

  protected literal(keys: readonly string[] | undefined, values: Operand[]): Operand {
    if (keys === undefined)
      return this.allocate("array", values, ofClass(Array, true), "an array escapes");
    const pairs = keys.flatMap((key, index) => [new Constant(key), values[index]]);
    return this.allocate("object", pairs, ofClass(Object, true), "an object escapes");
  }

  protected closure(ir: IrFunction, captured: Operand[]): Operand {
    const array = this.state.emit("array", captured, ofClass(Array, true), "read");
    const inputs = [new Constant(makeClosure), UNDEFINED, new Constant(ir), array];
    return this.allocate(
      "call",
      inputs,
      ofKinds(Kind.Function),
      `the closure ${ir.name} escapes, and runs from its IR`,
    );
  }

  protected store(object: Operand, key: string | number, value: Operand): void {
    this.state.emit("store", [object, new Constant(key), value], ANY, "write");
    this.state.memory = new Access(true, object, String(key), value, this.state.memory);
  }

  protected override created(object: Virtual, real: Operand): void {
    this.heap.put(object, Contents.escaped(real));
  }

  private allocate(operation: Operation, inputs: Operand[], type: Type, why: string): Operand {
    const object = this.state.emit(operation, inputs, type, "read");
    this.state.note("allocation", why, object);
    return object;
  }
}
