import type { ContextOptions } from "perigord";
import { compareOffloaded, type OffloadedRun } from "perigord/testing";
import { run } from "../run";

export interface Setting {
  readonly n?: number;
  /** The functions that make the two arrays. */
  readonly x?: string;
  readonly y?: string;
  readonly a?: string;
  /** Of the matrices `p` and `q`, whose rows have 10 elements. */
  readonly rows?: number;
  /** Statements to run before the first call, and before the last. */
  readonly before?: string;
  readonly change?: string;
}

export function each(statements: string): string {
  return `while (i < n) { ${statements} i = i + 1; } return i;`;
}

/** Calls `kernel` until it is compiled, calls it once more after a change, and prints the arrays. */
export function arrayProgram(body: string, setting: Setting = {}): string {
  const {
    n = 200,
    x = "floatArray",
    y = x,
    a = "2.5",
    rows = 0,
    before = "",
    change = "",
  } = setting;
  return `function kernel(n, a, x, y, p, q) { i = 0; ${body} }
    function square(v) { return v * v; }
    function fill(array, scale) {
      i = 0;
      while (i < getSize(array)) { array[i] = (i * 37 % 101 - 30) * scale; i = i + 1; }
      return array;
    }
    function print(array) { i = 0; while (i < getSize(array)) { println(array[i]); i = i + 1; } }
    function matrix(make, scale) {
      rows = new(); i = 0;
      while (i < ${rows}) { rows[i] = fill(make(10), scale * (i * 5 % 7 - 2)); i = i + 1; }
      return rows;
    }
    function main() {
      n = ${n};
      a = ${a};
      x = fill(${x}(n), ${x === "intArray" ? 1 : 0.37});
      y = fill(${y}(n), ${y === "intArray" ? 3 : 1.1});
      p = matrix(${x}, ${x === "intArray" ? 1 : 0.3});
      q = matrix(${y}, ${y === "intArray" ? 2 : 0.7});
      ${before}
      round = 0;
      while (round < 4) { println(kernel(n, a, x, y, p, q)); round = round + 1; }
      ${change}
      println(kernel(n, a, x, y, p, q));
      print(x);
      print(y);
      i = 0;
      while (i < ${rows}) { print(p[i]); print(q[i]); i = i + 1; }
    }`;
}

/** Its `trace` has the offloader's messages about the function `kernel`, one to a line. */
export function compareWithInterpreter(
  text: string,
  options: ContextOptions,
): OffloadedRun & { readonly trace: string } {
  const result = compareOffloaded((each) => run("test.sl", text, each), options);
  const lines = result.messages.flatMap(({ root, text }) => (root === "kernel" ? text : []));
  return { ...result, trace: lines.join("\n") };
}
