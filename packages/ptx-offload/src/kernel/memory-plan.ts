/**
 * Decides, for one launch, which part of each array goes to the device, and who may touch what.
 *
 * An array that is written is cut into equal slices, one for each thread. A thread that reads or
 * writes it outside its own slice fails, so a launch that succeeds had independent iterations. The
 * slices come from reading each subscript as `first + stride * thread`:
 *
 *     y[2 * i] = y[2 * i + 1]       slices of 2
 *     c[i * n + j] = ...            slices of n; an inner loop's `j` is read as its first value
 *     y[i] = y[i - 1]               refused: no slice of 1 holds both
 *
 * Since threads check, a wrong reading can void a launch but never change a result.
 */
import type { NumericStorage } from "perigord/runtime";
import { Refusal } from "../refusal";
import type { Kernel, Value } from "./kernel";

/** The elements from `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** The part of an array that the device gets. */
export interface Window extends Range {
  readonly storage: NumericStorage;
  readonly slices: Slices | undefined;
}

/** Thread `t` owns `Math.abs(stride)` elements, from `first + stride * t` on. */
export interface Slices {
  readonly first: number;
  readonly stride: number;
  /** What comes back: all but the last thread's slice, since the CPU repeats that iteration. */
  readonly result: Range;
}

interface Line {
  readonly first: number;
  readonly stride: number;
  /** An inner loop moves the value away from the line. */
  readonly drifts: boolean;
}

export function planMemory(
  kernel: Kernel,
  scalars: readonly number[],
  arrays: readonly NumericStorage[],
  start: number,
  count: number,
): Window[] {
  const lines: (Line | undefined)[] = [];
  const subscripts = arrays.map((): (Line | undefined)[] => []);
  const counter = { first: start, stride: kernel.step, drifts: false };
  for (const value of kernel.values) {
    const inputs = value.inputs.map((input) => lines[input]);
    if (value.kind === "load" || value.kind === "store") subscripts[value.array].push(inputs[0]);
    lines.push(value.kind === "counter" ? counter : lineOf(value, inputs, scalars));
  }
  return arrays.map((storage, index) => {
    const known = subscripts[index].every(isIntegral) ? subscripts[index] : undefined;
    if (!kernel.arrays[index].isWritten) return planInput(storage, known, count);
    if (arrays.some((other) => other !== storage && other.buffer === storage.buffer)) {
      throw new Refusal("two of its arrays share their memory");
    }
    if (known === undefined) throw new Refusal("it cannot tell which elements an iteration uses");
    return planOutput(storage, known, count);
  });
}

function planInput(storage: NumericStorage, lines: Line[] | undefined, count: number): Window {
  if (lines === undefined || lines.some(({ drifts }) => drifts)) {
    return { storage, from: 0, to: storage.length, slices: undefined };
  }
  const ends = lines.flatMap(({ first, stride }) => [first, first + stride * (count - 1)]);
  return { storage, ...clip(storage, Math.min(...ends), Math.max(...ends) + 1), slices: undefined };
}

function planOutput(storage: NumericStorage, lines: Line[], count: number): Window {
  const { stride } = lines[0];
  const width = Math.abs(stride);
  const first = Math.min(...lines.map((line) => line.first));
  if (lines.some((line) => line.stride !== stride || line.first >= first + width)) {
    throw new Refusal("an iteration may use an element that another one writes");
  }
  function ownedBy(threads: number): Range {
    const from = Math.min(first, first + stride * (threads - 1));
    return clip(storage, from, from + width * threads);
  }
  return { storage, ...ownedBy(count), slices: { first, stride, result: ownedBy(count - 1) } };
}

function clip({ length }: NumericStorage, from: number, to: number): Range {
  return { from: Math.min(Math.max(from, 0), length), to: Math.min(Math.max(to, 0), length) };
}

/** The bounds keep `first + stride * thread` exact in 64 bits. */
function isIntegral(line: Line | undefined): line is Line {
  return (
    line !== undefined && Number.isSafeInteger(line.first) && (line.stride | 0) === line.stride
  );
}

function lineOf(
  value: Value,
  inputs: (Line | undefined)[],
  scalars: readonly number[],
): Line | undefined {
  const [a, b] = inputs;
  switch (value.kind) {
    case "literal":
      return { first: Number(value.value), stride: 0, drifts: false };
    case "scalar":
      return { first: scalars[value.index], stride: 0, drifts: false };
    case "phi":
      if (value.isLoop) return a && { ...a, drifts: true };
      return inputs.every((line) => line && a && isSameLine(line, a)) ? a : undefined;
    case "operation":
      return a && b && combine(value.name, a, b);
    default:
      return undefined;
  }
}

function isSameLine(a: Line, b: Line): boolean {
  return a.first === b.first && a.stride === b.stride && a.drifts === b.drifts;
}

function combine(operation: string, a: Line, b: Line): Line | undefined {
  const drifts = a.drifts || b.drifts;
  if (operation === "+") return { first: a.first + b.first, stride: a.stride + b.stride, drifts };
  if (operation === "-") return { first: a.first - b.first, stride: a.stride - b.stride, drifts };
  if (operation !== "*" || (a.stride !== 0 && b.stride !== 0)) return undefined;
  return { first: a.first * b.first, stride: a.first * b.stride + a.stride * b.first, drifts };
}
