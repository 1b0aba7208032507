/**
 * The graph as text, for `--dump` and for snapshots. Blocks come in reverse post-order, and blocks
 * and variables keep the numbers that the generated JavaScript uses. An effect stands after `!`:
 *
 *     b0(v0: number, v1: any):
 *       v2: boolean = test v1 string
 *       branch v2 b1 b2
 *     b1:
 *       v3: string = + v1 "!" !throw
 *       try b3 b4
 */
import { ControlFlow } from "./control-flow";
import { type Block, type Graph, type Operand, successors, type Variable } from "./graph";
import { ALL_KINDS, Kind, type Type } from "./types";

/** Longer strings and bigints are not spelt out. */
const LONGEST_CONSTANT = 40;
const LARGEST_BIGINT = 10n ** BigInt(LONGEST_CONSTANT);

export function printGraph(graph: Graph): string {
  return new ControlFlow(graph).order.map(printBlock).join("\n");
}

function printBlock(block: Block): string {
  const parameters = block.parameters.map(printDeclaration).join(", ");
  const lines = block.instructions.map(({ result, operation, operator, inputs, tested, effect }) =>
    words(
      `${printDeclaration(result)} =`,
      operator ?? operation,
      ...inputs.map(printOperand),
      tested && printType(tested),
      effect === "none" ? undefined : `!${effect}`,
    ),
  );
  const head = `b${block.id}${parameters && `(${parameters})`}:`;
  return [head, ...lines, printTerminator(block)].join("\n  ");
}

function printTerminator(block: Block): string {
  const { terminator } = block;
  const inputs = terminator.inputs.map(printOperand);
  const targets = successors(block).map(({ id }) => `b${id}`);
  if (terminator.kind === "jump") return `jump ${targets[0]}(${inputs.join(", ")})`;
  const reason = terminator.kind === "exit" ? `(${terminator.resume.reason})` : undefined;
  return words(terminator.kind, ...inputs, ...targets, reason);
}

function words(...parts: (string | undefined)[]): string {
  return parts.filter((part) => part !== undefined).join(" ");
}

function printDeclaration({ id, type }: Variable): string {
  return `v${id}: ${printType(type)}`;
}

function printOperand(operand: Operand): string {
  if (operand.tag === "variable") return `v${operand.id}`;
  const { value, type } = operand;
  switch (typeof value) {
    case "string":
      return value.length > LONGEST_CONSTANT ? "<string>" : JSON.stringify(value);
    case "bigint":
      return value > LARGEST_BIGINT || value < -LARGEST_BIGINT ? "<bigint>" : `${value}n`;
    case "function":
      return `<${value.name || "function"}>`;
    case "object":
      return value === null ? "null" : `<${type.class?.name ?? "object"}>`;
    default:
      return Object.is(value, -0) ? "-0" : String(value);
  }
}

function printType({ kinds, class: bound, exact, range }: Type): string {
  if (kinds === ALL_KINDS && bound === undefined && range === undefined) return "any";
  const names = Object.entries(Kind)
    .filter(([, kind]) => kinds & kind)
    .map(([name, kind]) => {
      if (kind === Kind.Number && range !== undefined) return `${range.min}..${range.max}`;
      if (kind === Kind.Object && bound !== undefined) return exact ? bound.name : `${bound.name}+`;
      return name.toLowerCase();
    });
  return names.join("|") || "never";
}
