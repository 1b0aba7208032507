/**
 * The header of a loop that stays a loop. The first pass over the body supposes that nothing
 * changes. Whatever then differs at the back edge goes into the loop's plan, and the next pass
 * starts with a block parameter in its place, until a pass finds nothing new:
 *
 *     pass 1   frame [0, Float(0), v1]         back edge   [1, Float(v4), v1]
 *     pass 2   frame [v6, Float(v7), v1]       back edge   [v9, Float(v11), v1]     done
 *
 * Plans outlive the passes over an outer loop, or the work would be exponential in the nesting.
 * If a value of unknown type has one type at the back edge, the header speculates that it also
 * enters with that type, which takes its check out of the loop.
 */
import type { Block, Operand, Variable } from "../../graph/graph";
import { coarsen } from "../../graph/ranges";
import { contains, Kind, type Type, union, withRange } from "../../graph/types";
import { markRestartPoint, ensureValid, speculate, testType } from "../operations/branches";
import { canUnbox, escapeObjectsIn, toOperand, unbox } from "../operations/escape";
import type { Contents } from "../state/heap";
import { LoopPlan, Widening } from "../state/loop-plan";
import type { State } from "../state/state";
import {
  Box,
  type BoxLayout,
  isChoice,
  isSameValue,
  type Value,
  type Virtual,
} from "../state/values";

function planFor({ evaluation, invocation, position }: State): LoopPlan {
  const place = evaluation.extendPath(invocation.guest.path, invocation.node);
  const key = `${place}/${invocation.method.id}/${position}`;
  const { loopPlans } = evaluation;
  if (!loopPlans.has(key)) loopPlans.set(key, new LoopPlan());
  return loopPlans.get(key)!;
}

/** A register, if `object` is undefined, or else a field or an element. */
interface Location {
  readonly object: Virtual | undefined;
  readonly index: number;
}

function valueAt(state: State, { object, index }: Location): Value {
  return (object === undefined ? state.registers : state.heap.read(object).values)[index];
}

export class LoopHeader {
  private readonly plan: LoopPlan;
  private readonly block: Block;
  /** The state at the header, as the body found it. */
  private readonly atHeader: State;
  private readonly objects: Virtual[];
  private readonly locations: Location[];
  private isStable = true;

  /** Takes `state` from before the loop to the start of the header. */
  constructor(state: State) {
    this.plan = planFor(state);
    ensureValid(state);
    this.letObjectsEscape(state);
    // Marking a restart point can make the frame escape. That must happen before the frame's slots
    // are listed below, and not later, when the first speculation marks one.
    markRestartPoint(state);
    this.objects = virtualObjects(state);
    this.locations = locationsOf(state, this.objects);
    for (const location of this.locations) this.speculateOnType(state, location);

    const inputs: Operand[] = [];
    const parameters: Variable[] = [];
    for (const location of this.locations) {
      const widening = this.wideningAt(location);
      if (!widening?.changes) continue;
      const value = widen(
        state,
        state.simplify(valueAt(state, location)),
        widening,
        inputs,
        parameters,
      );
      const { object, index } = location;
      (object === undefined ? state.registers : state.heap.edit(object).values)[index] = value;
    }
    const preheader = state.block;
    this.block = state.startBlock();
    this.block.parameters = parameters;
    this.block.loopNode = state.invocation.node;
    preheader.terminator = { kind: "jump", inputs, target: this.block };
    state.memory = undefined;
    state.restartPoint = undefined;
    this.atHeader = state.fork();
  }

  /**
   * Adds the back edge if the state at `latch` fits the header. Otherwise the loop's plan has
   * grown, and the caller must make another pass.
   */
  close(latch: State): boolean {
    ensureValid(latch);
    const inputs: Operand[] = [];
    const isIntact = (object: Virtual): boolean => this.isIntact(latch, object);
    const intact = new Set(this.objects.filter(isIntact));
    // All values are read before any is passed on, since passing one may make an object escape that
    // holds another.
    const pairs = this.locations
      .filter(({ object }) => object === undefined || intact.has(object))
      .map((location) => ({ location, value: valueAt(latch, location) }));
    for (const { location, value } of pairs) this.compare(latch, location, value, inputs);
    for (const object of this.objects) {
      if (!latch.heap.has(object) || isIntact(object)) continue;
      this.plan.escaping.add(object.site);
      this.isStable = false;
    }
    if (this.isStable) latch.jumpTo(this.block, inputs);
    return this.isStable;
  }

  private isIntact(latch: State, object: Virtual): boolean {
    const contents: Contents | undefined = latch.heap.read(object);
    return (
      contents !== undefined &&
      contents.real === undefined &&
      contents.hasSameKeys(this.atHeader.heap.read(object))
    );
  }

  private wideningAt({ object, index }: Location): Widening | undefined {
    return this.plan.widenings(object).get(index);
  }

