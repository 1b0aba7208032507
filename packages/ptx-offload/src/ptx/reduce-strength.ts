/**
 * Gives each access whose subscript is linear in a loop's counter a pointer of its own:
 *
 *     loop: v = b[k * n + j]               p = &b[k * n + j]
 *           k = k + 1              =>      loop: v = *p;  k = k + 1;  p = p + 8 * n
 *
 * The driver cannot do that, since for all it knows a 32-bit subscript wraps. Pointers are computed
 * in 64 bits, so each is right whenever its subscript is, whatever happens in trips that skip it.
 */
import { builtinAt } from "../builtins/table";
import { ELEMENT_BYTES } from "../kernel/kernel";
import {
  type Program,
  type ProgramBlock,
  type Register,
  resultOf,
  type Step,
} from "../program/program";
import { addLiteral, callStep } from "./steps";

/** Each pointer takes two of the thread's registers. */
const MAX_POINTERS = 16;
const MAX_FACTOR = 2 ** 24;

/**
 * A program whose accesses may have an `i64` address in the place of their index, and whose `i64`
 * products may have `i32` factors.
 */
export interface PointerProgram extends Program {
  /** For each array, the register of its address. */
  readonly bases: readonly Register[];
  /** What a thread that takes several rows does before the first, and after each. */
  readonly beforeRows: Step[];
  readonly afterRow: Step[];
}

interface LoopParts {
  readonly blocks: readonly ProgramBlock[];
  /** How many inner loops hold the accesses that are to be rewritten. */
  readonly depth: number;
  readonly before: Step[];
  readonly latch: Step[];
}

/** What a trip adds: a constant, times a register if there is one. One instruction can add that. */
interface Stride {
  readonly factor: number;
  readonly register?: Register;
}

interface Linear {
  /** Emits the steps that give the subscript at the loop's start. */
  readonly start: () => Register;
  readonly stride: Stride;
}

/** `rowStep` is how far apart one thread's rows are, if it has several and that is fixed. */
export function reduceStrength(original: Program, rowStep: number | undefined): PointerProgram {
  const types = [...original.types];
  const blocks = original.blocks.map((block) => ({ ...block, steps: [...block.steps] }));
  const bases = original.arrays.map(() => types.push("i64") - 1);
  const literals = [...original.literals];
  const program = { ...original, types, literals, blocks, bases, beforeRows: [], afterRow: [] };
  for (const { id, loops } of blocks) {
    if (loops.at(-1) !== id) continue;
    const arriving = blocks.filter(({ end }) => "target" in end && end.target === id);
    if (arriving.length !== 2) continue;
    const [before, latch] = arriving.map(({ steps }) => steps);
    const inside = blocks.filter((block) => block.loops.includes(id));
    if (!inside.includes(arriving[1]) || arriving[1].loops.length !== loops.length) continue;
    new LoopPointers(program, { blocks: inside, depth: loops.length, before, latch }).rewrite();
  }
  if (rowStep !== undefined) {
    const parts = { blocks, depth: 0, before: program.beforeRows, latch: program.afterRow };
    new LoopPointers(program, parts).countRows(rowStep).rewrite();
  }
  return program;
}

class LoopPointers {
  private readonly definitions = new Map<Register, Step[]>();
  private readonly forms = new Map<Register, Linear | undefined>();

  constructor(
    private readonly program: PointerProgram,
    private readonly loop: LoopParts,
  ) {
    for (const step of loop.blocks.flatMap(({ steps }) => steps)) {
      const result = resultOf(step);
      if (result !== undefined)
        this.definitions.set(result, [...(this.definitions.get(result) ?? []), step]);
    }
  }

  countRows(step: number): this {
    const [row] = this.program.indices;
    this.forms.set(row, { start: () => this.widen(row), stride: { factor: step } });
    return this;
  }

  rewrite(): void {
    const { program, loop } = this;
    const pointers = new Map<string, Register>();
    const advances: Step[] = [];
    for (const { steps, loops } of loop.blocks) {
      if (loops.length !== loop.depth) continue;
      steps.forEach((step, position) => {
        if (step.kind !== "load" && step.kind !== "store") return;
        const { element, kind } = program.arrays[step.array];
        const key = `${step.array} ${step.index}`;
        if (!pointers.has(key)) {
          const { start, stride } = this.formOf(step.index) ?? {};
          if (!start || !stride?.factor || Math.abs(stride.factor) > MAX_FACTOR) return;
          if (kind !== "guest" || pointers.size === MAX_POINTERS) return;
          const size = this.literal(ELEMENT_BYTES[element]);
          const pointer = this.call("+", program.bases[step.array], this.call("*", start(), size));
          const bytes = stride.factor * ELEMENT_BYTES[element];
          const distance =
            stride.register === undefined
              ? this.literal(bytes)
              : this.call("*", stride.register, addLiteral(program, "i32", bytes));
          advances.push(callStep("+", "i64", pointer, [pointer, distance]));
          pointers.set(key, pointer);
        }
        steps[position] = { ...step, index: pointers.get(key)! };
      });
    }
    loop.latch.push(...advances);
  }

