/**
 * Gives the parameters of merges and inner loops their bindings. One that differs between the ways
 * in gets a phi. If it is a number on some ways and null on others, a second phi tells which.
 */
import type { Variable } from "perigord/compiler";
import { Refusal } from "perigord/ptx-offload/loops";
import { type Binding, constant, Optional, Restart, Uniform } from "./bindings";
import type { KernelBuilder } from "./builder";
import type { Jump, ValueId, ValueType } from "./kernel";

/** The parameters of inner loops that have turned out to be optional, and what they are if no number. */
export type OptionalParameters = Map<Variable, unknown>;

export interface Arrival {
  readonly jump: Jump;
  readonly binding: Binding;
}

const MIXED = new Refusal("it chooses among values that are no numbers");

export class Merges {
  constructor(
    private readonly builder: KernelBuilder,
    private readonly optionals: OptionalParameters,
  ) {}

  /** For a loop's header, the arrivals are those from outside. */
  join(parameter: Variable, arrivals: readonly Arrival[], isLoop: boolean): Binding {
    const { builder, optionals } = this;
    const bindings = arrivals.map(({ binding }) => binding);
    const [first] = bindings;
    // A loop's variable that is no number is supposed to stay as it is. The back edge will tell.
    const mayVary = optionals.has(parameter) || /^(number|boolean)$/.test(builder.typeOf(first));
    if (!(isLoop && mayVary) && bindings.every((each) => isSame(each, first))) return first;
    const others = bindings.flatMap(alternativesOf);
    if (optionals.has(parameter)) others.push(optionals.get(parameter));
    const isTruth =
      !optionals.has(parameter) && bindings.every((each) => builder.typeOf(each) === "boolean");
    const merged =
      isTruth || others.length === 0
        ? this.newPhi(isTruth ? "boolean" : "number")
        : new Optional(this.newPhi("number"), this.newPhi("boolean"), others[0]);
    for (const arrival of arrivals) this.assign(merged, arrival);
    return merged;
  }

  /** Takes a back edge. */
  repeat(parameter: Variable, merged: Binding, arrival: Arrival): void {
    const { binding } = arrival;
    if (merged instanceof Optional) return this.assign(merged, arrival);
    if (typeof merged !== "number" && isSame(merged, binding)) return;
    const types = [merged, binding].map((each) => this.builder.typeOf(each));
    const others = [merged, binding].flatMap(alternativesOf);
    if (types.includes("number") && others.length > 0 && !this.optionals.has(parameter)) {
      this.optionals.set(parameter, others[0]);
      throw new Restart();
    }
    if (typeof merged !== "number") throw MIXED;
    this.assign(merged, arrival);
  }

  private assign(merged: ValueId | Optional, { jump, binding }: Arrival): void {
    if (typeof merged === "number") return this.move(jump, merged, binding);
    const others = alternativesOf(binding);
    if (others.some((other) => other !== merged.otherwise)) throw MIXED;
    const [value, isNumber] =
      binding instanceof Optional
        ? [binding.value, binding.isNumber]
        : [others.length > 0 ? constant(0) : binding, new Uniform(others.length === 0)];
    this.move(jump, merged.value, value);
    this.move(jump, merged.isNumber, isNumber);
  }

  private newPhi(type: ValueType): ValueId {
    return this.builder.define({ kind: "phi", type, inputs: [] });
  }

  private move(jump: Jump, phi: ValueId, source: Binding): void {
    const { type, inputs } = this.builder.kernel.values[phi];
    if (source instanceof Optional || this.builder.typeOf(source) !== type) throw MIXED;
    const value = this.builder.toValue(source);
    inputs.push(value);
    jump.moves.push({ phi, value });
  }
}

/** What a binding may be other than a number, if all threads agree on that. */
function alternativesOf(binding: Binding): unknown[] {
  if (binding instanceof Optional) return [binding.otherwise];
  return binding instanceof Uniform && typeof binding.value !== "number" ? [binding.value] : [];
}

function isSame(a: Binding, b: Binding): boolean {
  if (!(a instanceof Uniform && b instanceof Uniform)) return a === b;
  // Numbers that are equal by chance would make one more variant of the kernel.
  return a === b || (typeof a.value !== "number" && a.value === b.value);
}
