/**
 * The text form of a function, in which generated files hold their IR.
 *
 *     function "Counter.sum" parameters 1 registers 4
 *     r2 = move 0 @8
 *     L1: loop L7 @9
 *     r3 = < r2 r1 :boolean
 *     branch r3 L4 L7
 *     L4: r3 = call $step r0 r2 !L8 @10
 *     ...
 *
 * After its operands an instruction has its targets, then `:type`, `unroll`, `!handler` and `@line`,
 * which holds until the next one. A constant is a literal or a link, such as `$step`.
 */
import {
  type IrInstruction,
  type IrFunction,
  NO_HANDLER,
  NO_REGISTER,
  type Opcode,
  type IrOperand,
  type PrimitiveType,
} from "./instructions";
import { type Operator, OPERATORS } from "./operators";

const LINK_SIGILS = {
  /** The value of one of the module's bindings. */
  binding: "$",
  /** The IR of one of the module's inner functions. */
  ir: "#",
  /** A function value made from such IR. */
  function: "&",
  /** One of the support functions. */
  support: "%",
} as const;

export type LinkKind = keyof typeof LINK_SIGILS;

/** Stands for a constant that has no literal, until the library resolves it. */
export class Link {
  constructor(
    readonly kind: LinkKind,
    readonly name: string,
  ) {}
}

/** The `target` or `otherwise` of an instruction that has none. */
export const NO_TARGET = -1;

/** Parsing yields these very strings, which the engine has interned and so compares by address. */
function interned<T extends string>(words: string): Map<string, T> {
  const keys = Object.keys(Object.fromEntries(words.split(" ").map((word) => [word, true])));
  return new Map(keys.map((key) => [key, key as T]));
}

const OPCODES = interned<Opcode>(
  "move get set method getter setter call apply new super array object closure " +
    "loop jump branch catch return throw",
);
const OPERATOR_NAMES = interned<Operator>(Object.keys(OPERATORS).join(" "));
const TYPES = interned<PrimitiveType>("number bigint string boolean");
const KEYWORDS = new Map([undefined, null, true, false, NaN].map((value) => [`${value}`, value]));
const LINK_KINDS = new Map<string, LinkKind>(
  Object.entries(LINK_SIGILS).map(([kind, sigil]) => [sigil, kind as LinkKind]),
);
const HEADER =
  /^function (".*") parameters (\d+) registers (\d+)( rest)?( inline)?(?: length (\d+))?$/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\S+/gs;

/** Two constants are the same if they print the same. Only literals and links parse again. */
export function printConstant(value: unknown): string {
  if (value instanceof Link) return LINK_SIGILS[value.kind] + value.name;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `<${value.name}>`;
  if (typeof value === "object" && value !== null) return "<object>";
  return Object.is(value, -0) ? "-0" : String(value);
}

export function printIr(ir: IrFunction): string {
  const labelled = new Set(ir.code.flatMap((each) => [each.target, each.otherwise, each.handler]));
  const lines = [
    `function ${JSON.stringify(ir.name)} parameters ${ir.parameterCount} ` +
      `registers ${ir.registerCount}${ir.hasRest ? " rest" : ""}${ir.alwaysInline ? " inline" : ""}` +
      (ir.length === undefined ? "" : ` length ${ir.length}`),
  ];
  ir.code.forEach((instruction, position) => {
    const { result, target, otherwise, type, handler, line } = instruction;
    const words = labelled.has(position) ? [`L${position}:`] : [];
    if (result !== NO_REGISTER) words.push(`r${result} =`);
    words.push(instruction.operator ?? instruction.opcode);
    for (const operand of instruction.operands) {
      words.push(operand >= 0 ? `r${operand}` : printConstant(ir.constants[~operand]));
    }
    if (target !== NO_TARGET) words.push(`L${target}`);
    if (otherwise !== NO_TARGET) words.push(`L${otherwise}`);
    if (type !== undefined) words.push(`:${type}`);
    if (instruction.unroll) words.push("unroll");
    if (handler !== NO_HANDLER) words.push(`!L${handler}`);
    if (line !== ir.code[position - 1]?.line) words.push(`@${line}`);
    lines.push(words.join(" "));
  });
  return lines.join("\n");
}

