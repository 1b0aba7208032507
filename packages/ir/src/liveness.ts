import { type IrInstruction, type IrFunction, NO_HANDLER, NO_REGISTER } from "./instructions";

const tables = new WeakMap<IrFunction, readonly Uint8Array[]>();

/**
 * Per register, 1 if its value on entry to this instruction may yet be read, by a handler too.
 * Register 0 always counts. The array is shared: do not change it.
 */
export function liveRegisters(ir: IrFunction, position: number): Uint8Array {
  let table = tables.get(ir);
  if (table === undefined) tables.set(ir, (table = computeLiveness(ir)));
  return table[position];
}

/** The live registers of a function as lists, each made when it is first asked for. */
export class Liveness {
  private readonly entering: (readonly number[] | undefined)[];
  private readonly surviving: (readonly number[] | undefined)[];

  constructor(private readonly ir: IrFunction) {
    this.entering = ir.code.map(() => undefined);
    this.surviving = ir.code.map(() => undefined);
  }

  /** The registers that are live on entry to an instruction. */
  before(position: number): readonly number[] {
    return (this.entering[position] ??= this.findBefore(position));
  }

  /** The registers that must survive an instruction, whether it returns or throws. */
  across(position: number): readonly number[] {
    return (this.surviving[position] ??= this.findAcross(position));
  }

  private findBefore(position: number): number[] {
    const live = liveRegisters(this.ir, position);
    const registers: number[] = [];
    for (let register = 0; register < live.length; register++) {
      if (live[register]) registers.push(register);
    }
    return registers;
  }

  private findAcross(position: number): number[] {
    const { result, handler } = this.ir.code[position];
    const after = this.before(position + 1).filter((register) => register !== result);
    if (handler === NO_HANDLER) return after;
    return [...new Set([...after, ...this.before(handler)])].sort((a, b) => a - b);
  }
}

/** The positions that can run next, if the instruction does not throw. */
export function successors(instruction: IrInstruction, position: number): number[] {
  switch (instruction.opcode) {
    case "jump":
      return [instruction.target];
    case "branch":
      return [instruction.target, instruction.otherwise];
    case "return":
    case "throw":
      return [];
    default:
      return [position + 1];
  }
}

/** Goes backward until no loop header gains a register: all other edges point forward. */
function computeLiveness({ code, registerCount }: IrFunction): Uint8Array[] {
  const bytes = new Uint8Array(code.length * registerCount);
  const table = code.map((_, at) => bytes.subarray(at * registerCount, (at + 1) * registerCount));
  for (let isSettled = false; !isSettled;) {
    isSettled = true;
    for (let position = code.length - 1; position >= 0; position--) {
      const instruction = code[position];
      const live = table[position];
      let hasGrown = false;
      for (const next of successors(instruction, position)) {
        hasGrown = include(live, table[next], instruction.result) || hasGrown;
      }
      // An instruction that throws has not written its result.
      if (instruction.handler !== NO_HANDLER)
        include(live, table[instruction.handler], NO_REGISTER);
      for (const operand of instruction.operands) if (operand >= 0) live[operand] = 1;
      live[0] = 1;
      if (hasGrown && instruction.opcode === "loop") isSettled = false;
    }
  }
  return table;
}

function include(live: Uint8Array, others: Uint8Array, except: number): boolean {
  let hasGrown = false;
  for (let register = 0; register < live.length; register++) {
    if (others[register] > live[register] && register !== except) {
      live[register] = 1;
      hasGrown = true;
    }
  }
  return hasGrown;
}
