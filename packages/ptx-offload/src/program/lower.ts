import type { ScalarType } from "perigord/runtime/internal";
import type { Facts } from "../analysis/infer-ranges";
import { isWithin, magnitude, type Range, typeFor, WHOLE_TYPE } from "../builtins/ranges";
import { builtinAt, chooseOverload } from "../builtins/table";
import type { BlockEnd, Kernel, KernelBlock, Move, Value, ValueId } from "../kernel/kernel";
import type { End, Program, ProgramBlock, Register, Step } from "./program";

/** A nest that is known to end within this many iterations need not poll. */
const SHORT_NEST = 2 ** 22;

export function lower(kernel: Kernel, facts: Facts, trips: Map<number, number>): Program {
  return new Lowering(kernel, facts).run(trips);
}

function isDecided({ min, max }: Range): boolean {
  return min === max;
}

/** The values that stores, undecided tests and outputs need. */
function findLive(
  { values, outputs, arrays }: Kernel,
  { ends, operands, ranges, overflows }: Facts,
): Set<ValueId> {
  const live = new Set([...overflows.keys(), ...outputs.map(({ value }) => value)]);
  const moves = new Map<ValueId, ValueId[]>();
  const loaded = new Set(values.map((value) => value.kind === "load" && value.array));
  values.forEach((value, id) => {
    if (operands[id] === undefined) return;
    const isSeen =
      value.kind === "store" && (arrays[value.array].kind !== "scratch" || loaded.has(value.array));
    if (isSeen || (value.kind === "check" && !isDecided(operands[id][0]))) live.add(id);
  });
  for (const end of ends.values()) {
    if (end.kind === "branch") live.add(end.condition);
    if (end.kind !== "jump") continue;
    for (const { phi, value } of end.moves) moves.set(phi, [...(moves.get(phi) ?? []), value]);
  }
  for (const id of live) {
    const { type, kind, inputs } = values[id];
    if (type === "boolean" && kind !== "check" && isDecided(ranges[id])) continue;
    for (const input of moves.get(id) ?? inputs) live.add(input);
  }
  return live;
}

class Lowering {
  private readonly types: ScalarType[] = [];
  private readonly literals: Program["literals"] = [];
  private readonly scalars: Program["scalars"] = [];
  private readonly registers = new Map<ValueId | string, Register>();
  private readonly live: Set<ValueId>;
  private steps: Step[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly facts: Facts,
  ) {
    this.live = findLive(kernel, facts);
  }

  run(trips: Map<number, number>): Program {
    const { kernel, facts, types, literals, scalars } = this;
    const indices = kernel.counts.map(() => this.newRegister("i32"));
    kernel.values.forEach((value, id) => {
      if (value.kind === "index") this.registers.set(id, indices[value.dimension]);
    });
    const outputs = kernel.outputs.map(({ kind, accumulator }) => {
      if (accumulator === undefined) {
        return {
          kind,
          register: this.newRegister(kind === "sum" ? "i64" : "f64"),
          initial: undefined,
        };
      }
      const register = this.registerOf(accumulator);
      return {
        kind,
        register,
        initial: this.operand(kernel.values[accumulator].inputs[0], types[register]),
      };
    });
    const reached = kernel.blocks.filter(({ id }) => facts.ends.has(id));
    const bodies = reached.map((block) => this.lowerBody(block, outputs));
    const mayFail =
      bodies.flat().some(canFail) || [...facts.ends.values()].some(({ kind }) => kind === "fail");
    const blocks = reached.map(({ id, loops }, index): ProgramBlock => {
      const length = loops.reduce((product, header) => product * (trips.get(header) ?? 1), 1);
      const end = this.lowerEnd(facts.ends.get(id)!, mayFail && !(length <= SHORT_NEST));
      return { id, loops, steps: bodies[index], end };
    });
    const written = new Set(bodies.flat().map((step) => step.kind === "store" && step.array));
    const arrays = kernel.arrays.map(({ kind, element, length }, index) => ({
      kind,
      element,
      length: kind === "scratch" ? length : undefined,
      isWritten: written.has(index),
    }));
    return { types, indices, literals, scalars, arrays, blocks, outputs, mayFail };
  }

  private lowerBody({ id, body }: KernelBlock, outputs: Program["outputs"]): Step[] {
    this.steps = [];
    const end = this.facts.ends.get(id)!;
    if (end.kind === "fail") return [];
    for (const value of body)
      if (this.live.has(value)) this.lowerValue(value, this.kernel.values[value]);
    if (end.kind === "jump") this.lowerMoves(end.moves, end.isBackEdge);
    if (end.kind !== "finish") return this.steps;
    // The checks on a sum's parts have shown that they fit.
    const sources = this.kernel.outputs.map(({ value }, index) =>
      this.operand(value, this.types[outputs[index].register]),
    );
    sources.forEach((source, index) => this.move(outputs[index].register, source));
    return this.steps;
  }

