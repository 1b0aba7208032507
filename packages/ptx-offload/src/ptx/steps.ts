/** For the passes that add integer arithmetic to a program. */
import { builtinAt, standardId } from "../builtins/table";
import type { Program, Register, Step } from "../program/program";

type IntegerType = "i32" | "i64";

export function callStep(
  name: string,
  type: IntegerType,
  result: Register,
  inputs: Register[],
): Step {
  const builtin = standardId(name);
  const overload = builtinAt(builtin).overloads.findIndex(
    ({ parameters }) => parameters[0] === type,
  );
  return { kind: "call", result, inputs, builtin, overload, overflow: "none" };
}

export function addLiteral(
  { types, literals }: Program,
  type: IntegerType,
  value: number,
): Register {
  const register = types.push(type) - 1;
  literals.push({ register, text: String(value) });
  return register;
}
