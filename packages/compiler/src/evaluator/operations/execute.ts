import type { Constant } from "../../graph/graph";
import { Kind, ofClass, ofKinds } from "../../graph/types";
import type { IrInstruction, IrFunction, Opcode, IrOperand } from "perigord/ir";
import { Contents } from "../state/heap";
import { outcomesOf, type Result, type State } from "../state/state";
import { isChoice, UNDEFINED, type Value } from "../state/values";
import { apply, call } from "./calls";
import { onEachChoice } from "./choices";
import { construct, runConstructor } from "./construction";
import { toOperands } from "./escape";
import { newArray } from "./inlining";
import { Accessor } from "./members";
import { evaluateOperator } from "./operators";
import { checkObject, getProperty, speculateOnClass, setProperty } from "./properties";

const PASSES_OPERANDS_ON: ReadonlySet<Opcode> = new Set([
  "move",
  "new",
  "array",
  "object",
  "closure",
]);

export function read(state: State, operand: IrOperand): Value {
  return operand < 0
    ? state.invocation.method.constants[~operand]
    : state.simplify(state.registers[operand]);
}

function readAll(state: State, operands: readonly IrOperand[], start: number): Value[] {
  const values: Value[] = [];
  for (let index = start; index < operands.length; index++)
    values.push(read(state, operands[index]));
  return values;
}

/** Evaluates an instruction other than control flow. */
export function execute(state: State, instruction: IrInstruction): Result {
  const { opcode, operands, operator, type } = instruction;
  const first = operands.length > 0 ? read(state, operands[0]) : UNDEFINED;
  const second = operands.length > 1 ? read(state, operands[1]) : UNDEFINED;
  if ((isChoice(first) || isChoice(second)) && !PASSES_OPERANDS_ON.has(opcode)) {
    return onEachChoice(state, [first, second], (side) => execute(side, instruction));
  }
  switch (opcode) {
    case "move":
      return first;
    case "operator":
      return evaluateOperator(
        state,
        operator!,
        operands.length > 1 ? [first, second] : [first],
        type,
      );
    case "get":
    case "method":
    case "getter": {
      if (operands.length > 2) speculateOnClass(state, first, second, read(state, operands[2]));
      if (opcode !== "getter") checkObject(state, opcode, first);
      const result = getProperty(state, opcode, first, second);
      return result instanceof Accessor ? call(state, result.callee, first, []) : result;
    }
    case "set":
    case "setter": {
      if (opcode === "set") checkObject(state, opcode, first);
      const value = read(state, operands[2]);
      const result = setProperty(state, opcode, first, second, value);
      return result instanceof Accessor ? call(state, result.callee, first, [value]) : result;
    }
    case "call":
      return call(state, first, second, readAll(state, operands, 2));
    case "apply":
      return apply(state, first, second, read(state, operands[2]));
    case "new":
      return construct(state, first, readAll(state, operands, 1));
    case "super": {
      const args = readAll(state, operands, 1);
      return outcomesOf(
        runConstructor(state, (first as Constant).value, state.registers[0], args),
        UNDEFINED,
      );
    }
    case "array":
      return newArray(state, readAll(state, operands, 0));
    case "object":
      return newObject(state, readAll(state, operands, 0));
    case "closure": {
      const ir = (first as Constant).value as IrFunction;
      const origin = { kind: "closure", ir, args: readAll(state, operands, 1) } as const;
      return state.allocate(ofKinds(Kind.Function), origin, new Contents([], []));
    }
    default:
      throw new Error(`Unexpected ${opcode} instruction.`);
  }
}

function newObject(state: State, pairs: Value[]): Value {
  const type = ofClass(Object, true);
  const fields = new Map<string, Value>();
  for (let index = 0; index < pairs.length; index += 2) {
    const key = pairs[index];
    if (
      key.tag !== "constant" ||
      (typeof key.value !== "string" && typeof key.value !== "number")
    ) {
      return state.emit("object", toOperands(state, pairs), type, "read");
    }
    fields.set(String(key.value), pairs[index + 1]);
  }
  return state.allocate(
    type,
    { kind: "object" },
    new Contents([...fields.keys()], [...fields.values()]),
  );
}
