import fc from "fast-check";
import type { Operator, Variable } from "perigord/compiler";
import type { Driver } from "perigord/ptx-offload";
import { type OperationName, OPERATIONS } from "../../src/kernel/operations";
import { type Builder, type Input, Offloaded } from "./graphs";

const INTEGERS = [0, 1, -1, 2, -3, 7, 31, 32, 33, 65_536, -65_537, 2 ** 31 - 1, -(2 ** 31)];
const MAGNITUDES = [
  0,
  0.1,
  0.5,
  1,
  1.5,
  3,
  33,
  2 ** 31,
  2 ** 32 + 5,
  2 ** 53 - 1,
  2 ** 53,
  Infinity,
];
const EXTREMES = [2 ** 63 + 2048, 2 ** 83 + 2 ** 31, 5e-324, 1.5e-323, 1e-40, Number.MAX_VALUE];
const DOUBLES = [NaN, ...[...MAGNITUDES, ...EXTREMES].flatMap((value) => [value, -value])];

export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];

function apply(b: Builder, name: OperationName, left: Input, right: Input) {
  const { arity, builtin, result } = OPERATIONS[name];
  const operands = [left, right].slice(0, arity);
  let value = left;
  if (name === "differs") value = b.op(b.op(left, "<", 1), "===", b.op(right, "<", 1));
  else if (builtin !== undefined) value = b.builtin(builtin, ...operands);
  else if (name !== "isTruthy") value = b.op(left, name as Operator, ...operands.slice(1));
  const arms = [() => 1, () => 0];
  return result === "boolean" ? b.choose(value, ...arms) : value;
}

/** Runs an operation on all pairs of awkward doubles, and then of integers. Returns the kernels. */
export function checkOperation(name: OperationName, driver: Driver) {
  function pairs(type: typeof Float64Array | typeof Int32Array, xs: number[], ys: number[]) {
    const [x, y] = [xs.flatMap((a) => ys.map(() => a)), xs.flatMap(() => ys)];
    // The CPU runs the last iteration, so one more is added.
    return [type.from([...x, 1]), type.from([...y, 1]), new Float64Array(x.length + 1)];
  }
  const doubles = new Offloaded(
    (b, x, y, z) =>
      b.count(b.load(z, "length"), (i) =>
        b.store(z, i, apply(b, name, b.load(x, i), b.load(y, i))),
      ),
    driver,
  );
  doubles.check(() => pairs(Float64Array, DOUBLES, DOUBLES));
  doubles.check(() => pairs(Int32Array, INTEGERS, INTEGERS));
  expect(doubles.outcomes).toEqual(["gpu", "gpu"]);

  const integers = new Offloaded(
    (b, x, y, z) =>
      b.count(b.load(z, "length"), (i) => {
        const value = b.op(apply(b, name, b.load(x, i), b.load(y, i)), "+", 0);
        b.store(
          z,
          i,
          b.choose(b.builtin(Number.isSafeInteger, value), ...[() => value, () => 0.5]),
        );
      }),
    driver,
  );
  const divisors = INTEGERS.filter((value) => value !== 0 && Math.abs(value) < 2 ** 20);
  integers.check(() => pairs(Int32Array, INTEGERS, divisors));
  expect(integers.outcomes).toEqual(["gpu"]);
  return [...doubles.kernels, ...integers.kernels];
}

type Expression = number | string | [OperationName | "if" | "checked", ...Expression[]];

const { expression } = fc.letrec<{ expression: Expression }>((tie) => ({
  expression: fc.oneof(
    { maxDepth: 4, depthSize: "large" },
    fc.oneof(fc.constantFrom("i", "a", "x", "k", "k", "y"), fc.constantFrom(...INTEGERS, 0.5, -0)),
    ...[OPERATION_NAMES, ["+", "-", "*", "%", "|", "if", "checked"] as const].map((names) =>
      fc.tuple(fc.constantFrom(...names), tie("expression"), tie("expression"), tie("expression")),
    ),
  ),
}));

function build(b: Builder, node: Expression, leaves: Record<string, Variable>): Input {
  if (typeof node === "number") return node;
  if (typeof node === "string") return leaves[node];
  const [name, ...operands] = node;
  const [first, second, third] = operands.map((operand) => () => build(b, operand, leaves));
  if (name === "if") return b.choose(first(), second, third);
  if (name === "checked") return b.checked(b.op(first(), "|", 0), "*", b.op(second(), "|", 0));
  return apply(b, name, first(), second());
}

/** Checks random loop bodies against the CPU. Returns the kernels that ran to their end. */
export function checkRandomBodies(driver: Driver, numRuns: number) {
  const kernels: string[] = [];
  const types = fc.constantFrom(Float64Array, Float32Array, Int32Array);
  const scalars = fc.constantFrom(...INTEGERS, ...DOUBLES);
  const property = fc.property(expression, types, scalars, (body, type, scalar) => {
    const run = new Offloaded(
      (b, a, xs, ks, ys) =>
        b.count(INTEGERS.length, (i) => {
          const [x, k, y] = [xs, ks, ys].map((array) => b.load(array, i));
          b.store(ys, i, build(b, body, { i, a, x, k, y }));
        }),
      driver,
    );
    run.check(() => [
      scalar,
      Float64Array.from(DOUBLES),
      Int32Array.from(INTEGERS),
      type.from(DOUBLES),
    ]);
    expect(run.outcomes).toEqual([expect.stringMatching(/^gpu$|discarded/)]);
    if (run.outcomes[0] === "gpu") kernels.push(...run.kernels);
  });
  fc.assert(property, { seed: 2, numRuns });
  expect(kernels.length).toBeGreaterThan(numRuns * 0.7);
  return kernels;
}
