/** Counts the machine instructions of our kernels and of nvcc's. It needs the toolkit, and no GPU. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Context, type EngineEvent, Source } from "perigord";
import { execute, Table } from "perigord/bench";
import { SimpleLanguage } from "../../src";
import { BENCHMARKS, FOLDER, sourceOf } from "./programs";

const ARCHITECTURE = "-arch=sm_90";

interface Comparison {
  readonly name: string;
  /** Part of the name of nvcc's kernel. */
  readonly symbol: RegExp;
  /** An instruction that each trip of the inner loop has once. It tells how far a loop is unrolled. */
  readonly marker?: RegExp;
  readonly title?: string;
}

const COMPARISONS: readonly Comparison[] = [
  { name: "saxpy", symbol: /saxpy/ },
  { name: "mandelbrot", symbol: /mandelbrot/, marker: /^DSETP/ },
  { name: "nbody", symbol: /nbody/, marker: /^MUFU\.RSQ/ },
  { name: "black-scholes", symbol: /black_scholes.*Portable/ },
  { name: "black-scholes", symbol: /black_scholes.*Native/, title: "  CUDA's exp, log" },
  { name: "matrix-product", symbol: /matrix_product/, marker: /^DMUL/ },
  { name: "stencil", symbol: /stencil/ },
  { name: "reduction", symbol: /reduction/, marker: /^LDG/ },
];

interface MachineInstruction {
  readonly address: number;
  readonly text: string;
}

export function countInstructions(names: readonly string[], scratch: string): void {
  const reference = join(scratch, "reference.cubin");
  const source = join(FOLDER, "reference.cu");
  execute(["nvcc", "-O3", "-fmad=false", ARCHITECTURE, "-cubin", "-o", reference, source]);
  const references = disassemble(reference);
  const table = new Table(["ours", "nvcc", "over nvcc", "loads", "nvcc", "doubles", "nvcc"], 18);
  for (const { name, symbol, marker, title = name } of COMPARISONS) {
    if (names.length > 0 && !names.includes(name)) continue;
    const [ptx, cubin] = ["ptx", "cubin"].map((extension) => join(scratch, `${name}.${extension}`));
    writeFileSync(ptx, kernelOf(name));
    execute(["ptxas", ARCHITECTURE, "-o", cubin, ptx]);
    const [[, ours]] = disassemble(cubin);
    const [, theirs] = references.find(([each]) => symbol.test(each))!;
    const [all, loads, doubles] = [/./, /^LDG/, /^D(ADD|MUL|FMA|SETP)/].map((kind) =>
      [ours, theirs].map((code) => countPerTrip(code, kind, marker)),
    );
    table.addRow(title, [...all, all[0] / all[1], ...loads, ...doubles]);
  }
}

/** Gives the PTX of the outermost loop of `kernel` at its full size, once a small run has compiled it. */
function kernelOf(name: string): string {
  const benchmark = BENCHMARKS.find((each) => each.name === name)!;
  const text = sourceOf(benchmark);
  const offset = text.indexOf("while", text.indexOf("function kernel"));
  const line = text.slice(0, offset).split("\n").length;
  let ptx: string | undefined;
  function listener(event: EngineEvent): void {
    if (event.kind === "kernel" && event.loop.getSourceSection()?.line === line) ptx ??= event.ptx;
    if (ptx !== undefined) throw new Error("The rest of the benchmark is not needed.");
  }
  const io = { write() {}, readLine: () => undefined };
  const options = { mode: "compile-immediately", offload: "threads", io } as const;
  const context = new Context(SimpleLanguage, options);
  const sized = (size: number): string => `function size() { return ${size}; }`;
  context.eval(new Source(`${name}.sl`, text + sized(benchmark.quickSize + 1)));
  // A listener hears of each kernel only once, so it comes late.
  Object.assign(context, { listener });
  try {
    const main = text.slice(text.indexOf("function main"));
    context.eval(new Source("full.sl", main + sized(benchmark.fullSize)));
  } catch (error) {
    if (ptx === undefined) throw error;
  }
  if (ptx === undefined) throw new Error(`${name} has no kernel.`);
  return ptx;
}

/** Gives each function's name and instructions, without their predicates and without padding. */
function disassemble(cubin: string): [string, MachineInstruction[]][] {
  const functions = execute(["cuobjdump", "-sass", cubin]).stdout.split("Function : ").slice(1);
  return functions.map((listing) => [
    listing.slice(0, listing.indexOf("\n")),
    [...listing.matchAll(/\/\*(\w{4})\*\/ +(?:@\S+ )?([^;]+);/g)]
      .map(([, address, text]) => ({ address: parseInt(address, 16), text }))
      .filter(({ text }) => !text.startsWith("NOP")),
  ]);
}

/** In the loop that is unrolled furthest or, without a marker, in the whole kernel. */
function countPerTrip(code: MachineInstruction[], kind: RegExp, marker?: RegExp): number {
  const count = (part: MachineInstruction[], pattern: RegExp): number =>
    part.filter(({ text }) => pattern.test(text)).length;
  if (marker === undefined) return count(code, kind);
  const loops = code.flatMap(({ address: end, text }) => {
    const start = Number(/^BRA.* (0x\w+)/.exec(text)?.[1]);
    return start < end ? [code.filter(({ address }) => address >= start && address <= end)] : [];
  });
  const [loop] = loops.sort((a, b) => count(b, marker) - count(a, marker) || a.length - b.length);
  return count(loop, kind) / count(loop, marker);
}
