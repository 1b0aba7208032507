/** The runtime does not import the compiler. The package's entry point installs it here. */
import type { FunctionUnit, LoopUnit } from "./units";

/** Takes its depth on the guest stack, then a function's caller and arguments, or a loop's frame. */
export type Code = (depth: number, ...args: unknown[]) => unknown;

export interface Compiler {
  /** Compiles the unit and installs the code in it, or calls its `bailOut`. */
  compile(unit: FunctionUnit | LoopUnit): void;
  /** Throws a `NoGpuError` unless loops can be sent to a GPU. */
  requireGpu(): void;
}

export interface Baseline {
  /** Prints the unit and installs the code in it, or calls its `forgoBaseline`. */
  compile(unit: FunctionUnit | LoopUnit): void;
}

/** A context was told to offload to a GPU, and there is none that works. */
export class NoGpuError extends Error {
  override readonly name = "NoGpuError";
}

/** In strict mode: hot code was left to the interpreter. */
export class BailoutError extends Error {
  override readonly name = "BailoutError";
}

let loadCompiler: (() => Compiler) | undefined;
let compiler: Compiler | undefined;

/** `load` is called when the first unit gets hot. */
export function installCompiler(load: () => Compiler): void {
  loadCompiler = load;
  compiler = undefined;
}

export function getCompiler(): Compiler | undefined {
  return (compiler ??= loadCompiler?.());
}

let loadBaseline: (() => Baseline) | undefined;
let baseline: Baseline | undefined;

/** `load` is called when the first unit gets warm. */
export function installBaseline(load: () => Baseline): void {
  loadBaseline = load;
  baseline = undefined;
}

export function getBaseline(): Baseline | undefined {
  return (baseline ??= loadBaseline?.());
}
