/** One check for each overload in the table: its lowering against its host function. */
import { format } from "node:util";
import { Refusal } from "perigord/ptx-offload/loops";
import {
  Float64NumericArray,
  type NumericArray,
  type Overload,
  type ScalarType,
} from "perigord/runtime/internal";
import type { Plan } from "../program/plan";
import type { Program, Register, Step } from "../program/program";
import type { Tier } from "../program/tier";
import { exactly, isWithin, WHOLE_TYPE } from "../builtins/ranges";
import type { KernelBuiltin } from "../builtins/record";
import { describeOverload } from "./reference";
import { allBuiltins, type BuiltinId, standardId } from "../builtins/table";

const SMALL = [0, 1, 2, 7, 31, 32, 33, 65_537, 2 ** 31 - 1];
const LARGE = [2 ** 31, 2 ** 32 + 5, 94_906_265, 2 ** 53 - 1];
const FRACTIONAL = [0.1, 0.5, 1.5, 1e-40, 5e-324, 1.5e-323];
const HUGE = [2 ** 53, 2 ** 63 + 2048, 2 ** 83 + 2 ** 31, Number.MAX_VALUE, Infinity];
const withNegatives = (values: number[]): number[] => values.flatMap((value) => [value, 0 - value]);

const SAMPLES: Record<ScalarType, number[]> = {
  bool: [0, 1],
  i32: [...withNegatives(SMALL), -(2 ** 31)],
  i64: withNegatives([...SMALL, ...LARGE]),
  f64: [NaN, -0, ...withNegatives([...SMALL, ...LARGE, ...FRACTIONAL, ...HUGE])],
};

export interface OverloadCheck {
  readonly title: string;
  readonly program: Program;
  /** Gives the first difference from the host, if there is one. */
  run(tier: Tier): string | undefined;
}

/** A builtin without PTX has no lowering of its own: it is inlined into a loop like guest code. */
export function overloadChecks(): OverloadCheck[] {
  return allBuiltins().flatMap((builtin, id) =>
    builtin.ptx === undefined
      ? []
      : builtin.overloads.map((overload, index) => {
          const program = programFor(id, overload, index);
          const title = `${builtin.name}: ${describeOverload(overload)}`;
          return { title, program, run: (tier) => compare(builtin, overload, program, tier) };
        }),
  );
}

function compare(
  builtin: KernelBuiltin,
  overload: Overload,
  program: Program,
  tier: Tier,
): string | undefined {
  const { parameters, result } = overload;
  const host = (args: number[]): number =>
    Number(
      Reflect.apply(
        builtin.host,
        undefined,
        args.map((arg, i) => (parameters[i] === "bool" ? arg === 1 : arg)),
      ),
    );
  const cases = parameters
    .reduce<number[][]>(
      (lists, type) => lists.flatMap((list) => SAMPLES[type].map((value) => [...list, value])),
      [[]],
    )
    // Ranges keep an overload from the operands for which its result would not fit.
    .filter((args) => result === "f64" || isWithin(exactly(host(args)), WHOLE_TYPE[result]));
  const arrays = [...parameters, result].map((_, index): NumericArray => {
    const array = new Float64NumericArray(cases.length);
    array.elements.set(cases.map((args) => args[index] ?? 0.25));
    return array;
  });
  const kernel = { counts: [cases.length], values: [], blocks: [], arrays: [], outputs: [] };
  const plan: Plan = {
    kernel,
    program,
    arrays,
    scalars: [],
    origins: [],
    obstacle: new Refusal("it cannot finish"),
    guessesWholeSums: false,
    update: () => [],
    written: [],
    widths: [],
    workPerRow: 1,
    termsPerRow: 0,
  };
  tier.run(plan, cases.length, { onReturn() {}, onFailure() {} });
  const actual = arrays.map((array) => array.storage()).at(-1)!;
  const expected = cases.map((args) => (result === "f64" ? host(args) : host(args) + 0));
  const wrong = expected.findIndex(
    (value, row) => !Object.is(value, result === "f64" ? actual[row] : actual[row] + 0),
  );
  return wrong < 0
    ? undefined
    : format(
        "(%s) gave %d, not %d",
        cases[wrong].map((arg) => format("%d", arg)).join(", "),
        actual[wrong],
        expected[wrong],
      );
}

/** `last[row] = builtin(first[row], ...)` on arrays of doubles. */
function programFor(
  builtin: BuiltinId,
  { parameters, result }: Overload,
  overload: number,
): Program {
  const types: ScalarType[] = ["i32"];
  const steps: Step[] = [];
  const add = (type: ScalarType, step: (register: Register) => Step): Register => {
    steps.push(step(types.push(type) - 1));
    return types.length - 1;
  };
  const convert = (input: Register, type: ScalarType): Register =>
    add(type, (register) => ({ kind: "move", result: register, input, isChecked: false }));
  const call = (id: BuiltinId, index: number, type: ScalarType, inputs: Register[]): Register =>
    add(type, (register) => ({
      kind: "call",
      result: register,
      inputs,
      builtin: id,
      overload: index,
      overflow: "none",
    }));

  const inputs = parameters.map((type, array) => {
    const element = add("f64", (value) => ({ kind: "load", array, index: 0, value }));
    return type === "bool"
      ? call(standardId("isTruthy"), 0, type, [convert(element, "i32")])
      : convert(element, type);
  });
  const value = convert(call(builtin, overload, result, inputs), "f64");
  steps.push({ kind: "store", array: inputs.length, index: 0, value });
  return {
    types,
    indices: [0],
    literals: [],
    scalars: [],
    arrays: [...inputs, value].map((register) => ({
      kind: "guest",
      element: "f64",
      isWritten: register === value,
    })),
    blocks: [{ id: 0, loops: [], steps, end: { kind: "finish" } }],
    outputs: [],
    mayFail: false,
  };
}
