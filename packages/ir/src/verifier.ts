import {
  type IrInstruction,
  type IrFunction,
  NO_HANDLER,
  NO_REGISTER,
  type Opcode,
} from "./instructions";
import { successors } from "./liveness";

/** The least and the greatest number of operands. */
const OPERAND_COUNTS: Record<Opcode, readonly [number, number]> = {
  move: [1, 1],
  operator: [1, 2],
  get: [2, 2],
  set: [3, 3],
  method: [2, 3],
  getter: [2, 2],
  setter: [3, 3],
  call: [2, Infinity],
  apply: [3, 3],
  new: [1, Infinity],
  super: [1, Infinity],
  array: [0, Infinity],
  object: [0, Infinity],
  closure: [1, Infinity],
  loop: [0, 0],
  jump: [0, 0],
  branch: [1, 1],
  catch: [0, 0],
  return: [1, 1],
  throw: [1, 1],
};

/** Every way in which a function breaks the rules that the evaluators rely on. */
export function verifyIr(ir: IrFunction): string[] {
  const { code } = ir;
  const problems: string[] = [];
  const loopsAround = (position: number): number[] =>
    code.flatMap(({ opcode, target }, header) =>
      opcode === "loop" && header < position && position < target ? [header] : [],
    );

  code.forEach((instruction, position) => {
    const check = (holds: boolean, problem: string): void => {
      if (!holds) problems.push(`${ir.name} at ${position}: ${problem}`);
    };
    const { opcode, handler, target } = instruction;
    const loops = loopsAround(position);
    const inside = opcode === "loop" ? [...loops, position] : loops;
    const innermost = code[loops.at(-1) ?? -1] as IrInstruction | undefined;
    check(hasValidOperands(ir, instruction), "bad operands or result");

    const normal = successors(instruction, position);
    for (const next of handler === NO_HANDLER ? normal : [...normal, handler]) {
      check(code[next] !== undefined, "control leaves the function");
      check(next > position || (opcode === "jump" && loops.includes(next)), "goes backward");
      check(
        loopsAround(next).every((header) => inside.includes(header)),
        "enters a loop past its header",
      );
    }
    check(!normal.some((next) => code[next]?.opcode === "catch"), "runs into a handler");
    check(handler === NO_HANDLER || code[handler]?.opcode === "catch", "its handler is no catch");
    if (opcode === "loop") {
      check(position < target && target <= (innermost?.target ?? code.length), "does not nest");
    } else if (instruction.unroll) {
      check(opcode === "branch" && innermost?.unroll === true, "is in no loop that unrolls");
    }
  });
  return problems;
}

function hasValidOperands(ir: IrFunction, { opcode, operands, result }: IrInstruction): boolean {
  const [least, most] = OPERAND_COUNTS[opcode];
  return (
    least <= operands.length &&
    operands.length <= most &&
    operands.every((operand) => operand < ir.registerCount && ~operand < ir.constants.length) &&
    (result === NO_REGISTER || (result > 0 && result < ir.registerCount))
  );
}
