import type { IrFunction, IrInstruction, IrOperand } from "perigord/ir";
import type { Path, Result } from "../state/path";
import { type Printing, Unprintable } from "../state/printing";
import { Constant, UNDEFINED, type Value, Virtual } from "../state/values";
import { elementsOf, newArray } from "./arrays";
import { printCall, printNew } from "./calls";
import { printPure, textOf } from "./expressions";
import { printOperator } from "./operators";
import { Accessor, getProperty, setProperty } from "./properties";

export function read(path: Path, operand: IrOperand): Value {
  return operand < 0 ? path.call.method.constants[~operand] : path.registers[operand];
}

export function readAll(path: Path, operands: readonly IrOperand[], start: number): Value[] {
  const values: Value[] = [];
  for (let index = start; index < operands.length; index++)
    values.push(read(path, operands[index]));
  return values;
}

/** Folds or prints an instruction other than control flow. */
export function execute(printing: Printing, path: Path, instruction: IrInstruction): Result {
  const { opcode, operands } = instruction;
  const first = operands.length > 0 ? read(path, operands[0]) : UNDEFINED;
  const second = operands.length > 1 ? read(path, operands[1]) : UNDEFINED;
  switch (opcode) {
    case "get":
    case "method":
    case "getter": {
      const declared =
        operands.length > 2 ? (read(path, operands[2]) as Constant).value : undefined;
      const result = getProperty(printing, path, opcode, first, second, declared);
      return result instanceof Accessor
        ? printCall(printing, path, result.callee, first, [])
        : result;
    }
    case "call":
      return printCall(printing, path, first, second, readAll(path, operands, 2));
    case "operator":
      return printOperator(printing, path, instruction.operator!, first, second, instruction.type);
    case "move":
      return first;
    case "set":
    case "setter": {
      const value = read(path, operands[2]);
      const result = setProperty(printing, path, opcode, first, second, value);
      return result instanceof Accessor
        ? printCall(printing, path, result.callee, first, [value])
        : result;
    }
    case "apply": {
      const args = read(path, operands[2]);
      const elements = elementsOf(path, args);
      return elements === undefined
        ? printCall(printing, path, new Constant(Reflect.apply), UNDEFINED, [first, second, args])
        : printCall(printing, path, first, second, elements);
    }
    case "new":
      return printNew(printing, path, first, readAll(path, operands, 1));
    case "array":
      return newArray(printing, path, readAll(path, operands, 0));
    case "object":
      return printObject(printing, path, readAll(path, operands, 0));
    case "closure": {
      const code = { ir: (first as Constant).value as IrFunction, maker: path.call.method };
      return new Virtual("closure", readAll(path, operands, 1), Function, undefined, code);
    }
    default:
      throw new Unprintable(`it runs a ${opcode} instruction`);
  }
}

function printObject(printing: Printing, path: Path, keysAndValues: readonly Value[]): Value {
  const properties: string[] = [];
  for (let index = 0; index < keysAndValues.length; index += 2) {
    const key = keysAndValues[index];
    const isPlain =
      key.tag === "constant" &&
      key.isLiteral &&
      typeof key.value === "string" &&
      key.value !== "__proto__";
    const name = textOf(printing, path, key);
    properties.push(
      `${isPlain ? name : `[${name}]`}: ${textOf(printing, path, keysAndValues[index + 1])}`,
    );
  }
  return printPure(printing, path, `{ ${properties.join(", ")} }`);
}
