import { type IrFunction, Liveness, NO_REGISTER, type PrimitiveType } from "perigord/ir";
import { asPrimitiveType, Constant, UNDEFINED, type Value } from "./values";

/** In instructions. Printing a helper of this length costs about as much as calling it. */
const SMALL = 14;

/** An IR function, with what the printer has worked out about it. */
export class Method {
  readonly liveness: Liveness;
  readonly constants: readonly Constant[];
  /** What the registers hold before anything is passed. */
  readonly blankRegisters: readonly Value[];
  readonly isSmall: boolean;
  /** It has a loop that is not to be unrolled. */
  readonly hasLoop: boolean;
  /** One of its closures has escaped, so the function is best left to JavaScript. */
  leaksClosure = false;

  constructor(readonly ir: IrFunction) {
    this.liveness = new Liveness(ir);
    this.constants = ir.constants.map((value) => new Constant(value, 0, undefined, true));
    this.blankRegisters = Array.from({ length: ir.registerCount }, () => UNDEFINED);
    this.isSmall = ir.code.length <= SMALL;
    this.hasLoop = ir.code.some(({ opcode, unroll }) => opcode === "loop" && !unroll);
  }

  /** Whether its code, or a stretch of that, gives a register to a call or a closure. */
  passesOn(register: number, start: number = 0, end: number = this.ir.code.length): boolean {
    for (let position = start; position < end; position++) {
      const { opcode, operands } = this.ir.code[position];
      if (opcode === "call" && operands.indexOf(register, 2) > 0) return true;
      if (opcode === "closure" && operands.includes(register)) return true;
    }
    return false;
  }

  /** The type of its result, if all that it returns are literals of one type. */
  get resultType(): PrimitiveType | undefined {
    const { code, constants } = this.ir;
    const types = code
      .filter(({ opcode }) => opcode === "return")
      .map(({ operands }) => (operands[0] < 0 ? typeof constants[~operands[0]] : undefined));
    return types.every((type) => type === types[0]) ? asPrimitiveType(types[0]) : undefined;
  }

  /** The registers that a loop writes and that its next iteration may read. */
  carriedAround(header: number): number[] {
    const body = this.ir.code.slice(header, this.ir.code[header].target);
    const written = new Set(body.map(({ result }) => result));
    written.delete(NO_REGISTER);
    return this.liveness.before(header).filter((register) => written.has(register));
  }
}
