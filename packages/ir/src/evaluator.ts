/**
 * Runs IR. It finishes the activations that an exit leaves behind, and it is the body of closures that
 * escape from compiled code. There it calls real functions. Given a `driver`, it instead enters the IR
 * of each function that may suspend, so that all of its activations can be taken off the host's stack.
 *
 * Under deep guest recursion `resumeAt` is on the stack once per activation. So it makes calls
 * itself, and leaves all other work to functions that have returned by then.
 */
import {
  CallTarget,
  canUnwind,
  type Driver,
  filledArray,
  type GuestCaller,
  type Remainder,
  SUSPENDED,
} from "perigord/runtime/internal";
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
import { suspendableBodyOf } from "./suspension";

type Callable = (this: unknown, ...args: unknown[]) => unknown;
type Properties = Record<PropertyKey, unknown>;

// Kept in constants because looking up a global is slow in a sandbox, such as jest's.
const { apply, construct, defineProperty } = Reflect;

/** So many activations of the evaluator take about 100 KB of the host's stack. */
const MAX_NESTING = 400;

/** Runs from the instruction at `position` to the function's end. It writes to `registers`. */
export function resumeAt(
  ir: IrFunction,
  registers: unknown[],
  position: number,
  driver?: Driver,
): unknown {
  for (;;) {
    const instruction = ir.code[position];
    const { opcode, operands } = instruction;
    if (opcode === "return") return read(ir, registers, operands[0]);
    try {
      if (opcode === "call" || opcode === "apply") {
        const callee = read(ir, registers, operands[0]) as Callable;
        const receiver = read(ir, registers, operands[1]);
        const args =
          opcode === "call"
            ? readFrom(2, ir, registers, operands)
            : (read(ir, registers, operands[2]) as unknown[]);
        const value =
          driver === undefined
            ? apply(callee, receiver, args)
            : callUnder(driver, callee, receiver, args);
        if (value === SUSPENDED) return driver!.capture(new WaitingMethod(ir, registers, position));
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
  driver?: Driver,
): unknown {
  position = threw
    ? enterHandler(ir, registers, position, value)
    : complete(ir.code[position], registers, position, value);
  return resumeAt(ir, registers, position, driver);
}

/** Calls a function in such a way that it can be suspended, and may thus give `SUSPENDED`. */
export function callUnder(
  driver: Driver,
  callee: unknown,
  receiver: unknown,
  args: unknown[],
): unknown {
  if (callee === canUnwind) return true;
  if (callee === CallTarget.prototype.enter) {
    const [target, values] = [receiver as CallTarget, args[0] as unknown[]];
    if (target.canEnterUnder(values.length))
      return target.enterUnder(driver, values, args[1] as GuestCaller);
  }
  const body = suspendableBodyOf(callee);
  if (body === undefined) return apply(callee as Callable, receiver, args);
  const { nesting } = driver;
  if (nesting >= MAX_NESTING) {
    driver.makeRoom();
    return driver.capture({
      catches: false,
      resume: () => callUnder(driver, callee, receiver, args),
    });
  }
  // An exception leaves the count too high, which only makes room early.
  driver.nesting = nesting + 1;
  const value = resumeAt(body.ir, entryRegisters(body, receiver, args), 0, driver);
  driver.nesting = nesting;
  return value;
}

/** A method that has been taken off the host's stack in the middle of a call. */
class WaitingMethod implements Remainder {
  constructor(
    private readonly ir: IrFunction,
    private readonly registers: unknown[],
    private readonly position: number,
  ) {}

  get catches(): boolean {
    return this.ir.code[this.position].handler !== NO_HANDLER;
  }

  resume(value: unknown, threw: boolean, driver: Driver): unknown {
    return resumeAfter(this.ir, this.registers, this.position, threw, value, driver);
  }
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
  const { parameterCount, hasRest } = ir;
  const registers = filledArray<unknown>(ir.registerCount, undefined);
  const plainCount = hasRest ? parameterCount - 1 : parameterCount;
  registers[0] = self;
  for (let i = 0; i < plainCount && i < args.length; i++) registers[i + 1] = args[i];
  if (hasRest) registers[parameterCount] = args.slice(plainCount);
  for (let i = 0; i < captured.length; i++) registers[parameterCount + 1 + i] = captured[i];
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
  const values = filledArray<unknown>(operands.length - first, undefined);
  for (let i = first; i < operands.length; i++)
    values[i - first] = read(ir, registers, operands[i]);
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

/** Runs any instruction but `call`, `apply` and `return`, and gives the next position. */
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
