import type { Constant } from "../../graph/graph";
import { Kind, ofClass, ofKinds } from "../../graph/types";
import type { Instruction, IrFunction, Operand } from "../../ir";
import { Contents } from "../state/heap";
import { outcomesOf, type Result, type State } from "../state/state";
import { UNDEFINED, type Value } from "../state/values";
import { apply, call } from "./calls";
import { construct, runConstructor } from "./construction";
import { toOperands } from "./escape";
import { newArray } from "./inlining";
import { evaluateOperator } from "./operators";
import { Accessor, getProperty, setProperty } from "./properties";

export function read(state: State, operand: Operand): Value {
  return operand < 0
    ? state.activation.method.constants[~operand]
    : state.simplify(state.registers[operand]);
}

/** Evaluates an instruction other than control flow. */
export function execute(state: State, { opcode, operands, operator, type }: Instruction): Result {
  const values = operands.map((operand) => read(state, operand));
  const [first, second, third] = values;
  switch (opcode) {
    case "move":
      return first;
    case "operator":
      return evaluateOperator(state, operator!, values, type);
    case "get":
    case "method":
    case "getter": {
      const result = getProperty(state, opcode, first, second);
      return result instanceof Accessor ? call(state, result.callee, first, []) : result;
    }
    case "set":
    case "setter": {
      const result = setProperty(state, opcode, first, second, third);
      return result instanceof Accessor ? call(state, result.callee, first, [third]) : result;
    }
    case "call":
      return call(state, first, second, values.slice(2));
    case "apply":
      return apply(state, first, second, third);
    case "new":
      return construct(state, first, values.slice(1));
    case "super": {
      const base = (first as Constant).value;
      return outcomesOf(
        runConstructor(state, base, state.registers[0], values.slice(1)),
        UNDEFINED,
      );
    }
    case "array":
      return newArray(state, values);
    case "object":
      return newObject(state, values);
    case "closure": {
      const ir = (first as Constant).value as IrFunction;
      const origin = { kind: "closure", ir, args: values.slice(1) } as const;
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