  private letObjectsEscape(state: State): void {
    const objects = virtualObjects(state);
    const changing = locationsOf(state, objects).filter(
      (location) => this.wideningAt(location)?.changes,
    );
    const values = changing.map((location) => valueAt(state, location));
    for (const value of values) escapeObjectsIn(state, value);
    for (const object of objects)
      if (this.plan.escaping.has(object.site)) escapeObjectsIn(state, object);
  }

  private speculateOnType(state: State, location: Location): void {
    const value = state.simplify(valueAt(state, location));
    const seen = this.wideningAt(location)?.type;
    const type = seen && withRange(seen, undefined);
    if (value.tag !== "variable" || type === undefined || !isWorthSpeculating(type)) return;
    const { node, method } = state.invocation;
    speculate(state, node ?? method, "types are stable in the loop", () =>
      testType(state, value, type),
    );
  }

  private compare(latch: State, location: Location, value: Value, inputs: Operand[]): void {
    const expected = valueAt(this.atHeader, location);
    let widening = this.wideningAt(location);
    if (widening?.changes) {
      return this.passOn(
        latch,
        expected,
        isChoice(value) ? latch.simplify(value) : value,
        widening,
        inputs,
      );
    }
    const isUnchanged =
      isSameValue(expected, value) || isSameValue(latch.simplify(expected), value);
    const type = latch.typeOf(value);
    if (isUnchanged && contains(withRange(type, undefined), this.atHeader.typeOf(expected))) return;
    this.plan.widenings(location.object).set(location.index, (widening ??= new Widening()));
    observe(latch, value, widening);
    // The value is unchanged, and only its type is better known. Hoisting that one check is not
    // worth another pass.
    if (isUnchanged) return;
    widening.changes = true;
    this.isStable = false;
  }

  private passOn(
    latch: State,
    expected: Value,
    value: Value,
    widening: Widening,
    inputs: Operand[],
  ): void {
    const hadLayout = widening.layout !== undefined;
    if (value !== expected) observe(latch, value, widening);
    if (expected.tag === "box" && canUnbox(latch, value, expected.layout)) {
      unbox(latch, value, expected.layout).forEach((field, index) =>
        this.passOn(latch, expected.fields[index], field, widening.field(index), inputs),
      );
    } else if (
      expected.tag === "variable" &&
      (value === expected || contains(expected.type, latch.typeOf(value)))
    ) {
      if (!hadLayout && widening.layout !== undefined) this.isStable = false;
      inputs.push(toOperand(latch, value));
    } else {
      this.isStable = false;
    }
  }
}

function virtualObjects(state: State): Virtual[] {
  const reachable = state.heap.reachableFrom(state.roots());
  return [...reachable].filter((object) => state.heap.read(object).real === undefined);
}

function locationsOf(state: State, objects: readonly Virtual[]): Location[] {
  const live = state.invocation.method.liveness.before(state.position);
  return [
    ...live.map((index) => ({ object: undefined, index })),
    ...objects.flatMap((object) =>
      state.heap.read(object).values.map((_, index) => ({ object, index })),
    ),
  ];
}

function isWorthSpeculating({ kinds, class: bound }: Type): boolean {
  if (kinds === Kind.Object) return bound !== undefined;
  return kinds === Kind.Number || kinds === Kind.String || kinds === Kind.BigInt;
}

function observe(state: State, value: Value, widening: Widening): void {
  widening.type = union(widening.type, state.typeOf(value));
  if (value.tag !== "box") return;
  const layout = value.layout.boxed ?? value.layout;
  if ((widening.layout ??= layout) !== layout) return;
  value.fields.forEach((field, index) => observe(state, field, widening.field(index)));
}

/**
 * The layout in which boxes stay scalar-replaced across the header, given the value that enters the
 * loop.
 */
function boxLayout(
  state: State,
  entering: Value,
  { layout, type }: Widening,
): BoxLayout | undefined {
  const isAlwaysBox =
    layout !== undefined && contains(layout.type, type) && canUnbox(state, entering, layout);
  return isAlwaysBox ? layout : layout?.choice;
}

function widen(
  state: State,
  value: Value,
  widening: Widening,
  inputs: Operand[],
  parameters: Variable[],
): Value {
  const layout = boxLayout(state, value, widening);
  if (layout !== undefined) {
    const fields = unbox(state, value, layout);
    return new Box(
      layout,
      fields.map((field, index) => widen(state, field, widening.field(index), inputs, parameters)),
    );
  }
  inputs.push(toOperand(state, value));
  const type = union(state.typeOf(value), widening.type);
  parameters.push(
    state.evaluation.graph.newVariable(
      withRange(type, state.evaluation.hasIntegers ? coarsen(type.range) : undefined),
    ),
  );
  return parameters.at(-1)!;
}
