import type { ContextOptions, EngineEvent } from "perigord";
import { run } from "../run";

export interface Setting {
  readonly n?: number;
  /** The functions that make the two arrays. */
  readonly x?: string;
  readonly y?: string;
  readonly a?: string;
  /** Statements to run before the first call, and before the last. */
  readonly before?: string;
  readonly change?: string;
}

export function each(statements: string): string {
  return `while (i < n) { ${statements} i = i + 1; } return i;`;
}

/** Calls `kernel` until it is compiled, calls it once more after a change, and prints the arrays. */
export function arrayProgram(body: string, setting: Setting = {}): string {
  const { n = 200, x = "floatArray", y = x, a = "2.5", before = "", change = "" } = setting;
  return `function kernel(n, a, x, y) { i = 0; ${body} }
    function square(v) { return v * v; }
    function fill(array, scale) {
      i = 0;
      while (i < getSize(array)) { array[i] = (i * 37 % 101 - 30) * scale; i = i + 1; }
      return array;
    }
    function print(array) { i = 0; while (i < getSize(array)) { println(array[i]); i = i + 1; } }
    function main() {
      n = ${n};
      a = ${a};
      x = fill(${x}(n), ${x === "intArray" ? 1 : 0.37});
      y = fill(${y}(n), ${y === "intArray" ? 3 : 1.1});
      ${before}
      round = 0;
      while (round < 4) { println(kernel(n, a, x, y)); round = round + 1; }
      ${change}
      println(kernel(n, a, x, y));
      print(x);
      print(y);
    }`;
}

export interface Comparison {
  readonly output: string;
  /** The offloader's messages about the function `kernel`, one to a line. */
  readonly trace: string;
  readonly kernels: string[];
}

/** Runs a program, and throws unless it prints what the interpreter does and the offloader is well. */
export function compareWithInterpreter(text: string, options: ContextOptions): Comparison {
  const messages: string[] = [];
  const kernels: string[] = [];
  let trouble: string | undefined;
  function listener(event: EngineEvent): void {
    if (event.kind === "kernel") kernels.push(event.ptx);
    if (event.kind !== "offload") return;
    if (/internal error|the GPU (failed|refused)/.test(event.message)) trouble ??= event.message;
    if (event.loop.getRoot()?.name === "kernel") messages.push(event.message);
  }
  const output = run("test.sl", text, {
    mode: "compile-immediately",
    strict: true,
    listener,
    ...options,
  });
  const expected = run("test.sl", text, { mode: "no-compile" }).split("\n");
  const lines = output.split("\n");
  const line = [...expected, undefined].findIndex((text, index) => text !== lines[index]);
  if (line >= 0) trouble ??= `line ${line + 1} is "${lines[line]}", not "${expected[line]}"`;
  if (trouble !== undefined) throw new Error(`${trouble}\n${text}`);
  return { output, trace: messages.join("\n"), kernels };
}