/** The function's links stay among its constants, as `Link` objects. */
export function parseIr(text: string, file: string): IrFunction {
  const [first, ...lines] = text.trim().split("\n");
  const header = HEADER.exec(first);
  if (header === null) throw malformed(file, first);
  const rows = lines.map((line): string[] => line.match(TOKEN) ?? []);
  const labels = new Map<string, number>();
  rows.forEach((words, position) => {
    if (words[0]?.endsWith(":")) labels.set(words.shift()!.slice(0, -1), position);
  });
  const parser = new InstructionParser(file, labels);
  return {
    name: JSON.parse(header[1]) as string,
    file,
    parameterCount: Number(header[2]),
    hasRest: header[4] !== undefined,
    length: header[6] === undefined ? undefined : Number(header[6]),
    registerCount: Number(header[3]),
    alwaysInline: header[5] !== undefined,
    constants: parser.constants,
    code: rows.map((words) => parser.parse(words)),
  };
}

class InstructionParser {
  readonly constants: unknown[] = [];
  private readonly constantOperands = new Map<string, IrOperand>();
  private line = 0;

  constructor(
    private readonly file: string,
    private readonly labels: ReadonlyMap<string, number>,
  ) {}

  parse(words: readonly string[]): IrInstruction {
    const start = words[1] === "=" ? 2 : 0;
    const operator = OPERATOR_NAMES.get(words[start]);
    const opcode = operator === undefined ? OPCODES.get(words[start]) : "operator";
    if (opcode === undefined) throw malformed(this.file, words.join(" "));
    const operands: IrOperand[] = [];
    const targets: number[] = [];
    let type: PrimitiveType | undefined;
    let unroll = false;
    let handler = NO_HANDLER;
    for (const word of words.slice(start + 1)) {
      if (word[0] === "L") targets.push(this.position(word));
      else if (word[0] === "!") handler = this.position(word.slice(1));
      else if (word[0] === ":") type = TYPES.get(word.slice(1));
      else if (word[0] === "@") this.line = Number(word.slice(1));
      else if (word === "unroll") unroll = true;
      else operands.push(this.operand(word));
    }
    return {
      opcode,
      result: start === 0 ? NO_REGISTER : this.operand(words[0]),
      operands,
      operator,
      type,
      target: targets[0] ?? NO_TARGET,
      otherwise: targets[1] ?? NO_TARGET,
      unroll,
      handler,
      line: this.line,
    };
  }

  private position(label: string): number {
    const position = this.labels.get(label);
    if (position === undefined) throw malformed(this.file, label);
    return position;
  }

  private operand(word: string): IrOperand {
    if (word[0] === "r") return Number(word.slice(1));
    let operand = this.constantOperands.get(word);
    if (operand === undefined) {
      operand = ~(this.constants.push(this.constant(word)) - 1);
      this.constantOperands.set(word, operand);
    }
    return operand;
  }

  private constant(word: string): unknown {
    if (word[0] === '"') return JSON.parse(word);
    if (KEYWORDS.has(word)) return KEYWORDS.get(word);
    const kind = LINK_KINDS.get(word[0]);
    if (kind !== undefined) return new Link(kind, word.slice(1));
    if (/^-?\d+n$/.test(word)) return BigInt(word.slice(0, -1));
    if (Number.isNaN(Number(word))) throw malformed(this.file, word);
    return Number(word);
  }
}

function malformed(file: string, text: string): Error {
  return new Error(`The IR of ${file} is malformed at "${text}". Run \`perigord generate\`.`);
}