  private lowerValue(id: ValueId, value: Value): void {
    const { facts, steps } = this;
    const operands = facts.operands[id];
    const input = (index: number, type: ScalarType): Register =>
      this.operand(value.inputs[index], type, !isWithin(operands[index], WHOLE_TYPE[type]));
    if (value.kind === "check") {
      steps.push({
        kind: "check",
        input: input(0, "bool"),
        expected: value.expected,
        mayWait: value.mayWait ?? false,
      });
    } else if (value.kind === "load" || value.kind === "store") {
      const { kind, array } = value;
      const type = this.kernel.arrays[array].element === "s32" ? "i32" : "f64";
      const index = input(0, "i32");
      steps.push({
        kind,
        array,
        index,
        value: kind === "load" ? this.registerOf(id, type) : input(1, type),
      });
    } else if (value.kind === "call" && !this.isKnownTruth(id)) {
      const record = builtinAt(value.builtin);
      const chosen = chooseOverload(
        record,
        operands,
        facts.overflows.has(id) ? WHOLE_TYPE.i64 : facts.ranges[id],
      );
      const bound = facts.overflows.get(id);
      steps.push({
        kind: "call",
        inputs: chosen.parameters.map((type, index) => input(index, type)),
        result: this.registerOf(id, chosen.result),
        builtin: value.builtin,
        overload: record.overloads.indexOf(chosen),
        overflow: bound === undefined ? "none" : magnitude(bound) >= 2 ** 62 ? "wraps" : "unsafe",
      });
    }
  }

  private lowerMoves(all: readonly Move[], isBackEdge: boolean): void {
    const moves = all.filter(({ phi }) => this.live.has(phi) && !this.isKnownTruth(phi));
    const targets = moves.map(({ phi }) => this.registerOf(phi));
    const sources = moves.map(({ value }, index) => {
      const type = this.types[targets[index]];
      const source = this.operand(value, type);
      // On a back edge, one phi may take the old value of another.
      return isBackEdge && targets.includes(source)
        ? this.move(this.newRegister(type), source)
        : source;
    });
    targets.forEach((target, index) => this.move(target, sources[index]));
  }

  private lowerEnd(end: BlockEnd, polls: boolean): End {
    if (end.kind === "branch") return { ...end, condition: this.operand(end.condition, "bool") };
    if (end.kind !== "jump") return end;
    return end.isBackEdge
      ? { kind: "repeat", target: end.target, polls }
      : { kind: "jump", target: end.target };
  }

  /** A register of this type that holds the value. */
  private operand(id: ValueId, type: ScalarType, isChecked: boolean = false): Register {
    const value = this.kernel.values[id];
    // The host can convert these, unless they do not fit.
    const fits = !isChecked && isWithin(this.facts.ranges[id], WHOLE_TYPE[type]);
    const given = fits ? type : "f64";
    let source: Register;
    if (this.isKnownTruth(id)) source = this.literal(String(this.facts.ranges[id].min), given);
    else if (value.kind === "literal") source = this.literal(value.text, given);
    else if (value.kind === "scalar") source = this.scalar(value.index, given);
    else source = this.registerOf(id);
    return this.types[source] === type
      ? source
      : this.move(this.newRegister(type), source, isChecked);
  }

  private isKnownTruth(id: ValueId): boolean {
    return this.kernel.values[id].type === "boolean" && isDecided(this.facts.ranges[id]);
  }

  private literal(text: string, type: ScalarType): Register {
    return this.once(`${type} ${text}`, type, (register) => this.literals.push({ register, text }));
  }

  private scalar(index: number, type: ScalarType): Register {
    return this.once(`${type} #${index}`, type, (register) =>
      this.scalars.push({ register, index }),
    );
  }

  private registerOf(id: ValueId, type?: ScalarType): Register {
    const isBoolean = this.kernel.values[id].type === "boolean";
    return this.once(id, type ?? (isBoolean ? "bool" : typeFor(this.facts.ranges[id])));
  }

  private once(
    key: ValueId | string,
    type: ScalarType,
    declare?: (register: Register) => void,
  ): Register {
    if (!this.registers.has(key)) {
      this.registers.set(key, this.newRegister(type));
      declare?.(this.registers.get(key)!);
    }
    return this.registers.get(key)!;
  }

  private move(result: Register, input: Register, isChecked: boolean = false): Register {
    this.steps.push({ kind: "move", result, input, isChecked });
    return result;
  }

  private newRegister(type: ScalarType): Register {
    return this.types.push(type) - 1;
  }
}

function canFail(step: Step): boolean {
  if (step.kind === "call") return step.overflow !== "none";
  return step.kind === "check" || (step.kind === "move" && step.isChecked);
}