  private formOf(register: Register): Linear | undefined {
    if (!this.forms.has(register)) {
      this.forms.set(register, undefined); // The answer for a cycle.
      this.forms.set(register, this.findForm(register));
    }
    return this.forms.get(register);
  }

  private findForm(register: Register): Linear | undefined {
    if (this.program.types[register] !== "i32") return undefined;
    const start = once(() => this.widen(register));
    if (!this.definitions.has(register)) return { start, stride: { factor: 0 } };
    const [name, left, right] = this.operationOf(register) ?? [];
    if (this.isVariable(register)) {
      const isSetAtEnd = name === "copy" && this.loop.depth > 0;
      const stride = isSetAtEnd ? this.incrementOf(register, left!) : undefined;
      return stride && { start, stride };
    }
    if (name === "copy") return this.formOf(left!);
    const [a, b] = name === undefined ? [] : [this.formOf(left!), this.formOf(right!)];
    if (name === undefined || a === undefined || b === undefined) return undefined;
    let stride: Stride | undefined;
    if (name !== "*") stride = addStrides(a.stride, b.stride, name === "+" ? 1 : -1);
    else if (b.stride.factor === 0) stride = this.scale(a.stride, right!);
    else if (a.stride.factor === 0) stride = this.scale(b.stride, left!);
    return stride && { start: once(() => this.call(name, a.start(), b.start())), stride };
  }

  private scale(stride: Stride, by: Register): Stride | undefined {
    if (stride.factor === 0) return stride;
    const literal = this.program.literals.find(({ register }) => register === by);
    const factor = stride.factor * Number(literal?.text ?? 1);
    if (literal !== undefined)
      return Number.isSafeInteger(factor) ? { ...stride, factor } : undefined;
    const isFixed = stride.register === undefined && !this.definitions.has(by);
    return isFixed ? { factor, register: by } : undefined;
  }

  /** What `next` adds to a variable of the loop, if the variable is a counter. */
  private incrementOf(variable: Register, next: Register): Stride | undefined {
    const [name, left, right] = (!this.isVariable(next) && this.operationOf(next)) || [];
    if (name === "copy") return this.incrementOf(variable, left!);
    if (name === undefined || name === "*" || left !== variable) return undefined;
    return this.scale({ factor: name === "+" ? 1 : -1 }, right!);
  }

  /** Whether the register carries a value from one trip to the next. */
  private isVariable(register: Register): boolean {
    const sets = (step: Step): boolean => step.kind === "move" && step.result === register;
    const isOutput = this.program.outputs.some((output) => output.register === register);
    return isOutput || (this.loop.before.some(sets) && this.loop.latch.some(sets));
  }

  /** How the loop computes a 32-bit register, if it does so in one place and from such registers. */
  private operationOf(register: Register): ["+" | "-" | "*" | "copy", ...Register[]] | undefined {
    const [step, another] = this.definitions.get(register) ?? [];
    if (another !== undefined || (step?.kind !== "call" && step?.kind !== "move")) return undefined;
    const inputs = step.kind === "call" ? step.inputs : [step.input];
    if (![register, ...inputs].every((each) => this.program.types[each] === "i32")) return;
    const name = step.kind === "call" ? builtinAt(step.builtin).name : "toInt32";
    if (name === "toInt32") return ["copy", ...inputs];
    return name === "+" || name === "-" || name === "*" ? [name, ...inputs] : undefined;
  }

  private widen(input: Register): Register {
    const result = this.newRegister();
    this.loop.before.push({ kind: "move", result, input, isChecked: false });
    return result;
  }

  private call(name: string, ...inputs: Register[]): Register {
    const result = this.newRegister();
    this.loop.before.push(callStep(name, "i64", result, inputs));
    return result;
  }

  private literal(value: number): Register {
    return addLiteral(this.program, "i64", value);
  }

  private newRegister(): Register {
    return this.program.types.push("i64") - 1;
  }
}

function addStrides(a: Stride, b: Stride, sign: number): Stride | undefined {
  const factor = a.factor + sign * b.factor;
  if (a.factor === 0) return { ...b, factor };
  return b.factor === 0 || a.register === b.register ? { ...a, factor } : undefined;
}

function once(emit: () => Register): () => Register {
  let register: Register | undefined;
  return () => (register ??= emit());
}
