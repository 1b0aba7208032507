/**
 * Runs IR, calling real functions. It finishes the activations that an exit leaves behind, and it
 * is the body of closures that escape from compiled code.
 *
 * Under deep guest recursion `resumeAt` is on the stack once per activation. So it makes calls
 * itself, and leaves all other work to functions that have returned by then.
 */
import {
  ANONYMOUS,
  type Closure,
  type IrInstruction,
  type IrFunction,
  NO_HANDLER,
  NO_REGISTER,
  type IrOperand,
} from "./instructions";
import { recallFunction, rememberFunction } from "./known-functions";
import { applyOperator } from "./operators";

type Callable = (this: unknown, ...args: unknown[]) => unknown;
type Properties = Record<PropertyKey, unknown>;

// Kept in constants because looking up a global is slow in a sandbox, such as jest's.
const { apply, construct, defineProperty } = Reflect;

/** Runs from the instruction at `position` to the function's end. It writes to `registers`. */
export function resumeAt(ir: IrFunction, registers: unknown[], position: number): unknown {
  for (;;) {
    const instruction = ir.code[position];
    if (instruction.opcode === "return") return read(ir, registers, instruction.operands[0]);
    try {
      if (instruction.opcode === "call") {
        const value = apply(
          read(ir, registers, instruction.operands[0]) as Callable,
          read(ir, registers, instruction.operands[1]),
          readFrom(2, ir, registers, instruction.operands),
        );
        position = complete(instruction, registers, position, value);
      } else {
        position = step(ir, registers, position, instruction);
      }
    } catch (error) {
      position = enterHandler(ir, registers, position, error);
    }
  }
}

/** Goes on as if the instruction at `position` had just produced `value`, or thrown it. */
export function resumeAfter(
  ir: IrFunction,
  registers: unknown[],
  position: number,
  threw: boolean,
  value: unknown,
): unknown {
  position = threw
    ? enterHandler(ir, registers, position, value)
    : complete(ir.code[position], registers, position, value);
  return resumeAt(ir, registers, position);
}

/** A real function that runs `ir`. `lookupFunction` knows it. */
export function makeClosure(ir: IrFunction, captured: readonly unknown[]): Callable {
  const closure: Closure = { ir, captured };
  const fn = function (this: unknown, ...args: unknown[]): unknown {
    return resumeAt(ir, entryRegisters(closure, this, args), 0);
  };
  const name = ir.name.slice(ir.name.lastIndexOf(".") + 1);
  Object.defineProperties(fn, {
    name: { value: name === ANONYMOUS ? "" : name },
    length: { value: ir.length ?? ir.parameterCount - Number(ir.hasRest) },
  });
  rememberFunction(fn, closure);
  return fn;
}

function entryRegisters({ ir, captured }: Closure, self: unknown, args: unknown[]): unknown[] {
  const registers = [self];
  const plainCount = ir.hasRest ? ir.parameterCount - 1 : ir.parameterCount;
  for (let i = 0; i < plainCount; i++) registers.push(args[i]);
  if (ir.hasRest) registers.push(args.slice(plainCount));
  for (const value of captured) registers.push(value);
  while (registers.length < ir.registerCount) registers.push(undefined);
  return registers;
}

function read(ir: IrFunction, registers: unknown[], operand: IrOperand): unknown {
  return operand >= 0 ? registers[operand] : ir.constants[~operand];
}

function readFrom(
  first: number,
  ir: IrFunction,
  registers: unknown[],
  operands: readonly IrOperand[],
): unknown[] {
  const values: unknown[] = [];
  for (let i = first; i < operands.length; i++) values.push(read(ir, registers, operands[i]));
  return values;
}

function complete(
  { result }: IrInstruction,
  registers: unknown[],
  position: number,
  value: unknown,
): number {
  if (result !== NO_REGISTER) registers[result] = value;
  return position + 1;
}

function enterHandler(
  ir: IrFunction,
  registers: unknown[],
  position: number,
  error: unknown,
): number {
  const { handler } = ir.code[position];
  if (handler === NO_HANDLER) throw error;
  return complete(ir.code[handler], registers, handler, error);
}

/** Runs any instruction but `call` and `return`, and gives the next position. */
function step(
  ir: IrFunction,
  registers: unknown[],
  position: number,
  instruction: IrInstruction,
): number {
  const { operands } = instruction;
  const first = operands.length > 0 ? read(ir, registers, operands[0]) : undefined;
  const second = operands.length > 1 ? read(ir, registers, operands[1]) : undefined;
  let value: unknown;
  switch (instruction.opcode) {
    case "get":
    case "method":
    case "getter":
      value = (first as Properties)[second as PropertyKey];
      break;
    case "operator":
      value = applyOperator(instruction.operator!, first, second);
      break;
    case "branch":
      return first ? instruction.target : instruction.otherwise;
    case "move":
      value = first;
      break;
    case "jump":
      return instruction.target;
    case "loop":
    case "catch":
      return position + 1;
    case "set":
    case "setter":
      (first as Properties)[second as PropertyKey] = read(ir, registers, operands[2]);
      break;
    case "apply":
      value = apply(first as Callable, second, read(ir, registers, operands[2]) as unknown[]);
      break;
    case "new":
      value = construct(first as Callable, readFrom(1, ir, registers, operands));
      break;
    case "super":
      runConstructor(first, registers[0], readFrom(1, ir, registers, operands));
      break;
    case "array":
      value = readFrom(0, ir, registers, operands);
      break;
    case "object":
      value = makeObject(readFrom(0, ir, registers, operands));
      break;
    case "closure":
      value = makeClosure(first as IrFunction, readFrom(1, ir, registers, operands));
      break;
    case "throw":
      throw first;
  }
  return complete(instruction, registers, position, value);
}

/** The library gives a class IR only if its superclass has IR too. */
function runConstructor(superclass: unknown, self: unknown, args: unknown[]): void {
  const closure = recallFunction(superclass) as Closure;
  resumeAt(closure.ir, entryRegisters(closure, self, args), 0);
}

function makeObject(keysAndValues: readonly unknown[]): Properties {
  const object: Properties = {};
  for (let i = 0; i < keysAndValues.length; i += 2) {
    const key = keysAndValues[i] as PropertyKey;
    const value = keysAndValues[i + 1];
    if (key !== "__proto__") object[key] = value;
    else
      defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
  }
  return object;
}
