/**
 * Prints a program as JavaScript, for worker threads. The text stands alone, and holds nothing of
 * the guest's but numbers.
 */
import type { NumericStorage } from "perigord/runtime/internal";
import { MAX_SAFE } from "../builtins/ranges";
import { builtinAt, type BuiltinId } from "../builtins/table";
import type { End, Program, ProgramArray, Register, Step } from "../program/program";
import { type Spelling, structure } from "./structure";

export interface Arguments {
  /** The size of each dimension, the number of rows first. */
  readonly counts: readonly number[];
  readonly scalars: readonly number[];
  /** A scratch array's place is unused. */
  readonly arrays: readonly NumericStorage[];
  readonly widths: readonly number[];
  /** A chunk of rows owns one record. */
  readonly chunkLength: number;
  /** Its first element is the lowest row that has failed. */
  readonly status: Int32Array;
}

/** Runs rows up to `to`, and returns the one that failed, or -1. It folds outputs into `parts`. */
export type RowRunner = (args: Arguments, from: number, to: number, parts: Float64Array) => number;

const FAIL = "return row;";
const STORAGE_NAMES = { f64: "Float64Array", f32: "Float32Array", s32: "Int32Array" };
const PREFIXES: Record<string, string | undefined> = { negate: "-", "~": "~", "!": "!" };

/** The body of a function that returns a `RowRunner`. */
export function emitJavaScript(program: Program): string {
  return new Emitter(program).emit();
}

class Emitter implements Spelling {
  private readonly terms: string[];
  private readonly functions = new Set<BuiltinId>();

  constructor(private readonly program: Program) {
    this.terms = program.types.map((_, register) => `r${register}`);
    this.terms[program.indices[0]] = "row";
    for (const { register, text } of program.literals) {
      this.terms[register] =
        program.types[register] === "bool" ? String(text === "1") : `(${text})`;
    }
  }

  emit(): string {
    const { program, terms } = this;
    const { outputs, scalars } = program;
    const body = structure(program.blocks, this);
    const heads = program.indices.map((index, dimension) => {
      const [start, end] = dimension === 0 ? ["from", "to"] : [0, `counts[${dimension}]`];
      return `for (let ${terms[index]} = ${start}; ${terms[index]} < ${end}; ${terms[index]}++)`;
    });
    const iteration = program.indices
      .map((index) => terms[index])
      .reduce((outer, index, dimension) => `(${outer}) * counts[${dimension}] + ${index}`);
    const lasting = new Set([
      ...program.indices,
      ...[...scalars, ...outputs].map(({ register }) => register),
    ]);
    const locals = terms.filter(
      (term, register) => term === `r${register}` && !lasting.has(register),
    );
    return [
      '"use strict";',
      ...[...this.functions].map(
        (id) => `const f${id} = ${builtinAt(id).threadSource ?? standalone(id)};`,
      ),
      "return function run({ counts, scalars, arrays, widths, chunkLength, status }, from, to, parts) {",
      ...program.arrays.map(declareArray),
      ...scalars.map(
        ({ register, index }) =>
          `const r${register} = ${this.typed(register, `scalars[${index}]`)};`,
      ),
      ...outputs.map(({ kind, register, initial }, index) => {
        const start = initial === undefined ? 0 : terms[initial];
        return `let r${register} = ${start}${kind === "sum" ? `, total${index} = 0` : ""};`;
      }),
      ...heads.slice(0, -1),
      `threads: ${heads.at(-1)} {`,
      `let ${["polls = 0", ...locals].join(", ")};`,
      ...program.arrays.flatMap(({ kind }, index) =>
        kind === "terms" ? `const o${index} = (${iteration}) * w${index} | 0;` : [],
      ),
      ...body,
      "}",
      ...outputs.map(({ kind, register }, index) => {
        if (kind === "sum") return `parts[${index}] += total${index};`;
        if (kind === "last") return `parts[${index}] = r${register};`;
        return `parts[${index}] = Math.${kind}(parts[${index}], r${register});`;
      }),
      "return -1;",
      "};",
    ].join("\n");
  }

  term(register: Register): string {
    return this.terms[register];
  }

  step(step: Step): string {
    const { terms, program } = this;
    if (step.kind === "check")
      return `if (${step.expected ? "!" : ""}${terms[step.input]}) ${FAIL}`;
    if (step.kind === "move") {
      const [result, input] = [terms[step.result], terms[step.input]];
      const move = `${result} = ${this.typed(step.result, input)};`;
      if (!step.isChecked) return move;
      const fits =
        program.types[step.result] === "i32"
          ? `${result} === ${input}`
          : `Number.isSafeInteger(${input})`;
      return `${move} if (!(${fits})) ${FAIL}`;
    }
    if (step.kind !== "call") {
      const offset = /^(terms|record)$/.test(program.arrays[step.array].kind)
        ? `o${step.array} + `
        : "";
      const [element, value] = [`a${step.array}[${offset}${terms[step.index]}]`, terms[step.value]];
      return step.kind === "load" ? `${value} = ${element};` : `${element} = ${value};`;
    }
    const result = terms[step.result];
    const check = step.overflow === "none" ? "" : ` if (Math.abs(${result}) > ${MAX_SAFE}) ${FAIL}`;
    return `${result} = ${this.typed(step.result, this.call(step.builtin, step.inputs))};${check}`;
  }

  private call(id: BuiltinId, inputs: readonly Register[]): string {
    const { operator } = builtinAt(id);
    const operands = inputs.map((input) => this.terms[input]);
    if (operator !== undefined) {
      return operands.length === 1
        ? PREFIXES[operator] + operands[0]
        : operands.join(` ${operator} `);
    }
    this.functions.add(id);
    return `f${id}(${operands.join(", ")})`;
  }

  /** `| 0` tells V8 what the ranges have shown. */
  private typed(register: Register, expression: string): string {
    return this.program.types[register] === "i32" ? `(${expression}) | 0` : expression;
  }

  end(end: End): string[] {
    switch (end.kind) {
      case "fail":
        return [FAIL];
      case "finish": {
        const sums = this.program.outputs.flatMap(({ kind, register }, index) =>
          kind === "sum" ? `total${index} += r${register};` : [],
        );
        return [...sums, "continue threads;"];
      }
      case "repeat": {
        const poll = `if ((polls = (polls + 1) & 1023) === 0 && Atomics.load(status, 0) < row) ${FAIL}`;
        return end.polls ? [poll] : [];
      }
      default:
        return [];
    }
  }
}

function declareArray({ kind, element, length }: ProgramArray, index: number): string {
  if (kind === "scratch") return `const a${index} = new ${STORAGE_NAMES[element]}(${length});`;
  const array = `const a${index} = arrays[${index}];`;
  if (kind === "guest") return array;
  if (kind === "terms") return `${array} const w${index} = widths[${index}] | 0;`;
  return `${array} const o${index} = from / chunkLength * widths[${index}] | 0; a${index}[o${index}] = NaN;`;
}

/** The text of a function may be that of a method, which is no expression by itself. */
function standalone(id: BuiltinId): string {
  const text = String(builtinAt(id).host);
  return /^(?!function\b)[\w$]+\s*\(/.test(text) ? `Object.values({ ${text} })[0]` : text;
}
