/**
 * Joining paths. A virtual object that all of them share stays virtual, and its fields are joined
 * like registers. Boxes of one class join field by field, and with other values become a choice.
 * Any other object escapes on its path.
 *
 *     frame [1, Float(v2)]  +  frame [v5, Float(0.5)]   gives   frame [v8, Float(v9)]
 */
import type { Operand } from "../../graph/graph";
import { hasOnly, Kind, NEVER, type Type, union } from "../../graph/types";
import { canUnbox, escapeObjectsIn, toOperand, unbox } from "../operations/escape";
import { Region } from "../state/facts";
import { Contents, Heap } from "../state/heap";
import { commonMemory } from "../state/memory";
import type { State } from "../state/state";
import { pairArrays } from "./pair-arrays";
import { Box, isChoice, isSameValue, type Value, type Virtual } from "../state/values";

/** Joins states that are at the same position. */
export function merge(states: State[]): State {
  if (states.length === 1) return states[0];
  pairArrays(states);
  return new Merge(states).run();
}

/**
 * Whether two states can be merged without losing a constant that a later branch could fold on.
 * Keeping other states apart is jump threading: a `return` deep in a statement then goes straight
 * to the function's end.
 */
export function areAlike(a: State, b: State): boolean {
  const isNumber = (state: State, value: Value): boolean =>
    hasOnly(state.typeOf(value), Kind.Number);
  const fit = (x: Value, y: Value): boolean => {
    if (x.tag !== "box" || y.tag !== "box")
      return isSameValue(x, y) || (x.tag === "variable" && y.tag === "variable");
    if (x.layout !== y.layout) return false;
    return (
      x.layout.boxed !== undefined ||
      x.fields.every(
        (field, index) =>
          fit(field, y.fields[index]) || (isNumber(a, field) && isNumber(b, y.fields[index])),
      )
    );
  };
  return a.invocation.method.liveness
    .before(a.position)
    .every((register) => fit(a.registers[register], b.registers[register]));
}

class Merge {
  private readonly first: State;
  private readonly live: readonly number[];
  private readonly merged: State;
  private readonly inputs: Operand[][];

  constructor(private readonly states: State[]) {
    this.first = states[0];
    this.live = this.first.invocation.method.liveness.before(this.first.position);
    this.merged = this.first.fork();
    this.inputs = states.map(() => []);
  }

  run(): State {
    const { states, merged } = this;
    let shared = this.findSharedObjects();
    while (shared === undefined) shared = this.findSharedObjects();

    merged.region = new Region(states.map((state) => state.region).reduce(Region.commonDominator));
    merged.heap = new Heap(
      new Map([...shared].map((object) => [object, this.joinContents(object)])),
    );
    for (const register of this.live) {
      const values = states.map((state) => state.registers[register]);
      const value = (merged.registers[register] = this.join(values));
      if (value.tag === "variable") merged.narrow(value, this.typeOf(values));
    }
    merged.memory = states.map((state) => state.memory).reduce(commonMemory);
    const { restartPoint } = this.first;
    merged.restartPoint = states.every((state) => state.restartPoint === restartPoint)
      ? restartPoint
      : undefined;
    merged.isDirty = states.some((state) => state.isDirty);
    states.forEach((state, index) => state.jumpTo(merged.block, this.inputs[index]));
    return merged;
  }

  /**
   * Finds the objects that stay virtual on all paths, and makes the others escape. An escape
   * changes what the rest hold, so after one the result is `undefined` and the caller must ask
   * again.
   */
  private findSharedObjects(): Set<Virtual> | undefined {
    const { states, first } = this;
    const shared = new Set<Virtual>();
    let isStale = false;
    const share = (value: Value): void => {
      if (value.tag === "box") value.fields.forEach(share);
      else if (value.tag === "virtual") shared.add(value);
    };
    const compare = (valueIn: (state: State, index: number) => Value): void => {
      const value = valueIn(first, 0);
      if (states.every((state, index) => isSameValue(valueIn(state, index), value)))
        return share(value);
      const all = states.map(valueIn);
      const isLike = (other: Value): other is Box =>
        value.tag === "box" && other.tag === "box" && other.layout === value.layout;
      if (all.every(isLike))
        return all[0].fields.forEach((_, field) => compare((_, index) => all[index].fields[field]));
      states.forEach((state, index) => {
        if (escapeObjectsIn(state, valueIn(state, index))) isStale = true;
      });
    };

    first.invocation.roots(first.registers, []).forEach(share);
    for (const register of this.live) compare((state) => state.registers[register]);
    for (const object of shared) {
      const all = states.map((state) => state.heap.read(object));
      if (all.some((contents) => contents.real !== undefined || !contents.hasSameKeys(all[0]))) {
        for (const state of states) if (escapeObjectsIn(state, object)) isStale = true;
        continue;
      }
      if ("args" in object.origin) object.origin.args.forEach(share);
      all[0].values.forEach((value, slot) => {
        if (all.every((contents) => contents.values[slot] === value)) share(value);
        else compare((_, index) => all[index].values[slot]);
      });
    }
    return isStale ? undefined : shared;
  }

  private joinContents(object: Virtual): Contents {
    const all = this.states.map((state) => state.heap.read(object));
    const [{ keys, values, real }] = all;
    if (all.every((contents) => contents === all[0])) return all[0];
    if (real !== undefined)
      return Contents.escaped(this.join(all.map(({ real }) => real!)) as Operand);
    const joined = values.map((value, slot) =>
      all.every((contents) => contents.values[slot] === value)
        ? value
        : this.join(all.map((contents) => contents.values[slot])),
    );
    return new Contents(keys, joined);
  }

  private join(given: readonly Value[]): Value {
    const { states, merged } = this;
    if (given.every((value) => isSameValue(value, given[0]))) return given[0];
    const values = given.map((value, index) =>
      isChoice(value) ? states[index].simplify(value) : value,
    );
    const found = values.find((value) => value.tag === "box")?.layout;
    const boxed = found?.boxed ?? found;
    const layout = [boxed, boxed?.choice].find(
      (layout) =>
        layout !== undefined &&
        values.every((value, index) => canUnbox(states[index], value, layout)),
    );
    if (layout !== undefined) {
      const fields = values.map((value, index) => unbox(states[index], value, layout));
      return new Box(
        layout,
        layout.keys.map((_, field) => this.join(fields.map((all) => all[field]))),
      );
    }
    const type = this.typeOf(values);
    const source = this.commonSource(values);
    if (source !== undefined && hasOnly(type, Kind.BigInt)) return source;
    const parameter = merged.evaluation.graph.newVariable(type);
    if (source !== undefined) merged.evaluation.facts.bigIntSources.set(parameter, source);
    merged.block.parameters.push(parameter);
    merged.evaluation.budget.spendOnCode(values.length, false);
    values.forEach((value, index) => this.inputs[index].push(toOperand(states[index], value)));
    return parameter;
  }

  /** The bigint that all the values equal, where some paths may hold it as a number. */
  private commonSource(values: readonly Value[]): Operand | undefined {
    const { bigIntSources } = this.merged.evaluation.facts;
    if (bigIntSources.size === 0) return undefined;
    const [first, ...others] = values.map((value) =>
      value.tag === "variable" ? (bigIntSources.get(value) ?? value) : undefined,
    );
    const isShared = first?.type.kinds === Kind.BigInt && others.every((other) => other === first);
    return isShared ? first : undefined;
  }

  private typeOf(values: readonly Value[]): Type {
    return values.reduce(
      (type, value, index) => union(type, this.states[index].typeOf(value)),
      NEVER,
    );
  }
}
